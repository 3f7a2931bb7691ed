#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "platform/file_chooser.h"
#include "ui/kit/dialog.h"

namespace farsight::ui {

struct FileRequest {
    // `open` also takes a folder that holds a map. `save` asks before it gives a path that exists.
    using Kind = FileQuestion::Kind;

    Kind kind = Kind::open;
    std::string title;
    std::vector<std::string> extensions; // lower case, with the dot; empty shows every file
    std::filesystem::path start;         // a folder, or a suggested file; empty for the last folder used
    std::function<void(const std::filesystem::path&)> chosen; // whatever it throws is shown to the user
};

// `last_folder` follows the user, and must outlive the dialog.
Dialog file_dialog(FileRequest request, std::filesystem::path& last_folder);
// The desktop's dialog, or where there is none, ours.
Dialog system_file_dialog(FileRequest request, std::filesystem::path& last_folder, DialogStack& dialogs);

// Where either dialog starts, and with what name.
FileQuestion question_of(const FileRequest& request, const std::filesystem::path& last_folder);
// A name to save under gets the request's first extension, unless it has one of them.
std::filesystem::path with_extension(const FileRequest& request, std::filesystem::path path);

} // namespace farsight::ui
