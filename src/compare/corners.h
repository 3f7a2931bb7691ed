#pragma once

#include <optional>
#include <vector>

#include "edit/session.h"

// Terrain by meaning: a corner is named by its place in the world, and its ground and cliff by their ids.
namespace farsight {

// A map's corners, counted in tiles from the world's origin.
class WorldCorners {
public:
    explicit WorldCorners(const MapTerrain& terrain);

    struct Value {
        Corner corner; // without list indices, and without the edge bit, which follows the playable area
        FourCC ground;
        FourCC cliff;
        bool operator==(const Value&) const = default;
    };

    const MapTerrain& terrain() const { return terrain_; }
    Rect frame() const { return frame_; }
    const Corner& stored(ivec2 at) const { return terrain_.at(at.x - frame_.min.x, at.y - frame_.min.y); }
    // Empty outside the frame.
    std::optional<Value> find(ivec2 at) const;
    // Without what a brush picks at random or leaves behind unseen: variations, and a cliff type away from any cliff.
    std::optional<Value> meaning_at(ivec2 at) const;
    vec2 position_of(ivec2 at) const { return terrain_.origin + vec2(at - frame_.min) * tile_size; }

private:
    const MapTerrain& terrain_;
    Rect frame_;
};

bool means_the_same(const WorldCorners& a, const WorldCorners& b, ivec2 at);

// The corners that both have. Throws InputError if there is no such tile, or if their grids do not line up.
Rect common_ground(const WorldCorners& a, const WorldCorners& b);

// Gathers corners that lie within a few tiles of each other, so that one stroke is one entry of a list.
std::vector<std::vector<ivec2>> places_of(const std::vector<ivec2>& corners);

// The one nearest to their mean.
ivec2 middle_of(const std::vector<ivec2>& corners);
// Such as "12 corners: height, ground".
std::string corners_text(const std::vector<ivec2>& corners, const WorldCorners& before, const WorldCorners& after);

// Gives the session's map these corners of `source`, adding to its lists the grounds and cliffs that they need.
// Returns those that were left out because a list is full.
std::vector<ivec2> take_corners(EditSession& session, const WorldCorners& source, const std::vector<ivec2>& corners);

// Where corners of two maps now meet around `taken`, terraces steps that are too high and clears broken ramps. What
// was as illegal in `first` or `second` stays. Returns the corners that it changed.
std::vector<ivec2> mend_seams(EditSession& session, const std::vector<ivec2>& taken, const WorldCorners& first,
                              const WorldCorners& second);

// Adds the grounds that `theirs` added and drops the unused ones that it dropped, as far as the list has room.
void follow_ground_list(EditSession& session, const MapTerrain& base, const MapTerrain& theirs);

} // namespace farsight
