#include <algorithm>
#include <fstream>

#include "app/headless.h"
#include "core/json.h"
#include "core/text.h"

namespace farsight {
namespace {

// Outputs are written with no backup, so a slip in their names must not cost a map or what is being drawn.
void refuse_to_damage(const std::filesystem::path& output, const Document& document) {
    std::error_code missing;
    if (!std::filesystem::is_regular_file(output, missing)) return;
    std::vector<std::filesystem::path> inputs{document.path};
    if (document.landscape()) {
        for (std::string name : {document.landscape()->heightmap_file, document.landscape()->colour_file}) {
            std::ranges::replace(name, '\\', '/');
            inputs.push_back(document.path.parent_path() / name);
        }
    }
    for (const std::filesystem::path& input : inputs) {
        if (std::filesystem::equivalent(input, output, missing))
            fail("{}: not overwritten, because the picture is drawn from it", output.string());
    }
    const std::string name = lower(output.filename().string());
    const std::string extension = extension_of(name);
    const bool map_file = name.starts_with("war3map") && extension != ".png" && extension != ".json";
    if (map_file || extension == ".w3x" || extension == ".w3m" || extension == ".mdx" || extension == ".r16")
        fail("{}: not overwritten, because it is named as a map, model or heightmap", output.string());
}

// In place, not by renaming, so that /dev/stdout and pipes work.
void write_output(const std::filesystem::path& path, ByteView bytes) {
    std::ofstream file(path, std::ios::binary);
    if (!(file << as_text(bytes)).flush()) fail("{}: cannot be written: {}", path.string(), std::strerror(errno));
}

std::string stats_json(const FrameStats& stats, const Scene& scene) {
    Json missing = Json::array();
    for (const AssetProblem& problem : scene.library().problems()) missing.push_back(problem.name);
    const Json json{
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
    return json.dump(2) + "\n";
}

} // namespace

void run_render(const RenderOptions& options) {
    Headless headless(options.path, options.common, options.view);
    refuse_to_damage(options.output, headless.scene().document());
    if (options.stats) refuse_to_damage(*options.stats, headless.scene().document());
    const auto draw = [&] {
        return headless.renderer().picture(headless.camera(), options.view.options, headless.size());
    };
    // The first frame pays for shaders and bakes, which its times should not show.
    if (options.stats) draw();
    const Bytes png = write_png(draw());
    if (const float used = headless.renderer().stats().ground_error; used > options.view.options.terrain_error)
        fmt::print(stderr, "warning: the ground took too many triangles, so its error was raised to {} pixels\n", used);
    write_output(options.output, png);
    if (options.stats)
        write_output(*options.stats, as_bytes(stats_json(headless.renderer().stats(), headless.scene())));
}

} // namespace farsight
