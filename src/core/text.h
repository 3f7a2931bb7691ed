#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace farsight {

// ASCII only: the game folds no other letters.
std::string lower(std::string_view text);
// The form in which file names are compared: lower case, forward slashes.
std::string fold_name(std::string_view name);
std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// "a, b, c and 4 more".
std::string some_of(const std::vector<std::string>& names, std::size_t most = 20);

// Parts of a name that uses either slash.
std::string_view file_name_of(std::string_view name);
std::string_view without_extension(std::string_view name);
// Lower case, with its dot; empty if there is none.
std::string extension_of(std::string_view name);

} // namespace farsight
