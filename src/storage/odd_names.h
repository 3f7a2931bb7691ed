#pragma once

#include <optional>
#include <string>
#include <string_view>

// An archive takes any name, such as C:\me\a.blp, and models do name their textures so. A map's folder keeps such a
// file as "(odd names)/C%3A%5Cme%5Ca.blp".
namespace farsight {

// Whether it can be its own path below a folder: it has no drive, and no part that is empty, "." or "..".
bool is_plain_name(std::string_view name);

// Every system allows it, unless it is too long.
std::string path_of_odd_name(std::string_view name);
// Nothing for any other path.
std::optional<std::string> odd_name_at(std::string_view path);

} // namespace farsight
