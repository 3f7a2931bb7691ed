#pragma once

#include <vector>

#include "storage/folder_stamps.h"
#include "ui/kit/job.h"

namespace farsight {
class Source;
}

namespace farsight::ui {

class OpenDocument;

// Reloads the models and textures of a folder map when another program changes them.
class ArtWatch {
public:
    explicit ArtWatch(const std::filesystem::path& map) : stamps_(stamps_below(map)) {}

    void update(OpenDocument& open);

private:
    struct Look {
        FolderStamps stamps;
        std::shared_ptr<const Source> compared_with;
        std::shared_ptr<const Source> stored; // null unless art, and nothing but art, has changed
        std::vector<std::string> changed;
        u64 disk_stamp = 0;
    };

    FolderStamps stamps_;
    Job<Look> job_;
    double next_look_ = 0;
};

} // namespace farsight::ui
