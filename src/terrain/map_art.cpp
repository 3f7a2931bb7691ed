#include "terrain/map_art.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/parallel.h"
#include "stand_ins/ground_art.h"
#include "storage/assets.h"
#include "world/document.h"
#include "world/water_level.h"

namespace farsight {
namespace {

constexpr int extended_cells = 32;
constexpr int square_cells = 16;
constexpr std::size_t most_water_frames = 256;

int side_for(int wanted, int least, int most) {
    return std::clamp(static_cast<int>(std::bit_ceil(static_cast<unsigned>(wanted))), least, most);
}

TextureData layer_of(const Image& image, int side) {
    const bool fits = image.width == side && image.height == side;
    return fits ? with_mips(image, TextureFormat::rgba8) : with_mips(resized(image, side, side), TextureFormat::rgba8);
}

bool is_extended(const Image& atlas) {
    return atlas.width >= 2 * atlas.height;
}

// Cut out, so that neighbours in the atlas do not bleed into its edges.
Image cell_of(const Image& atlas, int cell) {
    const ivec2 size(atlas.width / (is_extended(atlas) ? 8 : 4), atlas.height / 4);
    const ivec2 first = ivec2(cell % 4 + cell / square_cells * 4, cell % square_cells / 4) * size;
    const bool full = cell == 0 || cell >= square_cells - 1;
    Image image = Image::filled(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Rgba pixel = atlas.at(first.x + x, first.y + y);
            const int alpha = full ? 255 : pixel.a;
            image.at(x, y) = Rgba((glm::ivec3(pixel) * alpha + 127) / 255, alpha);
        }
    }
    return image;
}

} // namespace

void ImageStack::add(const Image& image) {
    layers.push_back(layer_of(image, side));
}

// OpenGL promises 2048 layers, so 64 ground types and blight each go without their last variation.
MapArt::MapArt(const Document& document, ArtMode mode, Warnings& warnings)
    : document_(&document),
      mode_(mode),
      warnings_(&warnings),
      cells_per_ground_(document.map()->terrain.ground_ids.size() < blight ? extended_cells : extended_cells - 1) {
    load_cliffs();
    load_water();
}

std::optional<Image> MapArt::load(const std::string& name) const {
    if (!document_->assets || name.empty()) return std::nullopt;
    const std::optional<Asset> asset = document_->assets->find(name, AssetKind::texture, mode_);
    if (!asset) return std::nullopt;
    try {
        return read_image(asset->read());
    } catch (const InputError& error) {
        warnings_->add("{}: {}", asset->name, error.what());
        return std::nullopt;
    }
}

FourCC MapArt::id_of(int ground) const {
    const std::vector<FourCC>& ids = document_->map()->terrain.ground_ids;
    return static_cast<std::size_t>(ground) < ids.size() ? ids[ground] : FourCC();
}

std::optional<Image> MapArt::game_atlas(int ground) const {
    const Catalogue* catalogue = document_->catalogue.get();
    if (!catalogue) return std::nullopt;
    const std::string name = ground == blight ? catalogue->blight_texture(document_->tileset()).value_or("")
                                              : catalogue->ground(id_of(ground)).value_or(GroundArt()).texture;
    std::optional<Image> atlas = load(name);
    if (atlas && std::min(atlas->width, atlas->height) < 4) atlas = resized(*atlas, 4, 4);
    return atlas;
}

