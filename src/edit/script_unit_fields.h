#pragma once

#include "core/json_fields.h"
#include "world/document.h"

namespace farsight {

// The fields of a step that depend on the object's type: drops, acquisition, inventory, and those of heroes, waygates
// and random objects. One that does not apply is not asked for, so the step refuses it unless another object takes it.
void read_typed_fields(JsonFields& fields, const Document& map, Placement& placement);

} // namespace farsight
