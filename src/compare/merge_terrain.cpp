#include "compare/corners.h"
#include "compare/merge_run.h"
#include "compare/object_fields.h"
#include "compare/value_text.h"
#include "edit/terrain_types.h"

namespace farsight {
namespace {

// Empty if both moved one edge to different places.
std::optional<Rect> merged_edges(Rect base, Rect ours, Rect theirs) {
    Rect merged = ours;
    for (ivec2 Rect::* end : {&Rect::min, &Rect::max}) {
        for (int axis = 0; axis < 2; ++axis) {
            const int before = (base.*end)[axis];
            const int other = (theirs.*end)[axis];
            int& own = (merged.*end)[axis];
            if (own != before && other != before && own != other) return {};
            if (own == before) own = other;
        }
    }
    return merged.empty() ? std::nullopt : std::optional(merged);
}

// Whether cutting `side` down to these tiles would take away any of its work.
bool has_work_outside(const Document& base, const Document& side, const ObjectMatch& match, const MapFrame& kept) {
    const WorldCorners before(base.map()->terrain);
    const WorldCorners after(side.map()->terrain);
    const Rect inside{kept.tiles.min, kept.tiles.max + 1};
    const Rect all = after.frame();
    if (all.clipped(inside) == all) return false;
    for (int y = all.min.y; y < all.max.y; ++y) {
        for (int x = all.min.x; x < all.max.x; ++x) {
            if (!inside.contains({x, y}) && before.frame().contains({x, y}) && !means_the_same(before, after, {x, y}))
                return true;
        }
    }
    return std::ranges::any_of(side.placements, [&](const Placement& object) {
        return !kept.holds(object.position) && (!match.of(object) || differing_fields(*match.of(object), object) != 0);
    });
}

void merge_tileset(MergeRun& run) {
    const char base = run.base.tileset();
    const char ours = run.ours.tileset();
    const char theirs = run.theirs.tileset();
    if (theirs == base || theirs == ours) return;
    if (ours == base || run.clash({Section::terrain, "tileset", "Tileset", "", value_text(ours), value_text(theirs)}))
        set_tileset(run.session, theirs, false);
}

} // namespace

MapFrame merged_frame(MergeRun& run) {
    const MapFrame base = frame_of(run.base);
    const MapFrame ours = frame_of(run.ours);
    const MapFrame theirs = frame_of(run.theirs);
    const std::optional<Rect> tiles = merged_edges(base.tiles, ours.tiles, theirs.tiles);
    if (!tiles || has_work_outside(run.base, run.ours, run.objects.with_ours, {*tiles}) ||
        has_work_outside(run.base, run.theirs, run.objects.with_theirs, {*tiles})) {
        return run.clash({Section::terrain, "size", "Size", tiles ? "one side cuts off work of the other" : "",
                          area_text(ours.tiles), area_text(theirs.tiles)})
                   ? theirs
                   : ours;
    }
    if (const auto playable = merged_edges(base.playable, ours.playable, theirs.playable)) return {*tiles, *playable};
    const bool for_theirs = run.clash(
        {Section::terrain, "playable area", "Playable area", "", area_text(ours.playable), area_text(theirs.playable)});
    return {*tiles, for_theirs ? theirs.playable : ours.playable};
}

void merge_terrain(MergeRun& run, const MapFrame& frame) {
    merge_tileset(run);
    const WorldCorners base(run.base.map()->terrain);
    const WorldCorners ours(run.ours.map()->terrain);
    const WorldCorners theirs(run.theirs.map()->terrain);
    const Rect area = theirs.frame().clipped({frame.tiles.min, frame.tiles.max + 1});
    std::vector<ivec2> taken;
    std::vector<ivec2> clashing;
    for (int y = area.min.y; y < area.max.y; ++y) {
        for (int x = area.min.x; x < area.max.x; ++x) {
            const ivec2 at(x, y);
            const auto own = ours.find(at);
            if (own == theirs.find(at)) continue;
            if (!own || own == base.find(at)) {
                taken.push_back(at);
            } else if (!means_the_same(base, theirs, at) && !means_the_same(ours, theirs, at)) {
                (means_the_same(base, ours, at) ? taken : clashing).push_back(at);
            }
        }
    }
    for (const std::vector<ivec2>& place : places_of(clashing)) {
        const Conflict conflict{Section::terrain,
                                fmt::format("corners {}", value_text(place[0])),
                                "Terrain",
                                "",
                                corners_text(place, base, ours),
                                corners_text(place, base, theirs),
                                ours.position_of(middle_of(place)),
                                place};
        if (run.clash(conflict)) taken.insert(taken.end(), place.begin(), place.end());
    }

    // Choosing a side cannot make room, so this conflict only says what was left out.
    if (const std::vector<ivec2> left_out = take_corners(run.session, theirs, taken); !left_out.empty()) {
        const std::string text = corners_text(left_out, ours, theirs);
        if (run.clash({Section::terrain, "full list", "Terrain", "the list of grounds or cliffs is full", "no room",
                       text, ours.position_of(middle_of(left_out)), left_out}))
            run.report.notes.push_back(
                fmt::format("there is no room for the ground or cliff type of {}, which stay ours", text));
    }
    for (const std::vector<ivec2>& place : places_of(mend_seams(run.session, taken, ours, theirs))) {
        const vec2 at = ours.position_of(middle_of(place));
        run.report.notes.push_back(
            fmt::format("cliffs or ramps were mended at {} corners around {}, where both sides' edits meet",
                        place.size(), value_text(at)));
    }
    follow_ground_list(run.session, base.terrain(), theirs.terrain());
}

} // namespace farsight
