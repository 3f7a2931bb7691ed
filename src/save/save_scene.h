#pragma once

#include "storage/safe_write.h"
#include "world/document.h"

namespace farsight {

// Writes the scene file and, beside it, NAME_height.png and NAME_colour.png where heights or colours changed. Saved to
// another folder, it takes its pictures, models and textures along. Use save_document().
void save_scene(Document& scene, const std::filesystem::path& target, Warnings& warnings, const SaveObserver& observer);

} // namespace farsight
