#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/bytes.h"
#include "core/error.h"

// A map's changes to the game's object tables: war3map.w3u and its siblings, and their war3mapSkin twins.
namespace farsight {

enum class ObjectFile { units, items, destructibles, doodads, abilities, buffs, upgrades };

// ".w3u", ".w3t", ...
std::string_view extension_of(ObjectFile file);

struct ObjectChange {
    FourCC field; // such as "umdl"
    std::variant<i32, float, std::string> value;
    i32 level = 0;       // doodads (the variation, from 1; 0 for all), abilities and upgrades only
    i32 column = 0;      // likewise
    bool unreal = false; // a float stored as type 2
    u32 end_mark = 0;
    u32 set = 0; // into ObjectDefinition::set_flags

    bool operator==(const ObjectChange&) const = default;
};

struct ObjectDefinition {
    FourCC base;
    FourCC id; // zero for a changed stock object
    std::vector<ObjectChange> changes;
    std::vector<u32> set_flags{0}; // version 3 divides the changes into sets; the editor writes one

    bool operator==(const ObjectDefinition&) const = default;
};

struct ObjectData {
    int version = 2;
    std::vector<ObjectDefinition> stock;
    std::vector<ObjectDefinition> custom;
    Bytes trailing;
    bool complete = true; // false if objects were lost to damage

    bool operator==(const ObjectData&) const = default;
};

// Throws InputError for an unknown version. Later damage gives a warning and the objects before it.
ObjectData read_object_data(ByteView bytes, ObjectFile file, Warnings& warnings);
// Writing what was read gives the same bytes. Throws InputError for data that is not complete. Doodads of version 1
// have no variations, so a change to one makes the file version 2.
Bytes write_object_data(const ObjectData& data, ObjectFile file);

} // namespace farsight
