#pragma once

#include <string>
#include <vector>

#include "core/bytes.h"

namespace farsight {

struct FileAlias {
    std::string from;
    std::string to;
};

// FileAliases.json: where Reforged moved files that older maps still name. Entries that lack a name are
// passed over. Throws InputError.
std::vector<FileAlias> read_file_aliases(ByteView bytes);

} // namespace farsight
