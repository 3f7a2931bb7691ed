#pragma once

#include "gl/device.h"
#include "render/stats.h"
#include "render/view_memory.h"
#include "scene/camera.h"
#include "scene/view_options.h"
#include "scene/viewpoint.h"

namespace farsight {

class Scene;
struct Overlays;

// What each pass receives. The target is bound, and shaders/frame.glsl's block is at uniform binding 0.
// Uniform binding 1 and texture unit 31 belong to the shadow map, and 4 and 29 to the shadow mask; a pass binds
// whatever else it needs each time.
struct Frame {
    gl::Device& device;
    const Scene& scene;
    const ViewOptions& options;
    const Overlays& overlays;
    View view; // on wrapping ground, from within the first period
    Atmosphere atmosphere;
    std::vector<vec2> repeats; // see visible_repeats()
    GLuint framebuffer = 0;
    GLuint depth = 0; // a multisample texture, even at one sample; readable while depth writes are off
    int samples = 1;
    bool complete = false; // finish work that is otherwise spread over frames
    FrameStats& stats;
    ViewMemory& memory; // for the OpenGL thread only
};

// Fills and binds the block of shaders/frame.glsl. A pass that draws from another view calls it before and after.
void bind_frame_block(const Frame& frame, const View& view);

} // namespace farsight
