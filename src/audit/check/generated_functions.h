#pragma once

#include <set>
#include <string_view>

#include "formats/map_script.h"

namespace farsight {

// The World Editor's set-up functions that cannot run, since only others like them name them, if anything does.
std::set<const ScriptFunction*> idle_setup_functions(const MapScript& script);

} // namespace farsight
