#include "render/scene_passes.h"

#include "core/parallel.h"
#include "render/overlay_pass.h"
#include "render/overlays.h"
#include "render/pass_timer.h"
#include "render/shadow_map.h"
#include "render/target.h"

namespace farsight {

void ScenePasses::warm_up(gl::Device& device) {
    ModelSubmitter(device).compile_usual_programs();
    device.program("screen.vert", "sky.frag");
    DecalPass::warm_up(device);
}

void ScenePasses::apply(gl::Device& device, const Changes& changes, std::span<const u32> changed_instances) {
    terrain.apply(changes);
    models.apply(device, changed_instances);
    decals.apply(device, changes, changed_instances);
}

void ScenePasses::draw_frame(const Frame& frame, PassTimer& timer, const Target& target) {
    FrameStats& stats = frame.stats;
    const auto timed = [&](Pass pass, auto&& work) { timer.time(pass, frame.device, stats, work); };
    // An image on the ground, such as the pathing, must not be hidden by deep water.
    const bool water_first = !frame.overlays.ground.empty();
    auto& shadow_map = frame.memory.of<ShadowMap>();

    timed(Pass::shadow_map, [&] {
        shadow_map.draw(frame, decals.heights(), [&](const View& sun) {
            terrain.draw_casters(frame, sun);
            models.draw_casters(frame, sun);
        });
    });
    glFlush(); // so that the GPU clears meanwhile
    // The models are planned while the ground is sent and drawn.
    alongside(
        [&] {
            const Stopwatch planning;
            models.plan_opaque(frame);
            stats.prepare_ms = planning.ms();
        },
        [&] {
            timed(Pass::decals, [&] { decals.draw_shadows(frame, shadow_map.fit()); });
            glFlush();
            timed(Pass::terrain, [&] { terrain.draw(frame); });
            timed(Pass::decals, [&] { decals.draw_marks(frame); });
            if (water_first) timed(Pass::water, [&] { terrain.draw_water(frame); });
            timed(Pass::other, [&] { frame.memory.of<OverlayPass>().draw_on_ground(frame); });
            glFlush();
        });

    alongside([&] { models.plan_transparent(frame); },
              [&] {
                  const Stopwatch uploading;
                  const gl::Counters before = frame.device.counters();
                  models.upload(frame);
                  stats[Pass::opaque].counters += frame.device.counters() - before;
                  stats.prepare_ms += uploading.ms();
                  timed(Pass::opaque, [&] { models.draw_opaque(frame); });
                  glFlush();
              });

    timed(Pass::other, [&] { air.draw_sky(frame); });
    timed(Pass::opaque, [&] { models.draw_upper_blend(frame); });
    if (!water_first) timed(Pass::water, [&] { terrain.draw_water(frame); });
    timed(Pass::transparent, [&] { models.draw_transparent(frame); });
    timed(Pass::other, [&] {
        air.draw_waves_and_weather(frame);
        OverlayPass::draw_lines(frame);
        target.resolve(frame.device, models.scales_colours());
    });
}

} // namespace farsight
