#pragma once

#include <string>

namespace farsight {

class MemorySource;

inline constexpr int army_soldier_kinds = 4;
inline constexpr int army_tree_kinds = 2;

std::string army_soldier_path(int kind);
std::string army_tree_path(int kind);

// HD models with the weight of the game's own: soldiers of 10,000 to 30,000 triangles on about 100 bones, whose layers
// are two-sided and alpha-tested over an atlas with many seams, and trees of alpha-tested leaves.
void add_army_art(MemorySource& files);

} // namespace farsight
