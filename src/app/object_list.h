#pragma once

#include "core/json.h"

namespace farsight {

struct Document;

// Every placed object, for `info --objects`.
Json objects_json(const Document& document);
// The same for people, one to a line.
void print_objects(const Document& document);

} // namespace farsight
