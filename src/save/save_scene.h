#pragma once

#include "storage/safe_write.h"
#include "world/document.h"

namespace farsight {

// Writes the scene file and, beside it, pictures for heights or colours that changed. Saved to another folder, it takes
// its pictures, models and textures along. Use save_document().
void save_scene(Document& scene, const std::filesystem::path& target, SafeWrite& write, Warnings& warnings);

// The pictures that the scene file at `target` names, other than `written`. A backup needs them to open as it was.
std::vector<std::string> pictures_to_keep(const std::filesystem::path& target, const std::vector<std::string>& written);

} // namespace farsight
