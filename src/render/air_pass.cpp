#include "render/air_pass.h"

#include "render/terrain_textures.h"
#include "scene/environment.h"
#include "scene/scene.h"
#include "scene/shore_waves.h"
#include "world/document.h"

namespace farsight {

void AirPass::draw(const Frame& frame, std::span<const BlendedVertex> triangles, bool is_sky) {
    if (triangles.empty()) return;
    const ImageStack& stack = frame.scene.environment().pictures().stack();
    if (!pictures_ || picture_count_ != stack.layers.size()) {
        pictures_ = repeating_array(frame.device, stack.layers.empty() ? ImageStack() : stack);
        picture_count_ = stack.layers.size();
    }
    glBindTextureUnit(0, pictures_.id());
    frame.device.stream(triangles).bind(GL_SHADER_STORAGE_BUFFER, 0);
    frame.device.use(frame.device.program("blended.vert", "blended.frag"),
                     {.blend = gl::Blend::dual_source, .cull = false, .depth_write = false});
    glUniform1i(0, is_sky ? 1 : 0);
    frame.device.draw_arrays(GL_TRIANGLES, 0, static_cast<u32>(triangles.size()));
}

void AirPass::draw_sky(const Frame& frame) {
    const Atmosphere& air = frame.atmosphere;
    frame.device.use(frame.device.program("screen.vert", "sky.frag"), {.depth_write = false});
    const vec4 backdrop = air.backdrop ? vec4(*air.backdrop, 1) : vec4(0);
    glUniform4fv(0, 1, &backdrop.x);
    glUniform1f(1, air.clouds);
    frame.device.draw_arrays(GL_TRIANGLES, 0, 3);
    if (!air.sky_model) return;

    const BlendedModel& model = *frame.scene.environment().sky_model();
    AnimationTime time = time_of_day(model.source(), frame.options.hour);
    time.global = static_cast<float>(frame.options.time_ms);
    draw(frame, model.triangles(time, mat3(1), frame.view, nullptr), true);
}

void AirPass::draw_waves_and_weather(const Frame& frame) {
    const Atmosphere& air = frame.atmosphere;
    const ViewOptions& options = frame.options;
    if (!air.game_light || air.closeness <= 0) return;
    std::vector<BlendedVertex> triangles;
    if (!options.hide.water) add_shore_waves(frame.scene, frame.view, air, options.time_ms, triangles);
    if (!options.hide.weather) {
        add_weather(frame.scene.environment().weather(), frame.scene.document().ground, frame.view, options.time_ms,
                    air.closeness, triangles);
    }
    draw(frame, triangles, false);
}

} // namespace farsight
