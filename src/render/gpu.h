#pragma once

#include "gl/device.h"

namespace farsight {

// What every scene and view of one OpenGL context share: compiled programs and streamed memory. It must outlive
// them, and its context must be current whenever they are used.
class Gpu {
public:
    // Tests pass lower limits than the driver's own.
    explicit Gpu(const gl::Limits& limits = gl::driver_limits()) : device_(limits) {}

    // Compiles the usual shaders now. Optional: it can fill the wait for a load.
    void warm_up();

    gl::Device& device() { return device_; }
    // Sent to the GPU since this was made.
    u64 bytes_uploaded() const { return device_.counters().bytes_uploaded; }

private:
    gl::Device device_;
};

} // namespace farsight
