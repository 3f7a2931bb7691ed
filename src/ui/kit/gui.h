#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "ui/kit/fonts.h"
#include "ui/kit/input.h"
#include "ui/kit/probe.h"

namespace farsight::ui {

struct Clipboard {
    std::function<const char*()> read = [] { return ""; };
    std::function<void(const char*)> write = [](const char*) {};
};

// Owns ImGui's context and OpenGL back end. It knows no windowing system: input arrives as plain events, and all
// lengths are framebuffer pixels.
class Gui {
public:
    Gui();
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    // The owner of ImGui's current context.
    static Gui& current();

    void begin_frame(ivec2 size, float scale, float seconds_passed);
    // Returns true if the frame looks different from the one before.
    bool end_frame();
    // Into the bound framebuffer.
    void draw();

    // Takes every panel and list back to its top.
    static void forget_scrolling();
    static void leave_text_field();

    // A texture that this frame draws must outlive the panel that drew it.
    void keep_for_frame(std::shared_ptr<const void> texture) { kept_.push_back(std::move(texture)); }

    float scale() const { return scale_; }
    int frames_since_input() const { return frames_since_input_; }
    // Long enough for a tooltip.
    bool pointer_rests() const { return seconds_since_input_ > 0.35f; }

    Input input;
    Fonts fonts;
    Clipboard clipboard;
    std::optional<Probe> probe; // filled each frame if set

private:
    std::vector<std::shared_ptr<const void>> kept_;
    float scale_ = 0;
    int frames_since_input_ = 0;
    float seconds_since_input_ = 0;
    u64 fingerprint_ = 0;
};

} // namespace farsight::ui
