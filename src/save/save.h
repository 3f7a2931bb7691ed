#pragma once

#include <filesystem>
#include <memory>

#include "storage/safe_write.h"
#include "storage/source.h"
#include "world/document.h"
#include "world/map_files.h"

namespace farsight {

// Saves a map to an archive (`target` ends in .w3x or .w3m and is not a folder) or a folder, or a scene to a .json
// file, and makes `target` the document's path. Throws InputError naming `target`, which is then as it was.
void save_document(Document& document, const std::filesystem::path& target, Warnings& warnings,
                   const SaveObserver& observer = {});

// Why save_document() will refuse, whatever the target.
std::optional<std::string> obstacle_to_saving(const Document& document);
// Whether save_document() can write to the document's own path.
bool saves_in_place(const Document& document);
// Whether another program has changed it since it was opened or saved.
bool changed_on_disk(const Document& document);

} // namespace farsight
