#pragma once

#include <set>
#include <string>

#include "world/document.h"

namespace farsight {

// Statements of a script, as they are spelt.
struct HandEdits {
    std::set<std::string> written;
    std::set<std::string> removed;
};

// How the statements that set up objects, regions, cameras and the lobby changed with no cause in the map's files.
HandEdits hand_edits_between(const Document& before, const Document& after);

} // namespace farsight
