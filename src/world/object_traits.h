#pragma once

#include <array>
#include <optional>
#include <vector>

#include "world/document.h"
#include "world/script_objects.h"

namespace farsight {

// Which of a record's fields mean something for its type. The files hold values in the others too.
struct ObjectTraits {
    std::optional<ScriptRole> role; // empty for what no script creates: a doodad, or a start location
    bool building = false;
    bool hero = false;
    bool mana = false;
    bool gold = false;
    bool waygate = false;
    bool inventory = false;
    bool own_colour = false;
    bool random = false; // a creep or an item that the game draws by level
    int fixed_colour = -1;
    std::vector<FourCC> skills;

    bool is_unit() const { return role == ScriptRole::unit; }
    bool drops() const { return is_unit() || role == ScriptRole::destructible; }
};

// From the tables, and from what the map's script does with that type. Where neither tells, a field counts as applying.
ObjectTraits traits_of(const Document& map, const Placement& placement);

inline constexpr std::size_t inventory_slots = 6;
inline constexpr int most_skill_levels = 100;
// Level 0 takes the skill away.
void set_skill_level(UnitFields& unit, FourCC skill, int level);

inline constexpr int highest_random_level = 20;
// In the order of item_class_names.
inline constexpr std::array<const char*, 8> item_class_words{"any",      "permanent",   "charged",  "power-up",
                                                             "artifact", "purchasable", "campaign", "miscellaneous"};
struct RandomRange {
    int level = -1; // any
    int item_class = 0;
};
RandomRange random_range_of(const UnitFields& unit);
void set_random_range(UnitFields& unit, RandomRange range);
// In a list of chances, an id such as YiI3 stands for any item of a class and a level. Empty for other ids.
std::optional<RandomRange> random_item_range(FourCC id);
FourCC random_item_id(RandomRange range);

} // namespace farsight
