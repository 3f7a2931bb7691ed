#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compare/records.h"

namespace farsight {

enum class MergeSide { ours, theirs };
inline constexpr std::array<std::string_view, 2> merge_side_names{"ours", "theirs"};

// Something that both sides changed, differently. Until it is settled, the merged map has ours.
struct Conflict {
    Section section = Section::terrain;
    std::string key; // the same in every merge of the same three maps
    std::string subject;
    std::string field; // empty where the subject as a whole is at stake
    std::string ours;
    std::string theirs;
    std::optional<vec2> place;
    std::vector<ivec2> corners; // as in WorldCorners
    std::optional<MergeSide> settled;
};

struct Choices {
    std::optional<MergeSide> prefer;
    std::map<std::string, MergeSide> by_key; // outranks it
};

struct MergeReport {
    std::vector<Conflict> conflicts;
    std::vector<std::string> notes; // what was adjusted so that both sides fit

    std::size_t unsettled() const;
};

// Brings into the session's map, which is ours, what `theirs` changed since `base`. Call it inside a step. Saving then
// derives the script's generated parts, pathing and minimap icons. Throws InputError if the three are not versions of
// one map.
MergeReport merge_maps(EditSession& session, const Document& base, const Document& theirs, const Choices& choices);

} // namespace farsight