void MapArt::require(std::span<const int> grounds) {
    std::vector<int> wanted;
    std::ranges::copy_if(grounds, std::back_inserter(wanted),
                         [&](int index) { return grounds_[index].first_cell < 0; });
    if (wanted.empty()) return;

    std::vector<Image> atlases(wanted.size());
    parallel_for(wanted.size(), [&](std::size_t i) {
        if (std::optional<Image> atlas = game_atlas(wanted[i])) {
            atlases[i] = std::move(*atlas);
        } else {
            atlases[i] =
                wanted[i] == blight ? stand_in_blight(document_->tileset()) : stand_in_ground(id_of(wanted[i]));
            grounds_[wanted[i]].stand_in = true;
        }
    });
    if (cells_.side == 0) {
        const int tallest = std::ranges::max_element(atlases, {}, &Image::height)->height;
        cells_.side = side_for(tallest / 4, 64, wanted.size() > 16 ? 128 : 256);
    }

    std::vector<std::pair<const Image*, int>> cuts;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const bool extended = is_extended(atlases[i]);
        grounds_[wanted[i]].first_cell = static_cast<int>(cells_.layers.size() + cuts.size());
        grounds_[wanted[i]].extended = extended;
        for (int cell = 0; cell < (extended ? cells_per_ground_ : square_cells); ++cell)
            cuts.emplace_back(&atlases[i], cell);
    }
    const std::size_t first = cells_.layers.size();
    cells_.layers.resize(first + cuts.size());
    parallel_for(cuts.size(), [&](std::size_t i) {
        cells_.layers[first + i] = layer_of(cell_of(*cuts[i].first, cuts[i].second), cells_.side);
    });
}

u16 MapArt::full_cell(int ground, int variation) const {
    const Ground& type = grounds_[ground];
    int cell = variation == 0 ? 0 : square_cells - 1;
    if (type.extended && variation < 16) cell = std::min(square_cells + variation, cells_per_ground_ - 1);
    if (type.extended && variation > 16) cell = 0;
    return static_cast<u16>(type.first_cell + cell);
}

u16 MapArt::corner_cell(int ground, int corners) const {
    return static_cast<u16>(grounds_[ground].first_cell + corners);
}

const MapArt::Cliff& MapArt::cliff(int index) const {
    return cliffs_[std::min<std::size_t>(index, cliffs_.size() - 1)];
}

void MapArt::load_cliffs() {
    const MapTerrain& terrain = document_->map()->terrain;
    std::vector<FourCC> ids = terrain.cliff_ids;
    if (ids.empty()) ids.emplace_back(std::string{'C', terrain.tileset, 'd', 'i'});
    ids.resize(std::min<std::size_t>(ids.size(), Corner::no_cliff));

    cliffs_.resize(ids.size());
    std::vector<Image> rocks(ids.size());
    std::vector<std::optional<Image>> skins(ids.size());
    parallel_for(ids.size(), [&](std::size_t i) {
        Cliff& cliff = cliffs_[i];
        if (document_->catalogue) cliff.art = document_->catalogue->cliff(ids[i]).value_or(CliffArt());
        const FourCC ground = cliff.art.ground ? cliff.art.ground : ground_of_cliff(ids[i]);
        const auto index = std::ranges::find(terrain.ground_ids, ground) - terrain.ground_ids.begin();
        if (index < std::min<std::ptrdiff_t>(std::ssize(terrain.ground_ids), blight))
            cliff.ground = static_cast<int>(index);
        rocks[i] = stand_in_cliff(ids[i]);
        skins[i] = load(cliff.art.texture);
    });

    int widest = rocks[0].width;
    for (const auto& skin : skins) widest = std::max(widest, skin ? skin->width : 0);
    cliff_images_.side = side_for(widest, 256, 1024);
    for (std::size_t i = 0; i < ids.size(); ++i) {
        cliffs_[i].rock = static_cast<u32>(cliff_images_.layers.size());
        cliff_images_.add(rocks[i]);
        if (skins[i]) cliff_images_.add(*skins[i]);
        cliffs_[i].skin = static_cast<u32>(cliff_images_.layers.size() - 1);
    }
}

void MapArt::load_water() {
    water_.offset = water_offset_of(*document_);
    if (document_->catalogue) water_ = document_->catalogue->water(document_->tileset()).value_or(water_);

    std::vector<std::optional<Image>> frames(std::min(water_.frames.size(), most_water_frames));
    parallel_for(frames.size(), [&](std::size_t i) { frames[i] = load(water_.frames[i]); });
    for (const auto& frame : frames) {
        if (!frame) continue;
        if (water_frames_.side == 0) water_frames_.side = side_for(frame->width, 64, 256);
        water_frames_.add(*frame);
    }
}

} // namespace farsight
