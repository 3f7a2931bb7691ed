#pragma once

#include <functional>
#include <span>

#include "audit/fixes.h"

namespace farsight::ui {

class Workspace;

// Lets the user choose among the findings that removing would mend. Doubtful ones start unticked.
void show_fix_dialog(Workspace& workspace, std::span<const Finding> findings,
                     std::function<void(std::span<const Fix>)> apply);

} // namespace farsight::ui
