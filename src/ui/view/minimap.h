#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "ui/kit/layout.h"

namespace farsight::ui {

class Workspace;

// A view from above, with the camera's outline on it. It is drawn again once edits pause.
class Minimap {
public:
    void draw(Workspace& workspace, const Area& area);

private:
    void refresh(Workspace& workspace);

    Picture picture_;
    Picture overlay_;
    std::shared_ptr<const Image> overlay_image_;
    std::vector<std::pair<vec2, int>> starts_; // with their team
    std::optional<u64> drawn_revision_;
    u64 seen_revision_ = 0;
    double last_change_ = 0;
};

} // namespace farsight::ui
