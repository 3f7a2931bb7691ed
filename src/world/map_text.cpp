#include "world/map_text.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/unicode.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/object_data.h"
#include "formats/wts.h"
#include "world/map_parts.h"

namespace farsight {
namespace {

bool has_utf8_names(const auto& records) {
    return std::ranges::all_of(records, [](const auto& record) { return is_utf8(record.name); });
}

bool has_utf8_values(const ObjectDefinition& object) {
    return std::ranges::all_of(object.changes, [](const ObjectChange& change) {
        const auto* text = std::get_if<std::string>(&change.value);
        return !text || is_utf8(*text);
    });
}

bool holds_only_utf8(const Document& map, const std::type_info& type, const Part& part) {
    if (type == typeid(StringTable)) return is_utf8(as_text(*part.bytes));
    if (type == typeid(RegionFile)) return has_utf8_names(map.regions());
    if (type == typeid(CameraFile)) return has_utf8_names(map.cameras());
    if (type == typeid(ImportFile)) return std::ranges::all_of(map.imports(), is_utf8, &Import::path);
    if (type == typeid(MapInfo)) {
        const MapInfo& info = *map.info();
        return is_utf8(info.name) && is_utf8(info.author) && is_utf8(info.description) &&
               has_utf8_names(info.players) && has_utf8_names(info.forces);
    }
    if (type != typeid(ObjectData)) return true;
    const ObjectData& data = *map.part<ObjectData>(part.name);
    return std::ranges::all_of(data.stock, has_utf8_values) && std::ranges::all_of(data.custom, has_utf8_values);
}

} // namespace

void warn_of_foreign_text(const Document& map, Warnings& warnings) {
    std::vector<std::string_view> files;
    for (const PartFormat& format : part_formats()) {
        const Part* part = map.map()->content.part(format.file);
        if (part && part->value && !holds_only_utf8(map, *format.type, *part)) files.push_back(format.file);
    }
    if (!files.empty()) warnings.add("{}: {}", fmt::join(files, ", "), not_utf8_warning);
}

} // namespace farsight
