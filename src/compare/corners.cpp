#include "compare/corners.h"

#include <algorithm>
#include <map>

#include "edit/seams.h"
#include "edit/terrain_types.h"
#include "world/pathing/pathing.h"

namespace farsight {
namespace {

constexpr int place_side = 4;

FourCC listed_id(const std::vector<FourCC>& ids, std::size_t index) {
    return index < ids.size() ? ids[index] : FourCC();
}

// A list of grounds or cliffs that takes in others.
class GrowingList {
public:
    GrowingList(const MapTerrain& terrain, TerrainList list)
        : ids(types_in(terrain, list)), room_(room_in(terrain, list)) {}

    void keep(std::size_t index) { kept_[index] = true; }
    // In a full list, it takes the place of one that is not kept and that `source` lacks too. Empty if there is none.
    std::optional<u8> index_for(FourCC id, const std::vector<FourCC>& source) {
        auto place = std::find(ids.begin(), ids.end(), id);
        if (place == ids.end() && ids.size() < room_) place = ids.insert(place, id);
        for (auto other = ids.begin(); place == ids.end() && other != ids.end(); ++other) {
            if (kept_[other - ids.begin()] || std::find(source.begin(), source.end(), *other) != source.end()) continue;
            place = other;
            *place = id;
        }
        return place == ids.end() ? std::nullopt : std::optional<u8>(place - ids.begin());
    }

