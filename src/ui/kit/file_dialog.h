#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "ui/kit/dialog.h"

namespace farsight::ui {

struct FileRequest {
    // `open` also takes a folder that holds a map. `save` asks before it gives a path that exists.
    enum class Kind { open, save, folder };

    Kind kind = Kind::open;
    std::string title;
    std::vector<std::string> extensions; // lower case, with the dot; empty shows every file
    std::filesystem::path start;         // a folder, or a suggested file; empty for the last folder used
    std::function<void(const std::filesystem::path&)> chosen; // whatever it throws is shown to the user
};

// `last_folder` follows the user, and must outlive the dialog.
Dialog file_dialog(FileRequest request, std::filesystem::path& last_folder);

} // namespace farsight::ui
