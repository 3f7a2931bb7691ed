#pragma once

#include "world/object_schema.h"

namespace farsight {

// The fields that can be edited without the game's metadata, besides those that a map already stores.
std::vector<FieldInfo> usual_fields(ObjectFile kind);

} // namespace farsight
