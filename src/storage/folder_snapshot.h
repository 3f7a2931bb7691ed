#pragma once

#include "storage/blob.h"
#include "storage/source.h"

namespace farsight {

// Every file below a folder, without .git, .svn and .hg. Files past the budget stay on the disk, where a read fails
// once they have changed. Files behind a link to a folder open by name, but are neither listed nor copied.
std::shared_ptr<Source> snapshot_folder(const std::filesystem::path& path, const CopyBudget& budget = {},
                                        std::shared_ptr<const Source> campaign = nullptr);

// For a look that is over before the files can change.
inline constexpr CopyBudget no_copies{0, 0};

} // namespace farsight
