#pragma once

#include <string>

namespace farsight {

class MemorySource;

inline constexpr int stress_model_count = 3000;
// Models whose number is a multiple of this are transparent orbs. The rest are trees, rocks and towers.
inline constexpr int stress_orb_stride = 8;

std::string stress_model_path(int number);

// Adds every model of demo:stress, and their textures.
void add_stress_art(MemorySource& files);

} // namespace farsight
