#include "app/headless.h"
#include "app/open.h"
#include "core/json.h"
#include "platform/process.h"
#include "storage/outputs.h"

namespace farsight {
namespace {

Json stats_json(const FrameStats& stats, const Scene& scene) {
    Json missing = Json::array();
    for (const AssetProblem& problem : scene.library().problems()) missing.push_back(problem.name);
    return {
        {"draw_calls",
         {{"total", stats.total().draw_calls},
          {"models", stats.models().draw_calls},
          {"terrain", stats.terrain().draw_calls},
          {"decals", stats[Pass::decals].counters.draw_calls},
          {"shadow_map", stats[Pass::shadow_map].counters.draw_calls}}},
        {"triangles", {{"models", stats.models().triangles}, {"terrain", stats[Pass::terrain].counters.triangles}}},
        {"instances_drawn", stats.instances_drawn},
        {"decals_drawn", stats.decals_drawn},
        {"cpu_ms", stats.cpu_ms},
        {"gpu_ms", stats.gpu_ms},
        {"gl_version", gl::version_text()},
        {"gl_renderer", gl::renderer_text()},
        {"missing_assets", missing},
    };
}

} // namespace

void run_render(const RenderOptions& options) {
    if (options.stats) refuse_one_name_for_both(options.output, *options.stats);
    const InputLog inputs;
    Headless headless(options.path, options.common, options.view);
    for (const std::filesystem::path& output : {options.output, options.stats.value_or("")}) {
        inputs.protect_from(output);
        refuse_to_damage(output);
    }
    const auto draw = [&] {
        return headless.renderer().picture(headless.camera(), options.view.options, headless.size());
    };
    // The first frame pays for shaders and bakes, which its times should not show.
    if (options.stats) draw();
    Bytes png = write_png(draw());
    if (const float used = headless.renderer().stats().ground_error; used > options.view.options.terrain_error)
        print_to_stderr("warning: the ground took too many triangles, so its error was raised to {} pixels\n", used);
    Warnings warnings;
    write_picture(options.output, std::move(png), warnings);
    if (options.stats)
        write_report(*options.stats, stats_json(headless.renderer().stats(), headless.scene()), warnings);
    print_warnings(warnings);
}

} // namespace farsight
