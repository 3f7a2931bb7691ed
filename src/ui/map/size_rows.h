#pragma once

#include "edit/resize.h"
#include "ui/map/form.h"

namespace farsight::ui {

// The playable area, and resizing, with what it would cut off or make unplayable shown on the map first.
class SizeRows {
public:
    explicit SizeRows(Workspace& workspace) : workspace_(workspace), form_(workspace) {}

    void update(bool shown);
    void draw();

private:
    const ResizeEffect& effect();
    void show_on_map();
    void effect_rows();

    Workspace& workspace_;
    Form form_;
    OverlayForTab overlay_{"Map bounds"};
    Resize resize_;
    std::optional<ResizeEffect> effect_;
    u64 revision_ = 0;
};

} // namespace farsight::ui
