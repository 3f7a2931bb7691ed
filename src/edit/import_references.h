#pragma once

#include <string>

#include "edit/session.h"

namespace farsight {

// Points object data, the loading screen and the textures of imported models at an import's new name.
void follow_renamed_import(EditSession& session, const std::string& from, const std::string& to);

} // namespace farsight
