#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <stdexcept>

#include "gl/context.h"

namespace farsight::gl {

HeadlessContext::HeadlessContext() {
    const auto list_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (list_devices != nullptr) list_devices(static_cast<EGLint>(devices.size()), devices.data(), &count);
    // Mesa lists its software device after the real ones.
    for (EGLint i = 0; i < count; ++i) {
        if (!open(devices[i])) continue;
        load_functions(eglGetProcAddress);
        return;
    }
    throw std::runtime_error(
        "no EGL device offers OpenGL 4.5 or later. Install a GPU driver, or Mesa (libegl-mesa0 and libgl1-mesa-dri).");
}

bool HeadlessContext::open(void* device) {
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (display_ == EGL_NO_DISPLAY || !eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    for (const EGLint minor : {6, 5}) {
        const std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                           4,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           minor,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
        if (context_ != EGL_NO_CONTEXT) return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    }
    return false;
}

// The display stays initialised: EGL shares it between all contexts of the process.
HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

} // namespace farsight::gl
