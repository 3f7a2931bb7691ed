#pragma once

#include "world/script_link.h"

namespace farsight {

// Enough of the map for traits_of() to answer as it did when the script was written. Empty while the object data that
// has a part in that is as it was.
std::optional<Document> with_former_types(const Document& map, const ScriptLink& link);

} // namespace farsight
