#pragma once

#include <functional>
#include <span>

#include "world/map_content.h"

namespace farsight {

// How one of a map's files becomes a value and back.
struct PartFormat {
    std::string file;
    const std::type_info* type = nullptr;
    std::function<std::shared_ptr<const void>(ByteView, const MapTerrain&, Warnings&)> read;
    std::function<Bytes(const void*)> write;
    bool feeds_catalogue = false;
};

std::span<const PartFormat> part_formats();
// Null for a file that is plain bytes.
const PartFormat* format_of_file(std::string_view file);
// Of `file`, or if that is empty the first of the type. Throws std::logic_error if none is registered.
const PartFormat& format_of_type(const std::type_info& type, std::string_view file);

} // namespace farsight
