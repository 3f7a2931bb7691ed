#pragma once

#include <string>

#include "app/commands.h"

// The info command for a model or a texture.
namespace farsight {

// By its extension, but for a PNG that is too large to be anything but a heightmap. The content then decides which of
// the two it is.
bool is_model_or_texture(const std::string& path);

void print_model_or_texture_info(const InfoOptions& options);

} // namespace farsight
