#pragma once

#include <string>
#include <vector>

#include "world/document.h"

namespace farsight {

// `theirs`, with a free number for each new object, type, string, region or camera whose number ours also gave out,
// and with what refers to them following. What cannot be renumbered safely stays, and so becomes a conflict.
// Adds a line to `notes` for each type that it renumbers.
Document kept_apart(const Document& base, const Document& ours, const Document& theirs,
                    std::vector<std::string>& notes);

} // namespace farsight
