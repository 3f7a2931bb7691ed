#pragma once

#include <string>
#include <vector>

#include "ui/kit/tone.h"

namespace farsight::ui {

struct Area;

// Passing messages over the view. Their time runs only while they are drawn.
class Notices {
public:
    void add(std::string message, Tone tone);
    void draw(const Area& view, float seconds_passed);
    const std::string& latest() const { return latest_; }

private:
    struct Notice {
        std::string text;
        Tone tone = Tone::normal;
        double seconds_left = 0;
    };

    std::vector<Notice> notices_;
    std::string latest_;
};

} // namespace farsight::ui
