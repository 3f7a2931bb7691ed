#pragma once

#include "world/document.h"

namespace farsight {

// Names each import that was removed or renamed while object data, a model, the loading screen or the script still asks
// for it. This reads every model, so it is done once a save and not at each edit.
void warn_of_lost_imports(const Document& map, Warnings& warnings);

} // namespace farsight
