#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/error.h"
#include "ui/shell/settings.h"

namespace farsight {

inline constexpr int settings_version = 1;

// Empty for a user with no home.
std::filesystem::path settings_path();

// Throws InputError for text that is not a settings file of our version. A bad value is a warning and keeps its
// default.
ui::Settings parse_settings(std::string_view text, Warnings& warnings);
std::string settings_text(const ui::Settings& settings);

// Defaults if there is no file. Nothing, and a warning, if there is one that cannot be used; leave that one alone.
std::optional<ui::Settings> load_settings(const std::filesystem::path& path, Warnings& warnings);
void save_settings(const std::filesystem::path& path, const ui::Settings& settings);

} // namespace farsight
