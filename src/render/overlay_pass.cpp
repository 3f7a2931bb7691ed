#include "render/overlay_pass.h"

#include <algorithm>

#include "scene/scene.h"
#include "world/document.h"

namespace farsight {
namespace {

gl::State overlay_state(bool depth_test) {
    return {.blend = gl::Blend::premultiplied, .cull = false, .depth_test = depth_test, .depth_write = false};
}

void project(const Frame& frame, std::string_view kind, vec2 origin, vec2 size) {
    frame.device.use(frame.device.program("screen.vert", "ground_overlay.frag", {kind}), overlay_state(false));
    glUniform4f(0, origin.x, origin.y, size.x, size.y);
    glBindTextureUnit(0, frame.depth);
    frame.device.draw_arrays(GL_TRIANGLES, 0, 3);
}

void draw_line_list(const Frame& frame, const std::vector<Line>& lines, bool depth_test) {
    if (lines.empty()) return;
    frame.device.use(frame.device.program("line.vert", "line.frag"), overlay_state(depth_test));
    frame.device.stream(lines).bind(GL_SHADER_STORAGE_BUFFER, 0);
    frame.device.draw_arrays(GL_TRIANGLES, 0, static_cast<u32>(6 * lines.size()));
}

} // namespace

void OverlayPass::draw_on_ground(const Frame& frame) {
    const Overlays& overlays = frame.overlays;
    std::erase_if(textures_, [&](const auto& held) {
        return std::ranges::find(overlays.ground, held.first, &GroundOverlay::image) == overlays.ground.end();
    });
    if (overlays.ground.empty() && overlays.grid_spacing <= 0) return;
    glTextureBarrier();

    for (const GroundOverlay& overlay : overlays.ground) {
        if (!overlay.image || overlay.image->empty()) continue;
        gl::Texture& texture = textures_[overlay.image];
        if (!texture) {
            const ivec2 size(overlay.image->width, overlay.image->height);
            texture = gl::make_texture({.size = size, .smooth = overlay.smooth});
            frame.device.upload(texture, 0, -1, {{0, 0}, size}, GL_RGBA, GL_UNSIGNED_BYTE,
                                overlay.image->pixels.data());
        }
        glBindTextureUnit(1, texture.id());
        project(frame, "IMAGE", overlay.min, overlay.max - overlay.min);
    }
    if (overlays.grid_spacing > 0)
        project(frame, "GRID", frame.scene.document().ground.origin, vec2(overlays.grid_spacing));
    glBindTextureUnit(0, 0);
}

void OverlayPass::draw_lines(const Frame& frame) {
    draw_line_list(frame, frame.overlays.lines, true);
    draw_line_list(frame, frame.overlays.lines_on_top, false);
}

} // namespace farsight
