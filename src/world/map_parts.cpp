#include "world/map_parts.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/map_grids.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/map_terrain.h"
#include "formats/object_data.h"
#include "formats/wts.h"

namespace farsight {
namespace {

constexpr bool feeds_catalogue = true;

// `read` takes the bytes, and the warnings or the terrain if it needs them.
template <class T, class Read, class Write>
PartFormat part_format(std::string file, Read read, Write write, bool for_catalogue = false) {
    const auto erased_read = [read](ByteView in, [[maybe_unused]] const MapTerrain& terrain,
                                    [[maybe_unused]] Warnings& warnings) -> std::shared_ptr<const void> {
        if constexpr (std::invocable<Read, ByteView, Warnings&>) {
            return std::make_shared<T>(read(in, warnings));
        } else if constexpr (std::invocable<Read, ByteView, const MapTerrain&>) {
            return std::make_shared<T>(read(in, terrain));
        } else {
            return std::make_shared<T>(read(in));
        }
    };
    const auto erased_write = [write](const void* value) -> Bytes { return write(*static_cast<const T*>(value)); };
    return {std::move(file), &typeid(T), erased_read, erased_write, for_catalogue};
}

// A row here is all that a file needs to be edited, undone, recovered and saved.
std::vector<PartFormat> registered_formats() {
    std::vector<PartFormat> formats{
        part_format<MapInfo>("war3map.w3i", read_map_info, write_map_info),
        part_format<RegionFile>("war3map.w3r", read_regions, write_regions),
        part_format<CameraFile>("war3map.w3c", read_cameras, write_cameras),
        part_format<ImportFile>("war3map.imp", read_imports, write_imports),
        part_format<StringTable>("war3map.wts", read_wts, write_wts, feeds_catalogue),
        part_format<BakedShadow>(
            "war3map.shd",
            [](ByteView in, const MapTerrain& map) { return read_baked_shadow(in, map.width - 1, map.height - 1); },
            [](const BakedShadow& shadow) { return shadow.cells; }),
    };
    for (const char* stem : {"war3map", "war3mapSkin"}) {
        using enum ObjectFile;
        for (const ObjectFile file : {units, items, destructibles, doodads, abilities, buffs, upgrades}) {
            formats.push_back(part_format<ObjectData>(
                fmt::format("{}{}", stem, extension_of(file)),
                [file](ByteView in, Warnings& warnings) { return read_object_data(in, file, warnings); },
                [file](const ObjectData& data) { return write_object_data(data, file); }, feeds_catalogue));
        }
    }
    return formats;
}

} // namespace

std::span<const PartFormat> part_formats() {
    static const std::vector<PartFormat> formats = registered_formats();
    return formats;
}

const PartFormat* format_of_file(std::string_view file) {
    for (const PartFormat& format : part_formats()) {
        if (format.file.size() == file.size() && fold_name(format.file) == fold_name(file)) return &format;
    }
    return nullptr;
}

const PartFormat& format_of_type(const std::type_info& type, std::string_view file) {
    const PartFormat* named = format_of_file(file);
    for (const PartFormat& format : part_formats()) {
        if (*format.type == type && (file.empty() || &format == named)) return format;
    }
    throw std::logic_error(fmt::format("no part '{}' of type {} is registered", file, type.name()));
}

} // namespace farsight
