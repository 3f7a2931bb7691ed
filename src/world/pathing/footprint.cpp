#include "world/pathing/footprint.h"

#include "core/text.h"
#include "formats/image.h"
#include "storage/assets.h"
#include "world/appearance.h"
#include "world/document.h"

namespace farsight {
namespace {

constexpr int longest_footprint_side = 512;

std::optional<Footprint> footprint_from_assets(const Assets& assets, const std::string& path) {
    try {
        const std::optional<Asset> asset = assets.find(path, AssetKind::texture, ArtMode::sd);
        if (!asset) return std::nullopt;
        const TextureData texture = read_texture(asset->read());
        if (std::max(texture.width, texture.height) > longest_footprint_side) return Footprint{.exact = false};
        return footprint_from_image(decode(texture));
    } catch (const InputError&) {
        return Footprint{.exact = false};
    }
}

int quarter_turns_of(float facing) {
    if (!std::isfinite(facing)) return 0;
    return (static_cast<int>(std::round(std::fmod(facing, 2 * pi) / (pi / 2))) + 5) % 4;
}

} // namespace

Footprint footprint_from_image(const Image& image) {
    constexpr u8 set_above = 127;
    Footprint footprint{blank_pathing({image.width, image.height})};
    for_each_in({{0, 0}, footprint.size()}, [&](ivec2 at) {
        const Rgba pixel = image.at(at.x, image.height - 1 - at.y);
        footprint.grid.at(at.x, at.y) = (pixel.r > set_above ? no_ground_movement : 0) |
                                        (pixel.g > set_above ? PathingMap::no_fly : 0) |
                                        (pixel.b > set_above ? PathingMap::no_build : 0);
    });
    return footprint;
}

u8 Stamp::at(ivec2 cell) const {
    const ivec2 from_start = cell - cells.min;
    const ivec2 from_end = cells.max - 1 - cell;
    switch (quarter_turns) {
        case 1: return footprint->grid.at(from_start.y, from_end.x);
        case 2: return footprint->grid.at(from_end.x, from_end.y);
        case 3: return footprint->grid.at(from_end.y, from_start.x);
        default: return footprint->grid.at(from_start.x, from_start.y);
    }
}

std::shared_ptr<const Footprint> Footprints::named(const Document& map, const std::string& path) {
    if (path.empty()) return nullptr;
    std::shared_ptr<const Footprint>& footprint = by_path_[fold_name(path)];
    if (!footprint) {
        std::optional<Footprint> read = map.assets ? footprint_from_assets(*map.assets, path) : std::nullopt;
        footprint = std::make_shared<Footprint>(read ? std::move(*read) : footprint_from_name(path));
    }
    return footprint;
}

const Footprints::Type& Footprints::type_of(const Document& map, const Placement& placement) {
    const auto [entry, fresh] = types_.try_emplace(u64{placement.type.value} << 8 | static_cast<u64>(placement.kind));
    Type& type = entry->second;
    if (!fresh) return type;
    // A skin changes only the look.
    const Appearance look = appearance_of(map, {.kind = placement.kind, .type = placement.type}, ArtMode::sd);
    type.stamper = look.category == Category::doodad ? Stamper::editor : Stamper::game;
    type.alive = named(map, look.pathing_texture);
    if (!type.alive && !look.footprint_known) type.alive = std::make_shared<Footprint>(Footprint{.exact = false});
    type.dead = look.category == Category::destructible ? named(map, look.dead_pathing_texture) : type.alive;
    return type;
}

Stamper Footprints::stamper_of(const Document& map, const Placement& placement) {
    return type_of(map, placement).stamper;
}

Stamp Footprints::stamp_of(const Document& map, const Placement& placement) {
    const Type& type = type_of(map, placement);
    Stamp stamp{placement.life == 0 ? type.dead : type.alive};
    if (!stamp.footprint) return stamp;
    const bool by_tile = placement.kind == PlacementKind::terrain_doodad;
    stamp.quarter_turns = by_tile ? 0 : quarter_turns_of(placement.facing);
    ivec2 size = stamp.footprint->size();
    if (stamp.quarter_turns % 2 == 1) std::swap(size.x, size.y);
    const ivec2 first = by_tile ? glm::clamp(placement.tile, -100000, 100000) * cells_per_tile
                                : cell_at(map.map()->terrain, placement.position) - size / 2;
    stamp.cells = {first, first + size};
    return stamp;
}

vec2 Footprints::snapped(const Document& map, const Placement& placement) {
    constexpr float grid = tile_size / 2;
    const Stamp stamp = stamp_of(map, placement);
    if (stamp.cells.empty()) return placement.position;
    const vec2 offset = map.map()->terrain.origin + vec2(stamp.cells.size() / 2) * cell_size;
    return glm::round((vec2(placement.position) - offset) / grid) * grid + offset;
}

} // namespace farsight
