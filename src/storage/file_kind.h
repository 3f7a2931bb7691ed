#pragma once

#include <string_view>

namespace farsight {

// A PNG is both a texture and a heightmap, so it is a kind of its own.
enum class FileKind { map, campaign, scene, model, texture, png, raw_heightmap, sound, other };

// By the extension alone. A folder is a map whatever its name, which is for the caller to see.
FileKind file_kind_of(std::string_view name);

inline bool is_picture(FileKind kind) {
    return kind == FileKind::texture || kind == FileKind::png;
}

inline bool is_heightmap(FileKind kind) {
    return kind == FileKind::raw_heightmap || kind == FileKind::png;
}

} // namespace farsight
