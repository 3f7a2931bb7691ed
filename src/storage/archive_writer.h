#pragma once

#include <string>
#include <vector>

#include "storage/source.h"

namespace farsight {

// The block that goes before a map's archive. Games older than 1.31 list no map without it.
Bytes make_map_header(std::string_view name, u32 flags, int players);

// A fresh MPQ archive, behind `header`, of the named files and a (listfile), which has been read back and compared.
// If `files` came from an archive, each keeps its name's spelling and its language, and one that is unchanged is not
// packed again. Throws InputError.
Bytes pack_archive(ByteView header, const Source& files, const std::vector<std::string>& names);

} // namespace farsight
