#pragma once

#include "save/map_draft.h"
#include "storage/safe_write.h"

namespace farsight {

// `write` is for `target`, or for the campaign that `target` leads into. Use save_document().
void save_archive(const Document& map, const MapDraft& draft, const std::filesystem::path& target, SafeWrite& write,
                  Warnings& warnings);

} // namespace farsight
