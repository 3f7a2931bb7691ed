#pragma once

#include "storage/source.h"
#include "world/document.h"

namespace farsight {

class Warnings;

// Brings the minimap's icons and picture, and the baked shadows, up to date with the edits since `map.files`.
// `files` is the map as it will be saved so far. A file that no edit bears on is left out of `derived`.
void derive_minimap_and_shadows(const Document& map, const Source& files, MemorySource& derived, Warnings& warnings);

} // namespace farsight
