#pragma once

#include <filesystem>
#include <vector>

#include "formats/image.h"

namespace farsight {

// Whether it is an .r16 or a .raw, which does not say its size.
bool is_raw_heightmap(const std::filesystem::path& path);

// A PNG, or a raw file of width and height `raw_size`, which is empty for a square. Throws InputError without the name.
GreyImage read_heightmap(const std::filesystem::path& path, const std::vector<float>& raw_size = {});

} // namespace farsight
