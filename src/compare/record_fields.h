#pragma once

#include <functional>
#include <span>
#include <string>

#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/object_data.h"

// The named fields of the values that records are made of.
namespace farsight {

template <class T>
struct RecordField {
    std::string name;
    std::function<std::string(const T&)> text;
    std::function<void(T& to, const T& from)> copy;
    std::string T::* prose = nullptr; // set for a text that may name one of the map's strings
};

// For MapInfo, MapPlayer, MapForce, Region and MapCamera.
template <class T>
std::span<const RecordField<T>> record_fields();

// Such as "uhpm", or "acdn level 2".
std::string field_name(const ObjectChange& change);

inline constexpr std::array object_files{ObjectFile::units,   ObjectFile::items,     ObjectFile::destructibles,
                                         ObjectFile::doodads, ObjectFile::abilities, ObjectFile::buffs,
                                         ObjectFile::upgrades};
// object_files_of(), by folded name.
std::array<std::string, 2> files_of(ObjectFile file);

} // namespace farsight
