#pragma once

#include <string>
#include <vector>

#include "core/geometry.h"
#include "ui/kit/tone.h"

namespace farsight {
struct View;
}

namespace farsight::ui {

// Flat marks over the view. Unlike overlays they cost no new picture, and are left out of screenshots.
struct Marks {
    static constexpr float knob_radius = 7; // at 100% scale

    // These three are in pixels of the view.
    struct Path {
        std::vector<vec2> pixels;
        bool closed = false;
    };
    struct Frame {
        vec2 from{0};
        vec2 to{0};
    };
    struct Knob {
        vec2 pixel{0};
        bool round = true;
        bool lit = false;
        std::string name; // for window tests
    };
    // At a point of the world. One that would cover an earlier one is left out.
    struct Label {
        vec3 point{0};
        std::string text;
        Tone tone = Tone::normal;
    };

    std::vector<Path> paths;
    std::vector<Frame> frames;
    std::vector<Knob> knobs;
    std::vector<Label> labels;
    std::string hint; // beside the pointer, such as why a tool would do nothing here
};

// Over the view, whose top left is at `corner`, and under the panels.
void draw_marks(const Marks& marks, const View& view, vec2 corner, vec2 pointer);

} // namespace farsight::ui
