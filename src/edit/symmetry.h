#pragma once

#include <array>
#include <map>
#include <vector>

#include "edit/plan_turn.h"
#include "edit/session.h"

// Symmetry around the centre of a map's playable area. While a session has one, it repeats whatever a step does to
// terrain, painted pathing and objects, so that no command needs to know of it.
namespace farsight {

// mirror_x swaps west and east. The diagonal runs from south-west to north-east.
enum class Symmetry : u8 { off, mirror_x, mirror_y, diagonal, antidiagonal, half_turn, quarter_turns };
inline constexpr std::array<const char*, 7> symmetry_names{"off",          "mirror_x",  "mirror_y",     "diagonal",
                                                           "antidiagonal", "half_turn", "quarter_turns"};

// Whether it takes the map's corners to corners.
bool symmetry_fits(const Document& map, Symmetry symmetry);

// A symmetry laid on one map.
class Mirror {
public:
    // An object this near to its image is its own.
    static constexpr float tolerance = 8;

    // Throws InputError unless it fits.
    Mirror(const Document& map, Symmetry symmetry);

    // The first leaves everything in place.
    const std::vector<PlanTurn>& turns() const { return turns_; }
    vec2 centre() const { return centre_; }
    vec2 image(vec2 position, PlanTurn turn) const { return centre_ + turn(position - centre_); }
    // These may lie off the map.
    ivec2 corner_image(ivec2 corner, PlanTurn turn) const {
        return (twice_centre_ + turn(corner * 2 - twice_centre_)) / 2;
    }
    ivec2 square_image(ivec2 square, int squares_per_tile, PlanTurn turn) const;
    // Whether a turn before turns()[index] takes the point to the same place, as on an axis.
    bool repeats_a_place(vec2 position, std::size_t index) const;

    // Where the object lands under turns()[index], with the player whose start lies there. Empty if off the map.
    std::optional<Placement> image(const Document& map, const Placement& object, std::size_t index) const;

private:
    i32 owner_image(const Document& map, const Placement& object, std::size_t index) const;

    std::vector<PlanTurn> turns_;
    ivec2 twice_centre_{0}; // in corners
    vec2 centre_{0};
    mutable std::optional<std::map<int, vec2>> starts_;
};

struct Asymmetry {
    std::vector<ivec2> corners;
    std::vector<PlacementId> objects; // those that lack an image
};
// In the playable area, where that has images in it.
Asymmetry asymmetry_of(const Document& map, Symmetry symmetry);
// Of those with two parts, the one under which the map differs least from its image.
Symmetry closest_symmetry(const Document& map);

// False for a direction along a mirror's axis.
bool names_a_part(Symmetry symmetry, vec2 direction);
// Makes the map symmetric, from the part of it that lies most towards `direction` from the centre.
void copy_across(EditSession& session, Symmetry symmetry, vec2 direction);

// For commands that must not be repeated.
class SymmetryPause {
public:
    explicit SymmetryPause(EditSession& session);
    ~SymmetryPause();
    SymmetryPause(const SymmetryPause&) = delete;
    SymmetryPause& operator=(const SymmetryPause&) = delete;

private:
    EditSession& session_;
};

} // namespace farsight
