#include "edit/cliffs.h"

#include "edit/session.h"
#include "edit/water.h"
#include "world/map_ground.h"
#include "world/pathing/cells.h"

namespace farsight {
namespace {

constexpr int highest_step = 2;
constexpr int terrace_reach = 8; // 16 layers in steps of two
constexpr int ramp_reach = 2;
constexpr std::array<ivec2, 4> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

// Three corners in a row. Along a ramp they are the top of the cliff, its foot, and level ground beyond.
struct Run {
    ivec2 foot;
    ivec2 down;

    std::array<ivec2, 3> corners() const { return {foot - down, foot, foot + down}; }
    Run beside(int side) const { return {foot + ivec2(-down.y, down.x) * side, down}; }
    bool operator==(const Run&) const = default;
};

bool has_layers(const MapTerrain& terrain, const Run& run, int top, int foot) {
    const std::array<ivec2, 3> at = run.corners();
    if (!terrain.all_corners().contains(at[0]) || !terrain.all_corners().contains(at[2])) return false;
    return terrain.at(at[0].x, at[0].y).layer == top && terrain.at(at[1].x, at[1].y).layer == foot &&
           terrain.at(at[2].x, at[2].y).layer == foot;
}

bool descends(const MapTerrain& terrain, const Run& run) {
    if (!terrain.all_corners().contains(run.foot)) return false;
    const int foot = terrain.at(run.foot.x, run.foot.y).layer;
    return has_layers(terrain, run, foot + 1, foot);
}

bool is_ramp(const MapTerrain& terrain, const Run& run) {
    return descends(terrain, run) &&
           std::ranges::all_of(run.corners(), [&](ivec2 at) { return terrain.at(at.x, at.y).ramp; });
}

// The game has side models for a cliff that goes on straight, and for one that ends.
bool can_be_ramp(const MapTerrain& terrain, const Run& run) {
    if (!descends(terrain, run)) return false;
    const int foot = terrain.at(run.foot.x, run.foot.y).layer;
    return std::ranges::all_of(std::array{-1, 1}, [&](int side) {
        return has_layers(terrain, run.beside(side), foot + 1, foot) ||
               has_layers(terrain, run.beside(side), foot, foot);
    });
}

// Adds the corner, and the rest of any ramp's run through it.
void collect_ramp_corners(const MapTerrain& terrain, ivec2 corner, std::vector<ivec2>& corners) {
    if (!terrain.at(corner.x, corner.y).ramp) return;
    corners.push_back(corner);
    for (const ivec2 down : directions) {
        for (int offset = -1; offset <= 1; ++offset) {
            const Run run{corner + down * offset, down};
            if (!is_ramp(terrain, run)) continue;
            for (const ivec2 at : run.corners()) corners.push_back(at);
        }
    }
}

template <class Visit>
void around(const MapTerrain& terrain, ivec2 corner, Visit visit) {
    const Rect area = Rect{corner - 1, corner + 2}.clipped(terrain.all_corners());
    for (int y = area.min.y; y < area.max.y; ++y) {
        for (int x = area.min.x; x < area.max.x; ++x) visit(ivec2(x, y));
    }
}

// The foot of a cliff's outer corner, where the ramps on its two sides meet.
bool is_ramp_corner(const MapTerrain& terrain, ivec2 at) {
    if (!terrain.all_corners().contains(at)) return false;
    return std::ranges::any_of(std::array<ivec2, 4>{{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}}, [&](ivec2 down) {
        const ivec2 top = at - down;
        return is_ramp(terrain, {{at.x, top.y}, {down.x, 0}}) && is_ramp(terrain, {{top.x, at.y}, {0, down.y}}) &&
               terrain.at(at.x, at.y).layer + 1 == terrain.at(top.x, top.y).layer;
    });
}

// One run alone has no floor.
bool is_in_wide_ramp(const MapTerrain& terrain, const Run& run) {
    return is_ramp(terrain, run) &&
           std::ranges::any_of(std::array{run.beside(-1), run.beside(1)}, [&](const Run& next) {
               return is_ramp(terrain, next) ||
                      (is_ramp_corner(terrain, next.foot) && terrain.at(next.foot.x, next.foot.y).ramp);
           });
}

// Runs `change`, and then clears the ramp flags around `area` whose reason it took away.
void change_keeping_ramps_whole(EditSession& session, Rect area, const std::function<void(MapTerrain&)>& change) {
    constexpr int reach = 8;
    const MapTerrain& terrain = session.document().map()->terrain;
    std::vector<std::pair<ivec2, RampReason>> flagged;
    for_each_in(area.grown(reach).clipped(terrain.all_corners()), [&](ivec2 at) {
        if (terrain.at(at.x, at.y).ramp) flagged.emplace_back(at, ramp_reason(terrain, at));
    });
    session.change_corners(area, change);
    for (bool cleared = true; std::exchange(cleared, false);) {
        for (const auto& entry : flagged) {
            const ivec2 at = entry.first;
            if (!terrain.at(at.x, at.y).ramp || ramp_reason(terrain, at) >= entry.second) continue;
            session.change_corners({at, at + 1}, [&](MapTerrain& open) { open.at(at.x, at.y).ramp = false; });
            cleared = true;
        }
    }
}

struct LayerChange {
    ivec2 corner;
    int layer;
};

// Outwards from the corners that change, so that illegal steps elsewhere in the map are left as they are.
std::vector<LayerChange> plan_layers(const MapTerrain& terrain, const Dab& dab, int target) {
    const Rect reach = dab.area.grown(terrace_reach + 1);
    std::vector<bool> settled(static_cast<std::size_t>(reach.size().x) * reach.size().y);
    const auto index = [&](ivec2 at) { return (at.y - reach.min.y) * reach.size().x + at.x - reach.min.x; };
    std::vector<LayerChange> changes;
    dab.for_each([&](ivec2 at, float) {
        settled[index(at)] = true;
        if (terrain.at(at.x, at.y).layer != target) changes.push_back({at, target});
    });
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const LayerChange from = changes[i];
        around(terrain, from.corner, [&](ivec2 at) {
            const int layer = terrain.at(at.x, at.y).layer;
            const int legal = std::clamp(layer, from.layer - highest_step, from.layer + highest_step);
            if (legal == layer || !reach.contains(at) || settled[index(at)]) return;
            settled[index(at)] = true;
            changes.push_back({at, legal});
        });
    }
    return changes;
}

} // namespace

