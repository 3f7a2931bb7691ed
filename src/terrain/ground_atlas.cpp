#include "terrain/ground_atlas.h"

#include <algorithm>

#include "art/art_reader.h"
#include "core/text.h"
#include "storage/assets.h"

namespace farsight {
namespace {

constexpr Rgba flat_relief{128, 128, 255, 255};

Image cut_cell(const Image& atlas, bool extended, int cell) {
    const ivec2 size(atlas.width / (extended ? 8 : 4), atlas.height / 4);
    const ivec2 first = ivec2(cell % 4 + cell / 16 * 4, cell % 16 / 4) * size;
    Image image = Image::filled(size.x, size.y);
    for (int y = 0; y < size.y; ++y) std::copy_n(&atlas.at(first.x, first.y + y), size.x, &image.at(0, y));
    return image;
}

// Takes light parts to stand out, as stones and blades do in the stand-ins.
Image relief_from_brightness(const Image& cell) {
    Image relief = Image::filled(cell.width, cell.height, flat_relief);
    const auto slope = [&](ivec2 from, ivec2 to) {
        const Rgba a = cell.at(std::max(from.x, 0), std::max(from.y, 0));
        const Rgba b = cell.at(std::min(to.x, cell.width - 1), std::min(to.y, cell.height - 1));
        const int fall = (a.r + a.g - b.r - b.g) * std::min(a.a, b.a) / 320;
        return static_cast<u8>(128 + std::clamp(fall, -60, 60));
    };
    for (int y = 0; y < cell.height; ++y) {
        for (int x = 0; x < cell.width; ++x) {
            relief.at(x, y).r = slope({x - 1, y}, {x + 1, y});
            relief.at(x, y).g = slope({x, y - 1}, {x, y + 1});
        }
    }
    return relief;
}

} // namespace

GroundAtlas GroundAtlas::from_file(Image colour, const std::string& name, ArtReader& reader) {
    GroundAtlas atlas{std::min(colour.width, colour.height) < 4 ? resized(colour, 4, 4) : std::move(colour)};
    const std::optional<Asset> found = reader.find_image(name);
    if (reader.mode() == ArtMode::sd || !found || !without_extension(found->name).ends_with("_diffuse")) return atlas;
    const auto beside = [&](std::string_view suffix) {
        const auto image = reader.image(std::string(without_extension(name)).append(suffix), ArtReader::Need::expected);
        const ivec2 size(atlas.colour.width, atlas.colour.height);
        return !image ? Image() : ivec2(image->width, image->height) == size ? *image : resized(*image, size.x, size.y);
    };
    atlas.normals = beside("_normal");
    atlas.orm = beside("_orm");
    return atlas;
}

bool GroundAtlas::has_clear_full_cells() const {
    for (int cell = 0; cell < (is_extended() ? 32 : 16) && !stand_in; cell = std::max(cell + 1, 15)) {
        if (std::ranges::any_of(cut_cell(colour, is_extended(), cell).pixels, [](Rgba pixel) { return pixel.a < 250; }))
            return true;
    }
    return false;
}

Image GroundAtlas::colour_of(int cell) const {
    Image image = cut_cell(colour, is_extended(), cell);
    for (Rgba& pixel : image.pixels) pixel = Rgba((glm::ivec3(pixel) * int{pixel.a} + 127) / 255, pixel.a);
    return image;
}

Image GroundAtlas::relief_of(int cell) const {
    if (stand_in) return relief_from_brightness(halved(cut_cell(colour, is_extended(), cell)));
    if (normals.empty()) return Image::filled(stand_in_relief_side, stand_in_relief_side, flat_relief);
    Image relief = cut_cell(normals, is_extended(), cell);
    const Image surface = orm.empty() ? Image() : cut_cell(orm, is_extended(), cell);
    for (std::size_t i = 0; i < relief.pixels.size(); ++i) {
        relief.pixels[i].b = surface.empty() ? flat_relief.b : surface.pixels[i].g;
        relief.pixels[i].a = surface.empty() ? flat_relief.a : surface.pixels[i].r;
    }
    return relief;
}

} // namespace farsight
