#pragma once

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "ui/kit/gui.h"

struct GLFWcursor;
struct GLFWwindow;

namespace farsight {

// The system's window and its OpenGL context: the only code that knows GLFW. Sizes are framebuffer pixels.
class Window {
public:
    // `size` is at 100% scale. Throws, in plain words, if there is no display or the GPU is too old.
    explicit Window(ivec2 size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    // Passes events to `input`, waiting up to `seconds` for some.
    void take_events(ui::Input& input, double seconds);
    ui::Clipboard clipboard() const;
    // Each of these is reported once.
    std::vector<std::string> take_dropped() { return std::exchange(dropped_, {}); }
    bool take_damage() { return std::exchange(damaged_, false); }
    bool take_close_request();

    ivec2 size() const;
    // To restore it by; nothing while it is maximised or minimised.
    std::optional<ivec2> normal_size() const;
    float scale() const;
    bool minimised() const;

    void set_title(const std::string& title);
    void set_cursor(ImGuiMouseCursor shape);
    void swap();

private:
    struct Library {
        Library();
        ~Library();
    };

    void listen();
    float pixels_per_unit() const;

    Library library_;
    GLFWwindow* handle_ = nullptr;
    float least_scale_ = 1;
    std::array<GLFWcursor*, ImGuiMouseCursor_COUNT> cursors_{};
    ImGuiMouseCursor cursor_ = ImGuiMouseCursor_Arrow;
    std::vector<ui::InputEvent> events_;
    std::vector<std::string> dropped_;
    std::string title_;
    bool damaged_ = true;
};

} // namespace farsight
