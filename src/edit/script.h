#pragma once

#include <filesystem>

#include "edit/session.h"

namespace farsight {

inline constexpr int script_version = 1;

class JsonFields;
struct ScriptRun;

struct ScriptOperation {
    const char* name;
    void (*run)(ScriptRun&, JsonFields&);
    bool is_edit = true; // an edit is a step for `undo` even if it changed nothing
};

// Runs an edit script, one undo step per edit; docs/editing.md gives the format. Files that it names are looked for
// in `folder`. Throws InputError naming the step that failed, and leaves the steps before it done.
// `further` are the steps of higher layers.
void run_script(EditSession& session, ByteView json, const std::filesystem::path& folder,
                std::span<const ScriptOperation> further = {});

} // namespace farsight
