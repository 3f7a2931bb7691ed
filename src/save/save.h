#pragma once

#include <filesystem>
#include <memory>

#include "storage/safe_write.h"
#include "storage/source.h"
#include "world/document.h"
#include "world/map_files.h"

namespace farsight {

struct SaveOptions {
    // Where another program has changed the document's own file, whether to refuse rather than warn.
    bool refuse_if_changed = false;
    Backup backup = Backup::keep;
    SaveObserver observer;
    // The document will be dropped, so the saved map is not read back into it.
    bool last_use = false;
};

// Saves a map to an archive (`target` ends in .w3x or .w3m and is not a folder) or a folder, or a scene to a .json
// file, and makes `target` the document's path. Throws InputError naming `target`, which is then as it was.
void save_document(Document& document, const std::filesystem::path& target, Warnings& warnings,
                   const SaveOptions& options = {});
// For a save that was made from a copy of `document`, which has not been edited since: brings it up to date.
void adopt_save(Document& document, const Document& saved);
// For a throwaway, such as a map to test: no backup is kept.
void save_copy(const Document& document, const std::filesystem::path& target, Warnings& warnings);

// Why save_document() will refuse to make an archive of it.
std::optional<std::string> obstacle_to_saving(const Document& document);
// Whether save_document() can write to the document's own path.
bool saves_in_place(const Document& document);
// Whether another program has changed it since it was opened or saved.
bool changed_on_disk(const Document& document);

} // namespace farsight