RampReason ramp_reason(const MapTerrain& terrain, ivec2 at) {
    if (is_ramp_corner(terrain, at)) return RampReason::in_straight_ramp;
    for (const ivec2 down : directions) {
        for (int offset = -1; offset <= 1; ++offset) {
            if (is_in_wide_ramp(terrain, {at + down * offset, down})) return RampReason::in_straight_ramp;
        }
    }
    const auto has_floor_within = [&](int reach) {
        bool found = false;
        for_each_in(Rect{at, at}.grown(reach).clipped(terrain.all_tiles()),
                    [&](ivec2 tile) { found = found || tile_kind(terrain, tile) == TileKind::ramp_floor; });
        return found;
    };
    if (has_floor_within(1)) return RampReason::on_floor;
    return has_floor_within(2) ? RampReason::beside_floor : RampReason::none;
}

bool belongs_to_ramp(const MapTerrain& terrain, ivec2 corner) {
    return ramp_reason(terrain, corner) != RampReason::none;
}

void paint_cliff(EditSession& session, const Brush& brush, const Dab& dab) {
    const MapTerrain& before = session.document().map()->terrain;
    const std::size_t usable = std::clamp<std::size_t>(before.cliff_ids.size(), 1, Corner::no_cliff);
    if (brush.cliff < 0 || std::cmp_greater_equal(brush.cliff, usable)) fail("the map has no cliff {}", brush.cliff);
    if (*brush.level < 0 || *brush.level > highest_cliff_layer)
        fail("cliff layers go from 0 to {}", highest_cliff_layer);
    if (dab.area.empty()) return;

    const std::vector<LayerChange> changes = plan_layers(before, dab, static_cast<int>(std::lround(*brush.level)));
    if (changes.empty()) return;
    Rect area;
    std::vector<ivec2> broken_ramps;
    for (const LayerChange& change : changes) {
        area = area.joined({change.corner, change.corner + 1});
        around(before, change.corner, [&](ivec2 at) { collect_ramp_corners(before, at, broken_ramps); });
    }
    const auto set_layers = [&](MapTerrain& terrain) {
        for (const ivec2 at : broken_ramps) terrain.at(at.x, at.y).ramp = false;
        for (const LayerChange& change : changes) {
            Corner& corner = terrain.at(change.corner.x, change.corner.y);
            corner.layer = static_cast<u8>(change.layer);
            corner.cliff_variation = static_cast<u8>(hash_at(change.corner, brush) % 4);
            around(terrain, change.corner,
                   [&](ivec2 at) { terrain.at(at.x, at.y).cliff = static_cast<u8>(brush.cliff); });
        }
    };
    reshape_near_water(session, area,
                       [&] { change_keeping_ramps_whole(session, area.grown(1 + ramp_reach), set_layers); });
}

void paint_ramp(EditSession& session, const Brush& brush, const Dab& dab) {
    const MapTerrain& before = session.document().map()->terrain;
    const auto wanted = [&](const Run& run) {
        const bool under_brush =
            brush.weight(vec2(run.foot) - dab.centre) > 0 || brush.weight(vec2(run.foot - run.down) - dab.centre) > 0;
        return under_brush && can_be_ramp(before, run);
    };
    const auto joins = [&](const Run& run) { return wanted(run) || is_ramp(before, run); };
    std::vector<ivec2> corners;
    dab.for_each([&](ivec2 at, float) {
        if (brush.erase) return collect_ramp_corners(before, at, corners);
        for (const ivec2 down : directions) {
            for (const Run run : {Run{at, down}, Run{at + down, down}}) {
                if (!wanted(run) || !(joins(run.beside(-1)) || joins(run.beside(1)))) continue;
                for (const ivec2 corner : run.corners()) corners.push_back(corner);
            }
        }
    });
    if (corners.empty()) return;
    change_keeping_ramps_whole(session, dab.area.grown(ramp_reach + 1), [&](MapTerrain& terrain) {
        for (const ivec2 at : corners) terrain.at(at.x, at.y).ramp = !brush.erase;
        if (brush.erase) return;
        // Or the tile between two ramps would stay a cliff.
        for (const ivec2 painted : corners) {
            around(terrain, painted, [&](ivec2 at) { terrain.at(at.x, at.y).ramp |= is_ramp_corner(terrain, at); });
        }
    });
}

} // namespace farsight
