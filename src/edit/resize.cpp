#include "edit/resize.h"

#include "edit/dab.h"
#include "edit/new_map.h"
#include "edit/symmetry.h"
#include "edit/value_checks.h"
#include "formats/map_info.h"
#include "world/pathing/pathing.h"

namespace farsight {
namespace {

constexpr u8 outside_playable_flag = 0x1;
constexpr vec2 camera_margins(512, 256);

struct WorldArea {
    vec2 min;
    vec2 max;

    bool holds(vec2 point) const {
        return point.x >= min.x && point.y >= min.y && point.x <= max.x && point.y <= max.y;
    }
};

WorldArea area_of_tiles(const MapTerrain& terrain, Rect tiles) {
    return {terrain.origin + vec2(tiles.min) * tile_size, terrain.origin + vec2(tiles.max) * tile_size};
}

Sides border_of(const Document& map) {
    return map.info() ? map.info()->border : Sides{};
}

void check_border(const Sides& border, ivec2 tiles) {
    const ivec2 least_playable = camera_margins * 2.0f / tile_size;
    for (int side = 0; side < 4; ++side) {
        const int room = tiles[side / 2] - least_playable[side / 2];
        const int most = border[side ^ 1] > room ? room : room - std::max(border[side ^ 1], 0);
        check_range(fmt::format("the {} border", side_names[side]), border[side], 0, std::max(most, 0));
    }
}

void check_resize(const Document& map, const Resize& resize, const ResizeEffect& effect) {
    const ivec2 before = map.map()->terrain.all_tiles().size();
    check_if_changed("the width in tiles", effect.tiles.x, before.x, NewMap::side_step, NewMap::longest_side);
    check_if_changed("the height in tiles", effect.tiles.y, before.y, NewMap::side_step, NewMap::longest_side);
    for (int axis = 0; axis < 2; ++axis) {
        if (std::min(resize.added[axis * 2], 0) + std::min(resize.added[axis * 2 + 1], 0) <= -before[axis])
            fail("that would cut off the whole map");
    }
    check_border(effect.border, effect.tiles);
    const WorldArea old_area = area_of_tiles(map.map()->terrain, map.map()->terrain.all_tiles());
    const auto refuse_start = [](int slot) {
        fail("the start location of player {} would be cut off; move it first", slot);
    };
    for (const PlacementId id : effect.lost_objects) {
        if (map.find(id)->type == FourCC("sloc")) refuse_start(map.find(id)->owner);
    }
    // A protected map has no start locations among its units.
    if (!map.info() || std::ranges::count(map.placements, FourCC("sloc"), &Placement::type) > 0) return;
    for (const MapPlayer& player : map.info()->players) {
        if (old_area.holds(player.start) && !WorldArea{effect.min, effect.max}.holds(player.start))
            refuse_start(player.slot);
    }
}

// Only the sides that are cut trim it, and it never shrinks to nothing, since triggers may name it.
Region trimmed(Region region, const Resize& resize, const WorldArea& area) {
    constexpr float least_side = 32;
    for (int axis = 0; axis < 2; ++axis) {
        if (resize.added[axis * 2] < 0 && region.min[axis] < area.min[axis]) {
            region.min[axis] = area.min[axis];
            region.max[axis] = std::max(region.max[axis], area.min[axis] + least_side);
        }
        if (resize.added[axis * 2 + 1] < 0 && region.max[axis] > area.max[axis]) {
            region.max[axis] = area.max[axis];
            region.min[axis] = std::min(region.min[axis], area.max[axis] - least_side);
        }
    }
    return region;
}

MapTerrain resized_terrain(const MapTerrain& old, ivec2 shift, ivec2 tiles, Rect old_playable, Rect playable) {
    MapTerrain terrain = old;
    terrain.width = tiles.x + 1;
    terrain.height = tiles.y + 1;
    terrain.origin = old.origin - vec2(shift) * tile_size;
    terrain.corners.resize(static_cast<std::size_t>(terrain.width) * terrain.height);
    const ivec2 old_tiles = old.all_tiles().size();
    for (int y = 0; y < terrain.height; ++y) {
        for (int x = 0; x < terrain.width; ++x) {
            const ivec2 was = ivec2(x, y) - shift;
            const ivec2 nearest = glm::clamp(was, ivec2(0), old_tiles);
            Corner& corner = terrain.at(x, y) = old.at(nearest.x, nearest.y);
            if (was != nearest) {
                corner.ramp = corner.boundary = false;
                corner.ground_variation = random_ground_variation(hash_at(was, {}));
            }
            if (!terrain.all_tiles().contains({x, y})) {
                // The last row and column have no tile. They keep whatever the map's editor wrote there.
                corner.map_edge =
                    old.at(x == tiles.x ? old_tiles.x : nearest.x, y == tiles.y ? old_tiles.y : nearest.y).map_edge;
            } else if (!old.all_tiles().contains(was) || old_playable.contains(was) != playable.contains({x, y})) {
                corner.map_edge = !playable.contains({x, y});
            }
        }
    }
    return terrain;
}

BakedShadow shifted_shadow(const BakedShadow& old, ivec2 shift, ivec2 size) {
    BakedShadow shadow{size.x, size.y, Bytes(static_cast<std::size_t>(size.x) * size.y)};
    const Rect kept = Rect{shift, shift + ivec2(old.width, old.height)}.clipped({{0, 0}, size});
    for (int y = kept.min.y; y < kept.max.y; ++y) {
        for (int x = kept.min.x; x < kept.max.x; ++x)
            shadow.cells[static_cast<std::size_t>(y) * size.x + x] = old.at(x - shift.x, y - shift.y);
    }
    return shadow;
}

// Terrain doodads count in tiles from the south-west corner, and other doodads say whether they are playable.
void follow_with_doodads(EditSession& session, ivec2 shift, const WorldArea& was_playable, const WorldArea& playable) {
    for (const Placement& placement : session.document().placements) {
        const bool moves = placement.kind == PlacementKind::terrain_doodad && shift != ivec2(0);
        const bool crosses = placement.kind == PlacementKind::doodad &&
                             was_playable.holds(placement.position) != playable.holds(placement.position);
        if (!moves && !crosses) continue;
        Placement changed = placement;
        if (moves) changed.tile += shift;
        if (crosses) changed.flags &= ~outside_playable_flag;
        if (crosses && !playable.holds(placement.position)) changed.flags |= outside_playable_flag;
        session.replace(std::move(changed));
    }
}

// The border that the terrain's edge bits draw. In some maps it is not quite that of war3map.w3i.
Sides marked_border(const Document& map) {
    const MapTerrain& terrain = map.map()->terrain;
    Rect open;
    for_each_in(terrain.all_tiles(), [&](ivec2 tile) {
        if (!terrain.at(tile.x, tile.y).map_edge) open = open.joined({tile, tile + 1});
    });
    if (open.empty()) return border_of(map);
    const ivec2 beyond = terrain.all_tiles().max - open.max;
    return {open.min.x, beyond.x, open.min.y, beyond.y};
}

// `border` goes to war3map.w3i, and `marked` to the edge bits and the doodads' flags.
void reshape(EditSession& session, ivec2 shift, ivec2 tiles, const Sides& border, const Sides& marked) {
    const Document& map = session.document();
    const MapTerrain& old = map.map()->terrain;
    const Rect old_playable = playable_tiles_within(old.all_tiles().size(), marked_border(map));
    const Rect playable = playable_tiles_within(tiles, marked);
    const WorldArea was_playable = area_of_tiles(old, old_playable);
    MapTerrain terrain = resized_terrain(old, shift, tiles, old_playable, playable);
    const WorldArea now_playable = area_of_tiles(terrain, playable);
    if (map.info()) {
        MapInfo info = *map.info();
        set_border(info, terrain, border);
        session.set_part(std::move(info));
    }
    if (const auto* shadow = map.part<BakedShadow>(); shadow && (shift != ivec2(0) || tiles != old.all_tiles().size()))
        session.set_part(shifted_shadow(*shadow, shift * cells_per_tile, tiles * cells_per_tile));
    swap_terrain(session, std::move(terrain));
    follow_with_doodads(session, shift, was_playable, now_playable);
}

} // namespace

ResizeEffect effect_of(const Document& map, const Resize& resize) {
    if (!map.map()) fail("only a map can be resized");
    const MapTerrain& terrain = map.map()->terrain;
    const auto& [west, east, south, north] = resize.added;
    const Rect tiles{ivec2(-west, -south), terrain.all_tiles().max + ivec2(east, north)};
    const WorldArea area = area_of_tiles(terrain, tiles);
    const WorldArea old_area = area_of_tiles(terrain, terrain.all_tiles());
    const auto cut_off = [&](vec2 point) { return old_area.holds(point) && !area.holds(point); };

    ResizeEffect effect{.tiles = tiles.size(), .min = area.min, .max = area.max, .border = border_of(map)};
    for (int side = 0; side < 4 && resize.keep_playable; ++side)
        effect.border[side] = std::max(effect.border[side] + resize.added[side], 0);
    const WorldArea was_playable =
        area_of_tiles(terrain, playable_tiles_within(terrain.all_tiles().size(), border_of(map)));
    const Rect inner = playable_tiles_within(glm::max(effect.tiles, 0), effect.border);
    const WorldArea playable = area_of_tiles(terrain, {tiles.min + inner.min, tiles.min + inner.max});
    effect.playable_min = playable.min;
    effect.playable_max = playable.max;
    effect.odd_step = std::ranges::any_of(resize.added, [](int added) { return added % 4 != 0; });
    for (const Placement& placement : map.placements) {
        const bool tile_leaves = placement.kind == PlacementKind::terrain_doodad &&
                                 terrain.all_tiles().contains(placement.tile) && !tiles.contains(placement.tile);
        if (tile_leaves || cut_off(placement.position)) {
            effect.lost_objects.push_back(placement.id);
        } else if (was_playable.holds(placement.position) && !playable.holds(placement.position)) {
            (placement.type == FourCC("sloc") ? effect.border_starts : effect.border_objects).push_back(placement.id);
        }
    }
    for (const Region& region : map.regions()) {
        if (trimmed(region, resize, area) != region) effect.trimmed_regions.push_back(region.id);
    }
    for (const MapCamera& camera : map.cameras()) {
        if (cut_off(camera.target)) effect.stranded_cameras.push_back(camera.id);
    }
    try {
        check_resize(map, resize, effect);
    } catch (const InputError& error) {
        effect.obstacle = error.what();
    }
    return effect;
}

void resize_map(EditSession& session, const Resize& resize) {
    const SymmetryPause pause(session);
    const ResizeEffect effect = effect_of(session.document(), resize);
    if (resize.added == Sides{}) return;
    if (!effect.obstacle.empty()) fail("{}", effect.obstacle);
    session.remove(effect.lost_objects);
    if (!effect.trimmed_regions.empty()) {
        RegionFile file = *session.document().part<RegionFile>();
        for (Region& region : file.list) region = trimmed(region, resize, {effect.min, effect.max});
        session.set_part(std::move(file));
    }
    // Where the two borders differ they go on doing so, and cutting back restores both.
    Sides marked = marked_border(session.document());
    for (int side = 0; side < 4; ++side) marked[side] += effect.border[side] - border_of(session.document())[side];
    reshape(session, {resize.added[0], resize.added[2]}, effect.tiles, effect.border, marked);
    if (!effect.lost_objects.empty() || !effect.trimmed_regions.empty() || !effect.stranded_cameras.empty()) {
        session.notice(fmt::format("Resizing: objects removed {}, regions trimmed {}, cameras left off the map {}.",
                                   effect.lost_objects.size(), effect.trimmed_regions.size(),
                                   effect.stranded_cameras.size()));
    }
    if (!effect.border_starts.empty())
        session.notice(
            fmt::format("Resizing: start locations left in the unplayable border {}.", effect.border_starts.size()));
    if (effect.odd_step) session.notice_once(odd_step_warning);
}

void swap_terrain(EditSession& session, MapTerrain terrain) {
    session.follow_pathing();
    std::optional<PathingMap> pathing = carried_pathing(session.document(), terrain);
    session.replace_terrain(std::move(terrain), std::move(pathing));
}

Rect playable_tiles_within(ivec2 tiles, const Sides& border) {
    const auto side = [&](int index) { return std::clamp(border[index], 0, tiles[index / 2]); };
    return {{side(0), side(2)}, tiles - ivec2(side(1), side(3))};
}

void set_border(MapInfo& info, const MapTerrain& terrain, const Sides& border) {
    const Rect playable = playable_tiles_within(terrain.all_tiles().size(), border);
    const WorldArea area = area_of_tiles(terrain, playable);
    const vec2 low = area.min + camera_margins;
    const vec2 high = area.max - camera_margins;
    info.border = border;
    info.playable_size = playable.size();
    info.camera_bounds = {low, high, vec2(low.x, high.y), vec2(high.x, low.y)};
}

void set_playable_area(EditSession& session, const Sides& border) {
    const SymmetryPause pause(session);
    const Document& map = session.document();
    if (!map.info()) fail("only a map with a war3map.w3i has a playable area");
    if (border == border_of(map)) return;
    const ivec2 tiles = map.map()->terrain.all_tiles().size();
    check_border(border, tiles);
    reshape(session, {0, 0}, tiles, border, border);
}

} // namespace farsight
