#pragma once

#include <string>

namespace farsight::gl {

using Function = void (*)();

// Loads OpenGL for the current context. Throws std::runtime_error, in plain words, unless the driver offers 4.6, or
// 4.5 with the extensions we need.
void load_functions(Function (*find)(const char*));

std::string version_text();
std::string renderer_text();

// Throws if OpenGL has reported an error since the last check: InputError for a lack of memory.
void check_errors();

// A context with no window or display, through EGL's device platform; on Windows, that of a hidden window. It is
// current on the thread that made it.
class HeadlessContext {
public:
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    bool open(void* device);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace farsight::gl
