#pragma once

namespace farsight::ui {

class Workspace;

// The part of the View tab that chooses the light and the hour.
class LightSection {
public:
    void draw(Workspace& workspace);
    // Every frame. The day keeps pace with the animation, and stops when that does.
    void run_day(Workspace& workspace);

private:
    bool running_ = false;
    double last_time_ms_ = 0;
};

} // namespace farsight::ui