    std::vector<FourCC> ids;

private:
    std::size_t room_;
    std::array<bool, 256> kept_{};
};

// One that it does not flag asks for no more than any other.
RampReason ramp_reason_in(const WorldCorners& map, ivec2 at) {
    return map.frame().contains(at) && map.stored(at).ramp ? ramp_reason(map.terrain(), at - map.frame().min)
                                                           : RampReason::in_straight_ramp;
}

} // namespace

WorldCorners::WorldCorners(const MapTerrain& terrain) : terrain_(terrain) {
    constexpr float outermost = 1e6f;
    const vec2 tiles = glm::floor(terrain.origin / tile_size + 0.01f);
    if (!(std::abs(tiles.x) < outermost && std::abs(tiles.y) < outermost))
        fail("the terrain lies nowhere in the world");
    frame_ = {ivec2(tiles), ivec2(tiles) + terrain.all_corners().size()};
}

std::optional<WorldCorners::Value> WorldCorners::find(ivec2 at) const {
    if (!frame_.contains(at)) return {};
    Value value{stored(at)};
    value.ground = listed_id(terrain_.ground_ids, std::exchange(value.corner.ground, 0));
    value.cliff = listed_id(terrain_.cliff_ids, std::exchange(value.corner.cliff, 0));
    value.corner.map_edge = false;
    return value;
}

std::optional<WorldCorners::Value> WorldCorners::meaning_at(ivec2 at) const {
    std::optional<Value> value = find(at);
    if (!value) return {};
    value->corner.ground_variation = value->corner.cliff_variation = 0;
    // A tile has the cliff type of its south-west corner.
    const auto steps_to = [&](ivec2 other) {
        return frame_.contains(other) && stored(other).layer != value->corner.layer;
    };
    if (!steps_to(at + ivec2(1, 0)) && !steps_to(at + ivec2(0, 1)) && !steps_to(at + 1)) value->cliff = {};
    return value;
}

bool means_the_same(const WorldCorners& a, const WorldCorners& b, ivec2 at) {
    if (a.find(at) == b.find(at)) return true;
    std::optional<WorldCorners::Value> first = a.meaning_at(at);
    std::optional<WorldCorners::Value> second = b.meaning_at(at);
    // A cliff that comes or goes shows in the layers.
    if (first && second && (!first->cliff || !second->cliff)) first->cliff = second->cliff;
    return first == second;
}

Rect common_ground(const WorldCorners& a, const WorldCorners& b) {
    const Rect shared = a.frame().clipped(b.frame());
    if (shared.empty() || shared.size().x < 2 || shared.size().y < 2)
        fail("the maps have no common ground: they lie in different parts of the world");
    if (glm::distance(a.position_of(shared.min), b.position_of(shared.min)) > 1)
        fail("the maps have no common ground: their tiles do not line up");
    return shared;
}

std::vector<std::vector<ivec2>> places_of(const std::vector<ivec2>& corners) {
    std::map<std::pair<int, int>, std::vector<ivec2>> blocks;
    for (const ivec2 at : corners) {
        const ivec2 block(glm::floor(vec2(at) / static_cast<float>(place_side)));
        blocks[{block.y, block.x}].push_back(at);
    }
    std::vector<std::vector<ivec2>> places;
    while (!blocks.empty()) {
        std::vector<ivec2>& place = places.emplace_back();
        for (std::vector open{blocks.begin()->first}; !open.empty();) {
            const auto [y, x] = open.back();
            open.pop_back();
            const auto block = blocks.extract({y, x});
            if (block.empty()) continue;
            place.insert(place.end(), block.mapped().begin(), block.mapped().end());
            for (int i = 0; i < 9; ++i) open.emplace_back(y + i / 3 - 1, x + i % 3 - 1);
        }
    }
    return places;
}

ivec2 middle_of(const std::vector<ivec2>& corners) {
    glm::dvec2 sum(0);
    for (const ivec2 at : corners) sum += at;
    const vec2 mean = sum / static_cast<double>(corners.size());
    return std::ranges::min(corners, {}, [&](ivec2 at) { return glm::distance(vec2(at), mean); });
}

std::string corners_text(const std::vector<ivec2>& corners, const WorldCorners& before, const WorldCorners& after) {
    constexpr std::array aspects{"height", "ground", "cliffs", "ramps", "water", "blight", "boundary"};
    std::array<bool, aspects.size()> seen{};
    for (const ivec2 at : corners) {
        const WorldCorners::Value first = before.meaning_at(at).value_or(WorldCorners::Value());
        const WorldCorners::Value second = after.meaning_at(at).value_or(WorldCorners::Value());
        const Corner& a = first.corner;
        const Corner& b = second.corner;
        const std::array differs{a.height != b.height,
                                 first.ground != second.ground,
                                 a.layer != b.layer || (first.cliff && second.cliff && first.cliff != second.cliff),
                                 a.ramp != b.ramp,
                                 a.water != b.water || a.water_level != b.water_level,
                                 a.blight != b.blight,
                                 a.boundary != b.boundary};
        for (std::size_t i = 0; i < seen.size(); ++i) seen[i] = seen[i] || differs[i];
    }
    std::string text = fmt::format("{} corner{}", corners.size(), corners.size() == 1 ? "" : "s");
    const char* separator = ": ";
    for (std::size_t i = 0; i < seen.size(); ++i) {
        if (seen[i]) text += std::exchange(separator, ", ") + std::string(aspects[i]);
    }
    return text;
}

std::vector<ivec2> take_corners(EditSession& session, const WorldCorners& source, const std::vector<ivec2>& corners) {
    const Map& map = *session.document().map();
    const Rect frame = WorldCorners(map.terrain).frame();
    GrowingList grounds(map.terrain, TerrainList::ground);
    GrowingList cliffs(map.terrain, TerrainList::cliff);
    const auto index_of = [&](ivec2 at) {
        return static_cast<std::size_t>(at.y - frame.min.y) * map.terrain.width + at.x - frame.min.x;
    };
    Bytes replaced(map.terrain.corners.size());
    for (const ivec2 at : corners) {
        if (frame.contains(at)) replaced[index_of(at)] = 1;
    }
    for (std::size_t i = 0; i < replaced.size() && !corners.empty(); ++i) {
        if (replaced[i] != 0) continue;
        grounds.keep(map.terrain.corners[i].ground);
        cliffs.keep(map.terrain.corners[i].cliff);
    }
    std::vector<ivec2> taken;
    std::vector<Corner> values;
    std::vector<ivec2> left_out;
    for (const ivec2 at : corners) {
        if (!frame.contains(at)) continue;
        const WorldCorners::Value value = source.find(at).value();
        // An index past its list names nothing, and stays as it is.
        const auto ground = value.ground
                                ? grounds.index_for(value.ground, source.terrain().ground_ids)
                                : static_cast<u8>(std::min<std::size_t>(source.stored(at).ground,
                                                                        room_in(map.terrain, TerrainList::ground) - 1));
        const auto cliff = value.cliff ? cliffs.index_for(value.cliff, source.terrain().cliff_ids) : Corner::no_cliff;
        if (!ground || !cliff) {
            left_out.push_back(at);
            continue;
        }
        taken.push_back(at);
        values.push_back(value.corner);
        values.back().ground = *ground;
        values.back().cliff = *cliff;
    }
    if (grounds.ids != map.terrain.ground_ids || cliffs.ids != map.terrain.cliff_ids) {
        MapTerrain longer = map.terrain;
        longer.ground_ids = grounds.ids;
        longer.cliff_ids = cliffs.ids;
        longer.custom_tileset = 1;
        session.replace_terrain(longer, carried_pathing(session.document(), longer));
    }
    const Rect area = bounds_of(taken);
    if (area.empty()) return left_out;
    session.change_corners(Rect{area.min - frame.min, area.max - frame.min}, [&](MapTerrain& terrain) {
        for (std::size_t i = 0; i < taken.size(); ++i) {
            Corner& corner = terrain.at(taken[i].x - frame.min.x, taken[i].y - frame.min.y);
            values[i].map_edge = corner.map_edge;
            corner = values[i];
        }
    });
    return left_out;
}

std::vector<ivec2> mend_seams(EditSession& session, const std::vector<ivec2>& taken, const WorldCorners& first,
                              const WorldCorners& second) {
    const Rect frame = WorldCorners(session.document().map()->terrain).frame();
    std::vector<ivec2> put;
    for (const ivec2 at : taken) {
        if (frame.contains(at)) put.push_back(at - frame.min);
    }
    const auto was_too_high = [&](ivec2 a, ivec2 b) {
        return std::ranges::any_of(std::array{&first, &second}, [&](const WorldCorners* map) {
            const ivec2 shift = frame.min - map->frame().min;
            return is_too_high(map->terrain(), a + shift, b + shift);
        });
    };
    const auto reason = [&](ivec2 at) {
        return std::min(ramp_reason_in(first, at + frame.min), ramp_reason_in(second, at + frame.min));
    };
    std::vector<ivec2> mended = mend_cliffs(session, put, {was_too_high, reason});
    for (ivec2& at : mended) at += frame.min;
    return mended;
}

void follow_ground_list(EditSession& session, const MapTerrain& base, const MapTerrain& theirs) {
    if (theirs.ground_ids == base.ground_ids) return;
    const Map& map = *session.document().map();
    const auto lists = [](const MapTerrain& terrain, FourCC id) {
        return std::find(terrain.ground_ids.begin(), terrain.ground_ids.end(), id) != terrain.ground_ids.end();
    };
    std::array<bool, 256> used{};
    for (const Corner& corner : map.terrain.corners) used[corner.ground] = true;

    // The order decides which ground is drawn over which, so a side that alone changed it keeps it.
    const std::vector<FourCC>& ours = map.terrain.ground_ids;
    const bool order_kept = ours.size() >= base.ground_ids.size() &&
                            std::equal(base.ground_ids.begin(), base.ground_ids.end(), ours.begin());
    const auto stays = [&](FourCC id) {
        const auto index = static_cast<std::size_t>(std::find(ours.begin(), ours.end(), id) - ours.begin());
        return index < ours.size() && (used[index] || lists(theirs, id) || !lists(base, id));
    };
    MapTerrain result = map.terrain;
    result.ground_ids.clear();
    const std::size_t room = room_in(result, TerrainList::ground);
    std::size_t spare = room - std::min<std::size_t>(std::ranges::count_if(ours, stays), room);
    for (const std::vector<FourCC>* ids : {order_kept ? &theirs.ground_ids : &ours, &ours, &theirs.ground_ids}) {
        for (const FourCC id : *ids) {
            if (lists(result, id) || (!stays(id) && (lists(base, id) || spare == 0))) continue;
            if (!stays(id)) --spare;
            result.ground_ids.push_back(id);
        }
    }
    if (result.ground_ids == ours) return;
    for (Corner& corner : result.corners) {
        if (corner.ground < ours.size())
            corner.ground =
                static_cast<u8>(std::find(result.ground_ids.begin(), result.ground_ids.end(), ours[corner.ground]) -
                                result.ground_ids.begin());
    }
    result.custom_tileset = std::max(result.custom_tileset, theirs.custom_tileset);
    session.replace_terrain(std::move(result), map.pathing);
}

} // namespace farsight
