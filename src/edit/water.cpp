#include "edit/water.h"

#include <algorithm>
#include <map>
#include <set>

#include "edit/session.h"
#include "world/pathing/cells.h"
#include "world/water_level.h"

namespace farsight {
namespace {

constexpr float bank_height = 16;          // of the land over a new pond
constexpr float bank_lip = 4;              // of a raised bank over its water
constexpr float highest_made_bank = 48;    // a stroke that would need more steps down to a new level
constexpr float deepest_merge = 96;        // a pond sinks this far at most to join lower water
constexpr std::size_t most_flooded = 2048; // corners

struct RowOrder {
    bool operator()(ivec2 a, ivec2 b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};
using CornerSet = std::set<ivec2, RowOrder>;

// A map's water, as it is at the moment of each call.
class Waters {
public:
    explicit Waters(const Document& map) : terrain_(map.map()->terrain), offset_(water_offset_of(map)) {}

    const Corner& at(ivec2 corner) const { return terrain_.at(corner.x, corner.y); }
    float surface_of(u16 level) const { return Corner{.water_level = level}.water_z(offset_); }
    u16 level_of(float surface) const { return stored_level(surface - offset_, 0); }
    bool is_wet(ivec2 corner) const { return at(corner).water && is_below(corner, at(corner).water_level); }
    bool is_below(ivec2 corner, u16 level) const { return at(corner).ground_z() < surface_of(level); }
    bool is_other_water(ivec2 corner, u16 level) const { return is_wet(corner) && at(corner).water_level != level; }
    Rect around(ivec2 corner, int reach = 1) const {
        return Rect{corner, corner + 1}.grown(reach).clipped(terrain_.all_corners());
    }

    template <class Accept>
    std::optional<ivec2> nearest(ivec2 middle, int reach, Accept accept) const {
        std::optional<ivec2> best;
        for_each_in(around(middle, reach), [&](ivec2 corner) {
            if (accept(corner) && (!best || glm::length(vec2(corner - middle)) < glm::length(vec2(*best - middle))))
                best = corner;
        });
        return best;
    }

