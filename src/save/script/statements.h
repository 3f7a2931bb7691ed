#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/script_style.h"
#include "world/object_traits.h"

// The statements that the World Editor writes for an object.
namespace farsight {

struct Region;

// The variables that the statements work with.
struct StatementNames {
    std::string object = "u";
    std::string life = "life";
    std::string trigger = "t";
    std::string drawn = "unitID";
    std::string drop_function;
    std::string region; // of a waygate; without one, its centre is written as numbers
};

class ObjectStatements {
public:
    // `regions` are those that the record's waygate refers to. `role` overrules the tables, where the script shows it.
    ObjectStatements(const Document& map, const ScriptStyle& style, const Placement& record,
                     std::span<const Region> regions, std::optional<ScriptRole> role = {});

    const Placement& record() const { return record_; }
    const ObjectTraits& traits() const { return traits_; }

    const CreationForm& form(bool with_skin) const;
    // For a letter of CreationForm::arguments.
    std::string argument(char letter, const StatementNames& names) const;
    // What picks a random object's type; empty for any other.
    ScriptLines draw(const StatementNames& names) const;
    std::string guard(const StatementNames& names) const;
    // Empty where the field has its default, or does not apply. Orders are not known from the record.
    ScriptLines field(ScriptField which, const StatementNames& names) const;
    // Its own or its table's, without those that are empty.
    std::vector<ItemSet> drops() const;
    ScriptLines drop_function() const;
    // The middle of a waygate's region.
    std::optional<vec2> destination() const;

private:
    std::string choice(FourCC type) const;
    ScriptLines distribution(std::span<const Chance> chances, std::string_view variable) const;
    ScriptLines unit_field(ScriptField which, const StatementNames& names) const;
    ScriptLines waygate(const StatementNames& names) const;

    const Document& map_;
    const ScriptStyle& style_;
    const Placement& record_;
    std::span<const Region> regions_;
    ObjectTraits traits_;
};

// One of the functions in which the World Editor creates the placed objects.
bool is_generated_creator(const ScriptFunction& function);
// Player(3), or Player(PLAYER_NEUTRAL_PASSIVE), for a number as player_number() gives it.
std::string player_expression(int player);

} // namespace farsight
