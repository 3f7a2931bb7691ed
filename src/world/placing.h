#pragma once

#include "core/bytes.h"

namespace farsight {

struct Appearance;
struct Document;
struct Placement;

// What decides the sequence that an object shows.
enum class Stance : u8 { standing, swimming, dead };

Stance stance_of(const Document& document, const Placement& placement, const Appearance& appearance);

} // namespace farsight
