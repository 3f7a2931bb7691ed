#include "world/heightmap_file.h"

#include <cmath>

#include "platform/paths.h"
#include "storage/file_kind.h"
#include "storage/source.h"

namespace farsight {
namespace {

// Little-endian samples with no header, top row first. `size` is empty for a square.
GreyImage read_raw_heightmap(ByteView bytes, const std::vector<float>& size) {
    const auto side = static_cast<int>(std::sqrt(static_cast<double>(bytes.size()) / 2));
    GreyImage image{
        size.empty() ? side : static_cast<int>(size[0]), size.empty() ? side : static_cast<int>(size[1]), {}};
    const std::size_t count = static_cast<std::size_t>(image.width) * image.height;
    if (count * 2 != bytes.size() && size.empty())
        fail(
            "{} bytes are no square of 16-bit samples; give \"heightmap_size\" in a scene file, or \"size\" in an edit "
            "script",
            bytes.size());
    if (count * 2 != bytes.size())
        fail("{}x{} 16-bit samples take {} bytes, not {}", image.width, image.height, count * 2, bytes.size());
    image.pixels = ByteReader(bytes).read_array<u16>(count);
    return image;
}

} // namespace

bool is_raw_heightmap(const std::filesystem::path& path) {
    return file_kind_of(to_utf8(path)) == FileKind::raw_heightmap;
}

GreyImage read_heightmap(const std::filesystem::path& path, const std::vector<float>& raw_size) {
    const Bytes bytes = read_file(path);
    if (bytes.empty()) fail("the file is empty");
    return is_raw_heightmap(path) ? read_raw_heightmap(bytes, raw_size) : read_grey_png(bytes);
}

} // namespace farsight
