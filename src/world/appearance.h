#pragma once

#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/geometry.h"
#include "formats/placements.h"

namespace farsight {

enum class Category : u8 { doodad, destructible, unit, building, item, start_location };

// "doodad", "start location", ...
std::string_view name_of(Category category);

enum class Movement : u8 { none, foot, horse, fly, hover, boat, amphibious };

// A picture laid on the ground below an object. It does not turn with the object.
struct GroundImage {
    std::string texture; // empty for none
    vec2 size{0};        // zero for the shadows of buildings and destructibles, which take 32 units per texel
    vec2 centre{0};      // from the south-west corner to the object; zero when `size` is

    bool operator==(const GroundImage&) const = default;
};

// What the tables say about the look of one type, in one variation and art mode.
struct Appearance {
    std::string name; // may hold the game's colour codes; the type id if no table names it
    FourCC type;
    FourCC base_type; // the stock type that a custom one derives from; else `type`
    Category category = Category::doodad;
    bool known = false;              // a row of the game's tables, or of the built-in one, stands behind it
    bool defined = false;            // that, or the map's object data
    std::vector<std::string> models; // candidates for Assets::find_first; empty if no table names one
    bool invisible = false;          // its model was blanked on purpose, as for dummy units
    bool stock_model = false;        // the map has left its base type's model as it is

    float scale = 1; // multiplies the placed scale
    vec3 tint{1};
    int replaceable_id = 0; // 0 for none
    std::string replaceable_texture;
    float fly_height = 0;
    // Radians. Positive: follow the ground's slope up to this angle. Negative: a fixed angle.
    float max_pitch = 0;
    float max_roll = 0;
    int team = -1;                       // a team colour that overrides the owner's; -1 for none
    bool custom_team_colour = true;      // a placed one may have a colour other than its owner's
    std::vector<std::string> anim_props; // lower case, such as "upgrade", "first"

    GroundImage shadow;
    bool shadow_known = false; // false if no table says whether there is one
    GroundImage splat;
    bool bakes_shadow = false; // a doodad that casts into war3map.shd
    bool minimap_icon = false; // while it is a neutral building

    // On the ground.
    Movement movement = Movement::none;
    float collision = 0;   // a unit's radius
    bool floats = false;   // a doodad that rests on water
    bool walkable = false; // a bridge or a platform
    std::string pathing_texture;
    std::string dead_pathing_texture;
    bool footprint_known = false; // false if no table says whether there is one

    // In play.
    bool hero = false;
    bool gold_mine = false;
    bool shop = false;
    bool tree = false;
    int level = 0;
    int max_life = 0;
    int max_mana = 0;
    std::vector<FourCC> abilities;
    std::vector<FourCC> hero_abilities;

    // For placing new ones.
    std::string group;     // within the category: "Environment", a unit's race, an item's class; may be empty
    std::string tilesets;  // the letters of those it is meant for; empty for all
    bool in_editor = true; // the World Editor offers it
    bool on_cliffs = true;
    bool on_water = true;
    int neutral_team = -1; // the neutral owner that it usually has (owners.h); -1 for a player's type
    int variations = 1;
    float min_scale = 1;
    float max_scale = 1;
    bool scale_limits_known = false;
    float fixed_facing = -1; // radians; negative if it turns freely

    bool operator==(const Appearance&) const = default;
};

} // namespace farsight
