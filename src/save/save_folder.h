#pragma once

#include "save/map_draft.h"
#include "storage/safe_write.h"

namespace farsight {

// Writes the files that differ, and removes only those that an edit removed. Of a damaged map it keeps what can be
// read, and names the rest. Use save_document().
void save_folder(const Document& map, const MapDraft& draft, const std::filesystem::path& target, SafeWrite& write,
                 Warnings& warnings);

// The same for all the files of a campaign's archive, into a new or empty folder. Throws InputError with the name.
void unpack_campaign(const std::filesystem::path& campaign, const std::filesystem::path& target, Warnings& warnings);

} // namespace farsight
