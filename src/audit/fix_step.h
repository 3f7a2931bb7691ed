#pragma once

#include "edit/script.h"

namespace farsight {

// For run_script(): "remove_faults", which removes what the lag finder finds.
std::span<const ScriptOperation> audit_steps();

} // namespace farsight
