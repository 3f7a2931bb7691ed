#include "storage/file_kind.h"

#include <utility>

#include "core/text.h"

namespace farsight {

FileKind file_kind_of(std::string_view name) {
    using enum FileKind;
    constexpr std::pair<std::string_view, FileKind> kinds[] = {
        {".w3x", map},           {".w3m", map},      {".w3n", campaign}, {".json", scene},  {".mdx", model},
        {".mdl", model},         {".blp", texture},  {".dds", texture},  {".tga", texture}, {".tif", texture},
        {".jpg", texture},       {".jpeg", texture}, {".tiff", texture}, {".png", png},     {".r16", raw_heightmap},
        {".raw", raw_heightmap}, {".mp3", sound},    {".wav", sound},    {".flac", sound},  {".ogg", sound},
    };
    const std::string extension = extension_of(name);
    for (const auto& [known, kind] : kinds) {
        if (extension == known) return kind;
    }
    return other;
}

} // namespace farsight
