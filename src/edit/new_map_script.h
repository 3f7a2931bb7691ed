#pragma once

#include "core/geometry.h"

namespace farsight {

class MemorySource;
struct MapInfo;

// The name of a tileset's sounds, without "Day" or "Night".
const char* usual_ambience(char tileset);

// A new map's script, in the World Editor's form, and the trigger files from which that editor would write the same.
// `low` and `high` are the corners of the playable area.
void add_script_and_triggers(MemorySource& files, const MapInfo& info, vec2 low, vec2 high);

} // namespace farsight
