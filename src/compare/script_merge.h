#pragma once

#include "compare/hand_edits.h"
#include "compare/text_merge.h"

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
// The result has the generated parts of ours.
ScriptMerge merge_script(std::string_view name, std::string_view base, std::string_view ours, std::string_view theirs,
                         HandEdits their_edits, bool prefer_theirs);

} // namespace farsight
