#include "app/window.h"

#include <fmt/format.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "app/window_size.h"
#include "gl/context.h"

namespace farsight {
namespace {

using ui::InputEvent;
using ui::Key;

static_assert(static_cast<int>(Key::escape) == GLFW_KEY_ESCAPE && static_cast<int>(Key::end) == GLFW_KEY_END &&
              static_cast<int>(Key::f12) == GLFW_KEY_F12 && static_cast<int>(Key::menu) == GLFW_KEY_MENU);
static_assert(ui::shift == GLFW_MOD_SHIFT && ui::ctrl == GLFW_MOD_CONTROL && ui::alt == GLFW_MOD_ALT);
constexpr int modifier_bits = ui::shift | ui::ctrl | ui::alt;

std::string last_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

std::string_view typed_by(Key position) {
    const char* name = glfwGetKeyName(static_cast<int>(position), 0);
    return name ? name : "";
}

bool on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    // Before 3.4, GLFW is built for one window system.
    return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

// A Wayland window learns its own scale only once it is shown, which is too late for choosing its size.
Monitor primary_monitor() {
    Monitor found{.scales_windows = on_wayland()};
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (!monitor) return found;
    if (const GLFWvidmode* mode = glfwGetVideoMode(monitor)) found.pixels = {mode->width, mode->height};
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &found.room.x, &found.room.y);
    glfwGetMonitorContentScale(monitor, &found.scale, nullptr);
    found.scale = std::max(found.scale, 1.0f);
    return found;
}

// 0 for the arrow.
int standard_cursor(ImGuiMouseCursor shape) {
    if (shape == ImGuiMouseCursor_TextInput) return GLFW_IBEAM_CURSOR;
    if (shape == ImGuiMouseCursor_ResizeEW) return GLFW_HRESIZE_CURSOR;
    return shape == ImGuiMouseCursor_Hand ? GLFW_HAND_CURSOR : 0;
}

GLFWwindow* create_window(ivec2 size) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE); // as it moves from one to another
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "farsight");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "farsight");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "farsight");
#endif
    for (const int minor : {6, 5}) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        GLFWwindow* handle = glfwCreateWindow(size.x, size.y, "Farsight", nullptr, nullptr);
        if (!handle) continue;
        glfwSetWindowSize(handle, size.x, size.y); // which was scaled already
        return handle;
    }
    throw std::runtime_error(fmt::format(
        "Farsight needs OpenGL 4.5 or later, which this graphics driver does not offer ({})", last_error()));
}

} // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_TRUE) return;
    throw std::runtime_error(fmt::format(
        "there is no display to open a window on ({}). 'farsight render PATH -o OUT.png' needs none.", last_error()));
}

// This also destroys the window and the cursors.
Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(ivec2 size)
    : handle_(create_window(primary_monitor().window_size(size))), least_scale_(primary_monitor().least_scale()) {
    glfwMakeContextCurrent(handle_);
    gl::load_functions(glfwGetProcAddress);
    glfwSwapInterval(1);

    glfwSetWindowSizeLimits(handle_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
    listen();
    glfwShowWindow(handle_);
}

void Window::listen() {
    using Kind = InputEvent::Kind;
    static constexpr auto owner = [](GLFWwindow* handle) -> Window& {
        return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
    };
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner(handle).events_.push_back({.kind = Kind::move, .amount = vec2(x, y)});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int mods) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        owner(handle).events_.push_back({.kind = Kind::button,
                                         .button = static_cast<ui::Button>(button),
                                         .down = action == GLFW_PRESS,
                                         .modifiers = mods & modifier_bits});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner(handle).events_.push_back({.kind = Kind::wheel, .amount = vec2(x, y)});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int, int action, int mods) {
        if (key < 0 || key >= static_cast<int>(Key::count)) return;
        owner(handle).events_.push_back({.kind = Kind::key,
                                         .key = static_cast<Key>(key),
                                         .legend = ui::legend_of(static_cast<Key>(key), typed_by),
                                         .down = action != GLFW_RELEASE,
                                         .modifiers = mods & modifier_bits});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        owner(handle).events_.push_back({.kind = Kind::character, .character = character});
    });
    glfwSetWindowFocusCallback(handle_, [](GLFWwindow* handle, int focused) {
        if (focused == GLFW_FALSE) owner(handle).events_.push_back({.kind = Kind::focus_lost});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        owner(handle).dropped_.assign(paths, paths + count);
    });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { owner(handle).damaged_ = true; });
}

void Window::take_events(ui::Input& input, double seconds) {
    seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    const float pixels = events_.empty() ? 1 : pixels_per_unit();
    for (InputEvent& event : std::exchange(events_, {})) {
        if (event.kind == InputEvent::Kind::move) event.amount *= pixels;
        input.push(event);
    }
}

ui::Clipboard Window::clipboard() const {
    return {[handle = handle_] { return glfwGetClipboardString(handle); },
            [handle = handle_](const char* text) { glfwSetClipboardString(handle, text); }};
}

bool Window::take_close_request() {
    if (glfwWindowShouldClose(handle_) == GLFW_FALSE) return false;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    if (minimised()) glfwRestoreWindow(handle_); // there may be a question to ask
    return true;
}

ivec2 Window::size() const {
    ivec2 pixels(0);
    glfwGetFramebufferSize(handle_, &pixels.x, &pixels.y);
    return pixels;
}

std::optional<ivec2> Window::normal_size() const {
    if (minimised() || glfwGetWindowAttrib(handle_, GLFW_MAXIMIZED) == GLFW_TRUE) return {};
    return ivec2(glm::round(vec2(size()) / scale()));
}

float Window::pixels_per_unit() const {
    int width = 0;
    glfwGetWindowSize(handle_, &width, nullptr);
    return width > 0 ? static_cast<float>(size().x) / static_cast<float>(width) : 1;
}

float Window::scale() const {
    float asked = 1;
    glfwGetWindowContentScale(handle_, &asked, nullptr);
    return asked > 1 ? asked : least_scale_;
}

bool Window::minimised() const {
    return glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

void Window::set_cursor(ImGuiMouseCursor shape) {
    if (shape < 0 || std::exchange(cursor_, shape) == shape) return;
    // Made on first use: on Wayland, GLFW 3.3 crashes making one if there is no mouse.
    if (!cursors_[shape] && standard_cursor(shape) != 0)
        cursors_[shape] = glfwCreateStandardCursor(standard_cursor(shape));
    glfwSetCursor(handle_, cursors_[shape]);
}

void Window::swap() {
    glfwSwapBuffers(handle_);
}

} // namespace farsight