    // The corners joined to `first` through accepted ones. Empty if there are too many.
    template <class Accept>
    CornerSet flood(ivec2 first, Accept accept) const {
        CornerSet found{first};
        for (std::vector<ivec2> waiting{first}; !waiting.empty();) {
            if (found.size() > most_flooded) return {};
            const ivec2 from = waiting.back();
            waiting.pop_back();
            for_each_in(around(from), [&](ivec2 corner) {
                if (accept(corner) && found.insert(corner).second) waiting.push_back(corner);
            });
        }
        return found;
    }

private:
    const MapTerrain& terrain_;
    float offset_;
};

Rect bounds_of_corners(const CornerSet& corners) {
    Rect bounds;
    for (const ivec2 corner : corners) bounds = bounds.joined({corner, corner + 1});
    return bounds;
}

void raise_into_bank(Corner& corner, float surface) {
    corner.water = false;
    if (corner.ground_z() < surface)
        corner.height = stored_level(corner.smooth_z() + surface + bank_lip - corner.ground_z(), corner.height);
}

// Makes a bank of every corner beside `water` that is not water at the same level. Dry corners set the
// height of a tile's surface too, so they take the level.
void make_banks(MapTerrain& terrain, const Waters& waters, const std::vector<ivec2>& water, u16 level) {
    for (const ivec2 wet : water) {
        for_each_in(waters.around(wet), [&](ivec2 beside) {
            Corner& corner = terrain.at(beside.x, beside.y);
            if (corner.water && corner.water_level == level) return;
            raise_into_bank(corner, waters.surface_of(level));
            corner.water_level = level;
        });
    }
}

// Other water that a given level was painted into ends one corner earlier, at a bank of its own.
void push_back_other_water(MapTerrain& terrain, const Waters& waters, const std::vector<ivec2>& water, u16 level) {
    for (const ivec2 wet : water) {
        for_each_in(waters.around(wet, 2), [&](ivec2 beside) {
            Corner& corner = terrain.at(beside.x, beside.y);
            if (waters.is_other_water(beside, level)) raise_into_bank(corner, waters.surface_of(corner.water_level));
        });
    }
}

// Lowers a pond, with its bed, to the level of water that it is about to meet.
void sink_pond(EditSession& session, const Waters& waters, ivec2 start, u16 to) {
    const u16 from = waters.at(start).water_level;
    const float drop = waters.surface_of(from) - waters.surface_of(to);
    if (drop <= 0 || drop > deepest_merge) return;
    const CornerSet pond =
        waters.flood(start, [&](ivec2 at) { return waters.at(at).water && waters.at(at).water_level == from; });
    if (pond.empty()) return;
    session.change_corners(bounds_of_corners(pond).grown(1), [&](MapTerrain& terrain) {
        for (const ivec2 at : pond) {
            Corner& corner = terrain.at(at.x, at.y);
            if (waters.is_wet(at)) corner.height = stored_level(corner.smooth_z() - drop, corner.height);
            corner.water_level = to;
        }
        make_banks(terrain, waters, {pond.begin(), pond.end()}, to);
    });
}

// For a stroke that was given no level: it keeps to the water that it meets, and steps down with the land.
u16 level_for_dab(EditSession& session, const Waters& waters, const Brush& brush, const Dab& dab) {
    const ivec2 middle = session.document().ground.stored(dab.centre);
    const int reach = static_cast<int>(brush.radius) + 2;
    const float land = waters.at(middle).ground_z();
    const auto suits = [&](ivec2 at) {
        return waters.is_wet(at) &&
               (at == middle || (waters.surface_of(waters.at(at).water_level) - land <= highest_made_bank &&
                                 land - waters.surface_of(waters.at(at).water_level) < layer_height));
    };
    const std::optional<ivec2> own = waters.nearest(middle, reach, suits);
    if (!own) {
        const bool falls_away = *brush.level - land > highest_made_bank;
        const vec2 point = session.document().ground.position_of(middle);
        return waters.level_of(falls_away ? natural_water_level(session.document(), brush, point) : *brush.level);
    }
    const u16 level = waters.at(*own).water_level;
    if (const auto other = waters.nearest(middle, reach, [&](ivec2 at) { return waters.is_other_water(at, level); })) {
        const u16 theirs = waters.at(*other).water_level;
        sink_pond(session, waters, level > theirs ? *own : *other, std::min(level, theirs));
    }
    return waters.at(*own).water_level;
}

void erase_water(EditSession& session, const Waters& waters, const Dab& dab) {
    session.change_corners(dab.area, [&](MapTerrain& terrain) {
        std::vector<ivec2> drained;
        dab.for_each([&](ivec2 at, float) {
            if (waters.is_wet(at)) drained.push_back(at);
            terrain.at(at.x, at.y).water = false;
        });
        // Land takes the place of a part of a lake, or the rest would end in the air.
        const auto touches_water = [&](ivec2 at) {
            return waters.nearest(at, 1, [&](ivec2 beside) { return waters.at(beside).water; }).has_value();
        };
        if (std::ranges::none_of(drained, touches_water)) return;
        for (const ivec2 at : drained)
            raise_into_bank(terrain.at(at.x, at.y), waters.surface_of(waters.at(at).water_level));
    });
}

// The corners that hold water back.
std::vector<ivec2> banks_in(const Document& map, Rect area) {
    const Waters waters(map);
    std::vector<ivec2> banks;
    for_each_in(area.clipped(map.map()->terrain.all_corners()), [&](ivec2 at) {
        if (waters.at(at).water) return;
        const auto is_held = [&](ivec2 beside) {
            return waters.at(beside).water && !waters.is_below(at, waters.at(beside).water_level);
        };
        if (waters.nearest(at, 1, is_held)) banks.push_back(at);
    });
    return banks;
}

void spill_water(EditSession& session, const std::vector<ivec2>& banks) {
    const Waters waters(session.document());
    for (const ivec2 bank : banks) {
        u16 level = 0;
        for_each_in(waters.around(bank), [&](ivec2 beside) {
            if (waters.at(beside).water) level = std::max(level, waters.at(beside).water_level);
        });
        if (waters.at(bank).water || !waters.is_below(bank, level)) continue;

        const CornerSet hollow =
            waters.flood(bank, [&](ivec2 at) { return !waters.at(at).water && waters.is_below(at, level); });
        const auto meets_other_water = [&](ivec2 at) {
            return waters.nearest(at, 2, [&](ivec2 beside) { return waters.is_other_water(beside, level); })
                .has_value();
        };
        if (hollow.empty() || std::ranges::any_of(hollow, meets_other_water)) {
            session.change_corners({bank, bank + 1}, [&](MapTerrain& terrain) {
                raise_into_bank(terrain.at(bank.x, bank.y), waters.surface_of(level));
            });
            continue;
        }
        session.change_corners(bounds_of_corners(hollow).grown(1), [&](MapTerrain& terrain) {
            for (const ivec2 at : hollow) {
                terrain.at(at.x, at.y).water = true;
                terrain.at(at.x, at.y).water_level = level;
            }
            make_banks(terrain, waters, {hollow.begin(), hollow.end()}, level);
        });
    }
}

} // namespace

float natural_water_level(const Document& map, const Brush& brush, vec2 point) {
    const Waters waters(map);
    const ivec2 at = nearest_corner(map, point);
    if (waters.is_wet(at)) return waters.surface_of(waters.at(at).water_level);
    return waters.at(at).ground_z() + (brush.amount > 0 ? -bank_height : 2 * bank_height);
}

void paint_water(EditSession& session, const Brush& brush, const Dab& dab) {
    const Waters waters(session.document());
    if (dab.area.empty()) return;
    if (brush.erase) return erase_water(session, waters, dab);

    const u16 level =
        brush.level_follows_land ? level_for_dab(session, waters, brush, dab) : waters.level_of(*brush.level);
    const float surface = waters.surface_of(level);
    const auto is_at_brink = [&](ivec2 at) {
        const auto is_drop = [&](ivec2 beside) {
            return !waters.is_wet(beside) && surface - waters.at(beside).ground_z() > highest_made_bank;
        };
        return waters.nearest(at, 1, is_drop) ||
               waters.nearest(at, 2, [&](ivec2 beside) { return waters.is_other_water(beside, level); });
    };
    std::vector<ivec2> water;
    std::vector<float> weights;
    dab.for_each([&](ivec2 at, float weight) {
        if (brush.level_follows_land && is_at_brink(at)) return;
        water.push_back(at);
        weights.push_back(weight);
    });

    session.change_corners(dab.area.grown(2), [&](MapTerrain& terrain) {
        for (std::size_t i = 0; i < water.size(); ++i) {
            Corner& corner = terrain.at(water[i].x, water[i].y);
            corner.water = true;
            corner.water_level = level;
            // Banks and cliffs well above the surface stay.
            const float above_bed = corner.ground_z() - (surface - brush.amount * weights[i]);
            if (brush.amount > 0 && above_bed > 0 && corner.ground_z() < surface + layer_height / 2)
                corner.height = stored_level(corner.smooth_z() - above_bed, corner.height);
        }
        if (!brush.level_follows_land) push_back_other_water(terrain, waters, water, level);
        make_banks(terrain, waters, water, level);
    });
}

bool is_open_water(const MapTerrain& terrain, float water_offset, ivec2 wet, ivec2 beside) {
    if (!terrain.all_corners().contains(wet) || !terrain.all_corners().contains(beside)) return false;
    const Corner& from = terrain.at(wet.x, wet.y);
    const Corner& to = terrain.at(beside.x, beside.y);
    return from.water && std::max(from.ground_z(), to.ground_z()) < from.water_z(water_offset) &&
           !(to.water && to.water_level >= from.water_level);
}

void bank_open_water(EditSession& session, const std::vector<ivec2>& corners,
                     const std::function<bool(ivec2, ivec2)>& was_open) {
    const MapTerrain& terrain = session.document().map()->terrain;
    const float offset = water_offset_of(session.document());
    const Waters waters(session.document());
    std::map<ivec2, u16, RowOrder> banks; // each with the highest level that it must hold
    const auto look_at = [&](ivec2 wet, ivec2 beside) {
        if (is_open_water(terrain, offset, wet, beside) && !was_open(wet, beside))
            banks[beside] = std::max(banks[beside], waters.at(wet).water_level);
    };
    for (const ivec2 at : corners) {
        for_each_in(waters.around(at), [&](ivec2 other) {
            look_at(at, other);
            look_at(other, at);
        });
    }
    for (const auto& bank : banks) {
        session.change_corners({bank.first, bank.first + 1}, [&](MapTerrain& open) {
            Corner& corner = open.at(bank.first.x, bank.first.y);
            raise_into_bank(corner, waters.surface_of(bank.second));
            corner.water_level = bank.second;
        });
    }
}

void reshape_near_water(EditSession& session, Rect area, const std::function<void()>& reshape) {
    const Document& map = session.document();
    const MapTerrain& terrain = map.map()->terrain;
    const Rect known = area.grown(1).clipped(terrain.all_corners());
    if (known.empty()) return;
    const MapTerrain before = cropped(terrain, known);
    const std::vector<ivec2> banks = banks_in(map, area);
    reshape();
    spill_water(session, banks);

    // Land that was raised out of a lake keeps its water, which comes back when it sinks.
    std::vector<ivec2> sunk;
    for_each_in(area.clipped(known), [&](ivec2 at) {
        if (terrain.at(at.x, at.y).ground_z() < before.at(at.x - known.min.x, at.y - known.min.y).ground_z())
            sunk.push_back(at);
    });
    const float offset = water_offset_of(map);
    bank_open_water(session, sunk, [&](ivec2 wet, ivec2 beside) {
        return is_open_water(before, offset, wet - known.min, beside - known.min);
    });
}

} // namespace farsight
