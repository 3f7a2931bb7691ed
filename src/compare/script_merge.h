#pragma once

#include <array>

#include "compare/text_merge.h"
#include "world/document.h"

// The map's script. What the editor generates for objects, regions and cameras is derived again when the merged map
// is saved, so only the rest merges as text.
namespace farsight {

bool is_script_file(std::string_view folded_name);

// Without the line in which the editor notes when it saved.
std::string without_date(std::string_view script);

struct ScriptMerge : TextMerge {
    // Lines of the generated parts that theirs wrote or removed by hand, which deriving cannot bring over.
    std::string left_out;
};
// What each version calls one of the base's regions or cameras; empty where it is gone.
struct PlaceVariable {
    std::string base;
    std::string ours;
    std::string theirs;
};
// `texts` are those of the base, ours and theirs. The result has the generated parts of ours.
ScriptMerge merge_script(std::string_view name, const std::array<std::string_view, 3>& texts, const Document& base,
                         const Document& theirs, std::span<const PlaceVariable> variables, bool prefer_theirs);

} // namespace farsight
