#include "app/headless.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "app/open.h"
#include "core/text.h"
#include "formats/mdx.h"
#include "scene/viewpoint.h"

namespace farsight {
namespace {

void print_problems(const ArtLibrary& library) {
    constexpr std::size_t most_named = 5;
    print_warnings(library.warnings());
    Warnings warnings;
    std::vector<std::string> missing;
    for (const AssetProblem& problem : library.problems()) {
        if (!problem.cause.empty()) {
            warnings.add("{}: {}; a stand-in is drawn", problem.name, problem.cause);
        } else {
            missing.push_back(problem.name);
        }
    }
    if (!missing.empty()) warnings.add("not found, so stand-ins are drawn: {}", some_of(missing, most_named));
    print_warnings(warnings);
}

void check_sequence(const Scene& scene, int sequence) {
    if (sequence < 0 || !scene.document().is_lone_model()) return;
    const std::size_t count = scene.library().model(0).source->sequences.size();
    if (static_cast<std::size_t>(sequence) >= count)
        fail("there is no sequence {}; it has {}, numbered from 0", sequence, count);
}

} // namespace

Headless::Headless(const std::string& path, const CommonOptions& common, const ViewRequest& request) {
    auto loading = std::async(std::launch::async, [&] {
        document_ = open_for_command(path, common);
        Progress unwatched;
        scene_.emplace(document_, request.options.art, unwatched,
                       common.texture_budget_mb ? *common.texture_budget_mb << 20 : default_texture_budget);
    });
    // The driver starts while the files load.
    context_.emplace();
    renderer_.emplace();
    renderer_->warm_up();
    loading.get();

    in_file(path, [&] { check_sequence(*scene_, request.options.sequence); });
    print_problems(scene_->library());
    renderer_->show(&*scene_);
    aim(request);
}

void Headless::aim(const ViewRequest& request) {
    const bool whole_ground = request.preset == ViewPreset::top && !document_.ground.empty();
    const vec2 extent = document_.ground.period();
    size_ = request.size;
    if (whole_ground && !request.size_given)
        size_ = glm::max(ivec2(glm::round(extent / std::max(extent.x, extent.y) * float(size_.x))), 1);

    if (request.eye && request.target) {
        camera_ = {.eye = *request.eye, .target = *request.target};
    } else {
        camera_ = preset_camera(
            *scene_, request.preset.value_or(document_.is_lone_model() ? ViewPreset::overview : ViewPreset::game),
            size_);
    }
    if (whole_ground) camera_.ortho_half = extent / 2.0f;
    if (request.fov) camera_.fov = *request.fov;
}

} // namespace farsight
