#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/map_script.h"
#include "formats/placements.h"
#include "world/owners.h"

// The objects and start locations that a script creates with literal values.
namespace farsight {

enum class ScriptRole : u8 { unit, item, destructible };

// Players are numbered as teams are (owners.h), whatever the map's age.
inline constexpr std::string_view neutral_player_names[] = {"PLAYER_NEUTRAL_AGGRESSIVE", "bj_PLAYER_NEUTRAL_VICTIM",
                                                            "bj_PLAYER_NEUTRAL_EXTRA", "PLAYER_NEUTRAL_PASSIVE"};
inline constexpr std::string_view item_class_names[] = {
    "ITEM_TYPE_ANY",      "ITEM_TYPE_PERMANENT",   "ITEM_TYPE_CHARGED",  "ITEM_TYPE_POWERUP",
    "ITEM_TYPE_ARTIFACT", "ITEM_TYPE_PURCHASABLE", "ITEM_TYPE_CAMPAIGN", "ITEM_TYPE_MISCELLANEOUS"};
// In the upper half of a record's owner.
inline constexpr i32 uprooted_bit = 0x10000;
inline constexpr float camp_acquire_range = -2;
inline constexpr float camp_acquire_distance = 200;

int player_number(int stored_owner, bool twelve_players);
// uDNR, bDNR and iDNR.
inline bool is_random_type(FourCC type) {
    return type == FourCC("uDNR") || type == FourCC("bDNR") || type == FourCC("iDNR");
}

// A function that creates an object. Each letter of `arguments` is one: Player, Type, X, Y, Z, Facing, Scale,
// Variation, sKin.
struct CreationForm {
    std::string_view name;
    ScriptRole role;
    std::string_view arguments;
    bool dead = false;

    bool takes(char letter) const { return arguments.find(letter) != std::string_view::npos; }
};
std::span<const CreationForm> creation_forms();

// What a statement after a creation sets, in the World Editor's order.
enum class ScriptField : u8 {
    level,
    strength,
    agility,
    intelligence,
    life,
    mana,
    gold,
    waygate,
    colour,
    acquire_range,
    uprooted,
    skills,
    orders,
    inventory,
    drops,
    unknown, // another call on a variable that the next object will reuse
};

struct FieldStatement {
    ScriptField field;
    TokenSpan span;
};

// `set unitID = ...`, and the condition that skips the object when nothing was drawn.
struct RandomDraw {
    std::string_view variable;
    std::vector<TokenSpan> statements;
    TokenSpan opening;
    TokenSpan closing;
};

struct ScriptCreation {
    const CreationForm* form = nullptr;
    Placement record; // as the script spells it; its creation number is -1 unless its variable's name has one
    ScriptStatement statement;
    ScriptCall call;
    std::optional<RandomDraw> draw;
    std::vector<FieldStatement> fields;
    std::vector<std::string> orders;
    const ScriptFunction* drop_function = nullptr;
    bool own_variable = false;   // its variable is a global that holds no other object
    bool used_elsewhere = false; // statements that are not among `fields` name its variable

    std::string_view variable() const { return statement.target; }
};

// Those that are certain to run when the map loads, which leaves out what triggers create later.
std::vector<ScriptCreation> find_creations(const MapScript& script, bool twelve_players);

// Follows which variables hold which player, from statement to statement.
class PlayerVariables {
public:
    PlayerVariables(const MapScript& script, bool twelve_players) : script_(script), twelve_players_(twelve_players) {}

    void pass(const ScriptStatement& statement);
    std::optional<int> player(TokenSpan value) const;
    std::optional<int> held_by(std::string_view variable) const;

private:
    const MapScript& script_;
    bool twelve_players_;
    std::unordered_map<std::string_view, int> players_;
};

struct ConfigCall {
    ScriptStatement statement;
    ScriptCall call;
    std::vector<std::optional<int>> players; // for each argument
    std::vector<std::optional<int>> wholes;  // likewise
};
// The calls that are certain to run in the lobby.
std::vector<ConfigCall> find_config_calls(const MapScript& script, bool twelve_players);

struct ScriptStart {
    int index = 0;
    int player = -1; // if none is given this location
    vec2 position{0};
    std::size_t call = 0; // among the config calls
};
std::vector<ScriptStart> find_starts(const MapScript& script, std::span<const ConfigCall> calls);

} // namespace farsight
