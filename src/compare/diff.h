#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compare/records.h"

namespace farsight {

// One entry of a list of differences: an object, a record, a file, or the corners of one place.
struct Difference {
    enum class Verb { added, removed, moved, changed };
    struct Field {
        std::string name;
        std::optional<std::string> before; // empty where it was absent
        std::optional<std::string> after;
    };

    Section section = Section::terrain;
    Verb verb = Verb::changed;
    std::string subject;
    std::vector<Field> fields; // unless it was added or removed whole
    std::optional<vec2> place;
    std::optional<vec2> old_place; // of an object that has moved

    std::vector<ivec2> corners; // as in WorldCorners
    PlacementId old_object = 0;
    PlacementId new_object = 0;
    std::string key; // of a record, or a file's folded name

    // Such as "facing 315.0 to 228.0, acquisition -1 to -2".
    std::string details() const;
};

std::string_view name_of(Difference::Verb verb);

// By meaning, in the order of the sections. Throws InputError unless both are maps with common ground.
std::vector<Difference> diff_maps(const Document& old_map, const Document& new_map);

// Makes the session's map as `old_map` is in these differences, which must come from a diff with it as it is now.
void take_back(EditSession& session, const Document& old_map, std::span<const Difference> differences);

// A text on one line, cut to what a list has room for.
std::string excerpt(std::string_view text);

} // namespace farsight
