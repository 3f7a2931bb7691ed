#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/map_info.h"
#include "formats/object_data.h"

// The tables of a w3x2lni project: [sections] of `key = value` lines, whose values are written as in Lua.
namespace farsight {

struct LniValue {
    std::string key; // of a section, its name; empty in a plain list
    std::optional<double> number;
    std::optional<std::string> text;
    std::vector<LniValue> items;
};

// The items of the result are the sections. A section that cannot be read to its end gives a warning with the line, and
// the values before it.
LniValue read_lni(ByteView bytes, Warnings& warnings);

// table/w3i.ini, with Chinese or English keys. Upgrades, tech and random tables are left out.
MapInfo map_info_of(const LniValue& table);

// table/unit.ini and its siblings. They name table columns, and `field_of` gives the field of a column in lower case,
// or none for one that is to be left out.
ObjectData object_data_of(const LniValue& table, const std::function<FourCC(std::string_view)>& field_of);

} // namespace farsight
