#pragma once

#include <map>
#include <string>

#include "core/geometry.h"

namespace farsight::ui {

// What one frame showed, by name, so that tests can use the real window without knowing its layout.
struct Probe {
    struct Widget {
        Rect area;      // if it is scrolled out of sight, that of its panel
        int scroll = 0; // 1 if it lies below what shows, -1 if above
    };

    std::map<std::string, Widget, std::less<>> widgets;
    std::map<std::string, std::string, std::less<>> values;

    // One line each, separated by tabs: "widget NAME X0 Y0 X1 Y1 SCROLL" and "value NAME TEXT".
    std::string text() const;
    static Probe parse(std::string_view text);
};

} // namespace farsight::ui
