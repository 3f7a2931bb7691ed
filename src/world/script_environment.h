#pragma once

#include "world/map_environment.h"

namespace farsight {

// From the calls with literal arguments that are certain to run as the map starts: in `main`, the functions that it
// calls and the triggers that it runs. Empty if the map has no script that can be read.
MapEnvironment environment_in_script(const Document& document);

} // namespace farsight
