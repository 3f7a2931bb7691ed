#pragma once

#include "render/frame.h"

namespace farsight {

// A scene's lamps on the GPU: the table that vertex shaders read, and the light that they cast on the ground.
// Neither takes a draw call.
class LampTextures {
public:
    // After the ground at these corners changed.
    void apply(Rect corners) { stale_corners_ = stale_corners_.joined(corners); }
    // Brings both up to date, and binds them. The terrain's textures must be bound.
    void prepare(const Frame& frame);

private:
    void upload_table(const Frame& frame, bool with_grid);
    void light_ground(const Frame& frame, Rect corners);

    gl::Texture table_, heights_, field_;
    Rect stale_corners_;
    u64 revision_ = 0;
};

} // namespace farsight
