#pragma once

#include <string_view>

namespace farsight {

// Whether Windows allows `name` for one file or folder. Maps travel, so every system needs to know.
bool windows_allows_name(std::string_view name);

} // namespace farsight
