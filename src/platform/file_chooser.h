#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace farsight {

struct FileQuestion {
    enum class Kind { open, save, folder };

    Kind kind = Kind::open;
    std::string title;
    std::vector<std::string> extensions; // lower case, with the dot; empty shows every file
    std::filesystem::path folder;        // to start in
    std::filesystem::path name;          // that a save proposes
};

// The desktop's own file dialog; on Linux through zenity or kdialog. Destroying this closes it.
class FileChooser {
public:
    enum class State { open, chosen, cancelled, unavailable };

    explicit FileChooser(const FileQuestion& question);
    ~FileChooser();

    // Does not wait.
    State state();
    // Once chosen. If it is a file to save that exists, the user has agreed to replace it.
    const std::filesystem::path& path() const { return path_; }

private:
    struct Dialog;
    std::shared_ptr<Dialog> dialog_;
    std::filesystem::path path_;
};

} // namespace farsight
