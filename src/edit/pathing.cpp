#include "edit/pathing.h"

#include <algorithm>

#include "world/appearance.h"
#include "world/catalogue.h"

namespace farsight {

PathingKeeper::PathingKeeper(const Document& map)
    : rules_(PathingRules::of(map)),
      doodads_(map, Stamper::editor),
      first_rules_(rules_),
      first_terrain_(map.map()->terrain),
      first_doodads_(doodads_.grid()),
      first_file_(*map.map()->pathing),
      first_file_is_blank_(std::ranges::all_of(first_file_.cells, [](u8 cell) { return cell == 0; })) {
    for (const Placement& placement : map.placements) follow_bridge(map, placement.id, &placement);
}

bool PathingKeeper::follow_bridge(const Document& map, PlacementId id, const Placement* placement) {
    const Appearance* look = placement && placement->kind == PlacementKind::doodad && map.catalogue
                                 ? &map.catalogue->appearance(placement->kind, placement->type, {}, 0, ArtMode::sd)
                                 : nullptr;
    if (!look || !look->walkable || look->pathing_texture.empty()) return bridges_.erase(id) > 0;
    const vec3 stance(vec2(placement->position), placement->facing);
    const auto [entry, fresh] = bridges_.try_emplace(id, stance);
    return std::exchange(entry->second, stance) != stance || fresh;
}

void PathingKeeper::update(Map& map, Rect tiles) const {
    for_each_in(tiles, [&](ivec2 tile) {
        const std::array<u8, 4> first_ground = first_rules_.quarters_of(first_terrain_, tile);
        const std::array<u8, 4> ground = rules_.quarters_of(map.terrain, tile);
        for_each_in(cells_of_tiles({tile, tile + 1}), [&](ivec2 cell) {
            const u8 first = first_file_.at(cell.x, cell.y);
            const int quarter = quarter_of(cell);
            const u8 stamped = doodads_.grid().at(cell.x, cell.y);
            const int changed =
                (first_ground[quarter] ^ ground[quarter]) | (first_doodads_.at(cell.x, cell.y) ^ stamped);
            // No terrain gives a cell no flags at all: it lies under a bridge, and stays open.
            const bool under_bridge = first == 0 && !first_file_is_blank_;
            const u8 flags = under_bridge ? 0 : with_flags(first, changed, ground[quarter] | stamped);
            const int paint = painted_.empty() ? 0 : painted_[cell.y * first_file_.width + cell.x];
            map.pathing->at(cell.x, cell.y) = with_flags(flags, paint >> 8, paint);
        });
    });
}

void PathingKeeper::paint(PathingMap& pathing, Rect cells, const std::function<void(PathingMap&)>& change) {
    Bytes before;
    for_each_in(cells, [&](ivec2 cell) { before.push_back(pathing.at(cell.x, cell.y)); });
    change(pathing);
    auto old = before.begin();
    for_each_in(cells, [&](ivec2 cell) {
        const u8 flags = pathing.at(cell.x, cell.y);
        u16& paint = painted_[cell.y * pathing.width + cell.x];
        const int mask = paint >> 8 | (flags ^ *old++);
        paint = static_cast<u16>(mask << 8 | (flags & mask));
    });
}

void PathingKeeper::follow_corners(Document& map, Rect corners) const {
    update(*map.map(), tiles_ruled_by(map.map()->terrain, corners));
}

void PathingKeeper::follow_types(Document& map) {
    const PathingRules rules = PathingRules::of(map);
    FootprintLayer doodads(map, Stamper::editor);
    const bool same = rules == rules_ && doodads.grid() == doodads_.grid();
    rules_ = rules;
    doodads_ = std::move(doodads);
    if (!same) update(*map.map(), map.map()->terrain.all_tiles());
}

std::vector<std::string> PathingKeeper::follow_objects(Document& map) {
    if (noted_.empty()) return {};
    std::vector<std::string> notices;
    bool bridge_moved = false;
    for (const PlacementId id : noted_) bridge_moved |= follow_bridge(map, id, map.find(id));
    if (bridge_moved) {
        notices.emplace_back(
            "Farsight does not open or close the pathing under bridges and platforms. Paint it by hand, or save the "
            "map in the World Editor.");
    }

    const FootprintLayer::Update changed = doodads_.follow(map, std::exchange(noted_, {}));
    for (const Rect& cells : changed.areas) update(*map.map(), tiles_of_cells(cells));
    for (const FourCC type : changed.uncertain) {
        notices.push_back(
            fmt::format("Only the game's files have the exact footprint of {}, so the pathing around it may be off.",
                        without_colour_codes(appearance_of(map, {.type = type}, ArtMode::sd).name)));
    }
    return notices;
}

} // namespace farsight
