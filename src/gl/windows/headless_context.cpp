#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdexcept>

#include "gl/context.h"

// On a laptop with two GPUs, the drivers give the faster one to a program that exports these.
extern "C" {
__attribute__((dllexport)) unsigned long NvOptimusEnablement = 1;
__attribute__((dllexport)) int AmdPowerXpressRequestHighPerformance = 1;
}

namespace farsight::gl {

HeadlessContext::HeadlessContext() {
    if (glfwInit() != GLFW_TRUE || !open(nullptr))
        throw std::runtime_error("no graphics driver offers OpenGL 4.5 or later. Install the one for your GPU.");
    load_functions(glfwGetProcAddress);
}

bool HeadlessContext::open(void* /*device*/) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    for (const int minor : {6, 5}) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        GLFWwindow* window = glfwCreateWindow(64, 64, "Farsight", nullptr, nullptr);
        if (!window) continue;
        display_ = window;
        glfwMakeContextCurrent(window);
        context_ = glfwGetCurrentContext();
        break;
    }
    return context_ != nullptr;
}

// GLFW stays initialised, for the other contexts of the process.
HeadlessContext::~HeadlessContext() {
    glfwDestroyWindow(static_cast<GLFWwindow*>(display_));
}

} // namespace farsight::gl
