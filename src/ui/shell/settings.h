#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/art_mode.h"
#include "core/geometry.h"

namespace farsight::ui {

// What the window remembers between runs.
struct Settings {
    static constexpr std::size_t most_recent = 10;

    std::optional<std::filesystem::path> game;
    std::vector<std::string> recent; // newest first
    std::optional<int> texture_budget_mb;

    ivec2 window_size{1440, 900};
    float scale = 0; // of the interface; 0 follows the monitor
    float left_width = 264;
    float right_width = 320;
    bool animate = true;
    bool anti_aliasing = true;

    ArtMode art = ArtMode::hd;
    bool enhanced_shadows = true;
    bool shadow_map = false;
    bool system_file_dialog = true;

    void add_recent(const std::string& path);
    bool operator==(const Settings&) const = default;
};

} // namespace farsight::ui
