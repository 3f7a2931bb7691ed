#pragma once

#include <optional>

#include "ui/kit/input.h"

namespace farsight::ui {

class Workspace;
struct Area;

// Turns a frame's input into the view's pointer, camera and projection.
class Steering {
public:
    void update(Workspace& workspace, const Area& area, float seconds);
    bool camera_moving() const { return by_keys_ || pending_zoom_ != 0; }
    // The right button was let go in the view without a drag.
    bool right_clicked() const { return right_clicked_; }

private:
    void steer_by_mouse(Workspace& workspace, float seconds);
    void steer_by_keys(Workspace& workspace, float seconds);

    std::optional<Button> dragging_;
    float dragged_pixels_ = 0;
    bool right_clicked_ = false;
    float pending_zoom_ = 0; // wheel notches not yet applied
    bool by_keys_ = false;
    float grabbed_height_ = 0;
};

} // namespace farsight::ui
