#include "terrain/map_art.h"

#include <algorithm>
#include <bit>

#include "art/art_reader.h"
#include "core/parallel.h"
#include "core/text.h"
#include "stand_ins/ground_art.h"
#include "storage/assets.h"
#include "world/document.h"
#include "world/stock_grounds.h"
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

} // namespace

void ImageStack::add(const Image& image) {
    layers.push_back(layer_of(image, side));
}

// OpenGL promises 2048 layers, so 64 ground types and blight each go without their last variation.
MapArt::MapArt(const Document& document, ArtReader& reader)
    : document_(&document),
      reader_(&reader),
      ids_(grounds_in_use(document.map()->terrain)),
      cells_per_ground_(ids_.size() < blight ? extended_cells : extended_cells - 1) {
    load_cliffs();
    load_water();
}

FourCC MapArt::id_of(int ground) const {
    return static_cast<std::size_t>(ground) < ids_.size() ? ids_[ground] : FourCC();
}

GroundAtlas MapArt::atlas_of(int ground) const {
    std::optional<std::string> name;
    if (const Catalogue* catalogue = document_->catalogue.get(); catalogue && ground == blight) {
        name = catalogue->blight_texture(document_->tileset());
    } else if (const auto row = catalogue ? catalogue->ground(id_of(ground)) : std::nullopt) {
        name = row->texture;
    }
    // Without the tables nothing is missed, but the map may hold a replacement under the usual name.
    const auto need = name ? ArtReader::Need::expected : ArtReader::Need::optional;
    if (!name && ground != blight) name = stock_ground_texture(id_of(ground));
    if (std::optional<Image> image = reader_->image(name.value_or(""), need))
        return GroundAtlas::from_file(std::move(*image), *name, *reader_);
    return {.colour = ground == blight ? stand_in_blight(document_->tileset()) : stand_in_ground(id_of(ground)),
            .stand_in = true};
}

void MapArt::require(std::span<const int> grounds) {
    std::vector<int> wanted;
    std::ranges::copy_if(grounds, std::back_inserter(wanted),
                         [&](int index) { return grounds_[index].first_cell < 0; });
    if (wanted.empty()) return;

    std::vector<GroundAtlas> atlases(wanted.size());
    parallel_for(wanted.size(), [&](std::size_t i) { atlases[i] = atlas_of(wanted[i]); });
    hd_ |= std::ranges::any_of(atlases, [](const GroundAtlas& atlas) { return !atlas.normals.empty(); });
    if (cells_.side == 0) {
        int tallest = 0;
        for (const GroundAtlas& atlas : atlases) tallest = std::max(tallest, atlas.colour.height);
        cells_.side = side_for(tallest / 4, 64, wanted.size() > 16 ? 128 : 256);
        relief_.side = hd_ ? cells_.side : stand_in_relief_side;
    }

    std::vector<std::pair<const GroundAtlas*, int>> cuts;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const GroundAtlas& atlas = atlases[i];
        grounds_[wanted[i]] = {static_cast<int>(cells_.layers.size() + cuts.size()), atlas.is_extended(),
                               atlas.stand_in};
        has_clear_ |= atlas.has_clear_full_cells();
        for (int cell = 0; cell < (atlas.is_extended() ? cells_per_ground_ : square_cells); ++cell)
            cuts.emplace_back(&atlas, cell);
    }
    const std::size_t first = cells_.layers.size();
    const bool with_relief = reader_->mode() != ArtMode::sd;
    cells_.layers.resize(first + cuts.size());
    if (with_relief) relief_.layers.resize(cells_.layers.size());
    parallel_for(cuts.size(), [&](std::size_t i) {
        const auto [atlas, cell] = cuts[i];
        cells_.layers[first + i] = layer_of(atlas->colour_of(cell), cells_.side);
        if (with_relief) relief_.layers[first + i] = layer_of(atlas->relief_of(cell), relief_.side);
    });
}

u16 MapArt::full_cell(int ground, int variation) const {
    const Ground& type = grounds_[ground];
    int cell = variation % 2 == 0 ? 0 : square_cells - 1;
    if (type.extended) {
        cell = variation < 16 ? square_cells + variation : variation == 16 ? 15 : variation == 17 ? 0 : variation - 2;
        cell = std::min(cell, cells_per_ground_ - 1);
    }
    return static_cast<u16>(type.first_cell + cell);
}

u16 MapArt::corner_cell(int ground, int corners) const {
    return static_cast<u16>(grounds_[ground].first_cell + corners);
}

const MapArt::Cliff& MapArt::cliff(int index) const {
    return cliffs_[std::min<std::size_t>(index, cliffs_.size() - 1)];
}

// The map's own file wins, and then the game's picture for this tileset.
std::optional<Image> MapArt::cliff_skin(const std::string& name) const {
    if (name.empty()) return std::nullopt;
    const std::string_view file = file_name_of(name);
    const std::string lettered =
        fmt::format("{}{}_{}", name.substr(0, name.size() - file.size()), document_->tileset(), file);
    const std::optional<Asset> plain = reader_->find_image(name);
    const bool use_lettered = !(plain && plain->imported) && reader_->find_image(lettered);
    return reader_->image(use_lettered ? lettered : name, ArtReader::Need::expected);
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
        const auto index = std::ranges::find(ids_, ground) - ids_.begin();
        if (index < std::min<std::ptrdiff_t>(std::ssize(ids_), blight)) cliff.ground = static_cast<int>(index);
        rocks[i] = stand_in_cliff(ids[i]);
        skins[i] = cliff_skin(cliff.art.texture);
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
    water_.lit = std::string_view("CDG").find(document_->tileset()) == std::string_view::npos;
    if (document_->catalogue) water_ = document_->catalogue->water(document_->tileset()).value_or(water_);
    water_.offset = water_offset_of(*document_);

    std::vector<std::optional<Image>> frames(std::min(water_.frames.size(), most_water_frames));
    parallel_for(frames.size(), [&](std::size_t i) {
        // The first frame speaks for a whole set that is missing.
        const bool expected = i == 0 || reader_->find_image(water_.frames[0]);
        frames[i] = reader_->image(water_.frames[i], expected ? ArtReader::Need::expected : ArtReader::Need::optional);
    });
    for (const auto& frame : frames) {
        if (!frame) continue;
        if (water_frames_.side == 0) water_frames_.side = side_for(frame->width, 64, 256);
        water_frames_.add(*frame);
    }
}

} // namespace farsight
