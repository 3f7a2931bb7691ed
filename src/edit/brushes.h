#pragma once

#include <array>
#include <optional>

#include "core/bytes.h"
#include "core/geometry.h"

namespace farsight {

class EditSession;
struct Document;
struct MapTerrain;

enum class BrushKind {
    raise,
    lower,
    smooth,
    flatten,
    noise,
    ground,
    blight,
    cliff,
    ramp,
    water,
    colour,
    boundary,
    pathing
};
inline constexpr std::array<const char*, 13> brush_names{"raise",  "lower",    "smooth", "flatten", "noise",
                                                         "ground", "blight",   "cliff",  "ramp",    "water",
                                                         "colour", "boundary", "pathing"};

enum class BrushShape { circle, square };

inline constexpr float largest_brush_radius = 512;
inline constexpr float smallest_pathing_radius = 0.125f; // one cell
inline constexpr int highest_cliff_layer = 14;

struct Brush {
    BrushKind kind = BrushKind::raise;
    BrushShape shape = BrushShape::circle;
    float radius = 3;     // in tiles, or a scene's samples
    float falloff = 0.7f; // the share of the radius over which it fades; not for ground, blight, cliffs and ramps

    float amount = 16;  // raise, lower, noise: height per dab. water: the depth of the bed that it digs
    float strength = 1; // smooth, flatten, colour: 0 to 1 of the way per dab
    // flatten: the height, leaving out cliff layers. water: its surface. cliff: the layer. See anchored().
    std::optional<float> level;
    bool level_follows_land = false; // water: `level` was not given, so the stroke may step down or join other water
    int layer_step = 1;              // cliff, without `level`
    int ground = 0;                  // index into the map's ground ids
    int cliff = 0;                   // index into its cliff ids
    vec3 colour{1};
    bool no_walk = true; // pathing: the flags that it sets or clears
    bool no_fly = false;
    bool no_build = true;
    bool erase = false; // blight, ramp, water, boundary, pathing
    u64 seed = 0;       // noise and variations

    // 0 to 1, at an offset in tiles from the centre.
    float weight(vec2 offset) const;
};

bool brush_suits(BrushKind kind, const Document& document);
// Whether it paints whole corners, and so is centred on the nearest one.
bool brush_snaps(BrushKind kind);

// How many of the map's ground ids its corners have the bits for.
std::size_t usable_grounds(const MapTerrain& terrain);

// Fills in a missing `level` from the ground where a stroke starts.
Brush anchored(Brush brush, const Document& document, vec2 start);

// One dab, centred on a point of the world. Throws InputError if the brush does not suit the document.
void apply_brush(EditSession& session, const Brush& brush, vec2 centre);

} // namespace farsight
