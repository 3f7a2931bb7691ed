#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/object_data.h"

namespace farsight {

struct Document;

// war3map.w3u and war3mapSkin.w3u, or their like. The second's changes win.
std::array<std::string, 2> object_files_of(ObjectFile kind);

inline FourCC id_of(const ObjectDefinition& definition) {
    return definition.id ? definition.id : definition.base;
}

// The World Editor counts h000, h001, ... h009, h00A, up to this many for one letter.
inline constexpr std::size_t counted_type_ids = std::size_t{36} * 36 * 36;
FourCC counted_type_id(char letter, std::size_t number);

// A type that a map defines, or a stock one that it changes. Its pointers die with the next edit.
struct MapType {
    FourCC id;
    FourCC base;
    bool custom = false;
    std::vector<const ObjectChange*> changes; // of both files

    // The one that counts, or null.
    const ObjectChange* change(FourCC field, int level) const;
};

// In the order of the files.
std::vector<MapType> map_types(const Document& map, ObjectFile kind);
std::optional<MapType> find_map_type(const Document& map, ObjectFile kind, FourCC id);

} // namespace farsight
