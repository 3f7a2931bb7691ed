#pragma once

#include "world/heightfield.h"

namespace farsight {

class Progress;
struct Document;

// demo:wrap: a square kilometre of lakes, woods and mountains, in metres, that repeats for ever.
Document open_wrap_demo(Progress& progress);

// Its ground alone.
Heightfield wrap_demo_ground();

} // namespace farsight
