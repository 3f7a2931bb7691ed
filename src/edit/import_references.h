#pragma once

#include <string>
#include <vector>

#include "edit/session.h"

namespace farsight {

// Such as "doodad Hut (D000)".
std::vector<std::string> types_naming_file(const Document& map, const std::string& file);

// Points object data, the loading screen and the textures of imported models at an import's new name.
void follow_renamed_import(EditSession& session, const std::string& from, const std::string& to);

} // namespace farsight
