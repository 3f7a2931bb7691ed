#include "render/benchmark.h"

#include <algorithm>
#include <cmath>

#include "core/stopwatch.h"
#include "render/gpu_view.h"
#include "scene/scene.h"
#include "scene/viewpoint.h"
#include "world/document.h"

namespace farsight {
namespace {

constexpr double frame_interval_ms = 1000.0 / 60;

template <class Samples, class Pick>
Spread spread_over(const Samples& samples, Pick pick) {
    std::vector<double> values;
    for (const auto& sample : samples) values.push_back(static_cast<double>(pick(sample)));
    return spread_of(std::move(values));
}

template <class Samples>
FrameStats medians_of(const Samples& samples) {
    FrameStats typical;
    const auto fill = [&](auto field) {
        auto& result = field(typical);
        const double median = spread_over(samples, [&](const auto& sample) { return field(sample.stats); }).median;
        result = static_cast<std::remove_reference_t<decltype(result)>>(median);
    };
    for (std::size_t pass = 0; pass < pass_names.size(); ++pass) {
        for (const auto count :
             {&gl::Counters::draw_calls, &gl::Counters::indirect_commands, &gl::Counters::state_changes,
              &gl::Counters::triangles, &gl::Counters::bytes_uploaded}) {
            fill([=](auto& stats) -> auto& { return stats.passes[pass].counters.*count; });
        }
        for (const auto time : {&PassStats::cpu_ms, &PassStats::gpu_ms})
            fill([=](auto& stats) -> auto& { return stats.passes[pass].*time; });
    }
    for (const auto count : {&FrameStats::instances_drawn, &FrameStats::decals_drawn, &FrameStats::ground_triangles}) {
        fill([=](auto& stats) -> auto& { return stats.*count; });
    }
    for (const auto time :
         {&FrameStats::tessellate_ms, &FrameStats::prepare_ms, &FrameStats::cpu_ms, &FrameStats::gpu_ms}) {
        fill([=](auto& stats) -> auto& { return stats.*time; });
    }
    return typical;
}

} // namespace

// By nearest rank, so each figure is one that was measured.
Spread spread_of(std::vector<double> values) {
    if (values.empty()) return {};
    std::ranges::sort(values);
    const auto percentile = [&](std::size_t percent) { return values[(values.size() * percent + 99) / 100 - 1]; };
    return {percentile(50), percentile(99)};
}

Spread unevenness_of(const std::vector<double>& frame_ms) {
    constexpr std::ptrdiff_t reach = 10;
    std::vector<double> ratios;
    for (auto frame = frame_ms.begin(); frame != frame_ms.end(); ++frame) {
        const double usual = spread_of({frame - std::min(reach, frame - frame_ms.begin()),
                                        frame + std::min(reach + 1, frame_ms.end() - frame)})
                                 .median;
        ratios.push_back(usual > 0 ? *frame / usual : 1);
    }
    return spread_of(std::move(ratios));
}

Benchmark::Benchmark(const Scene& scene, BenchmarkPlan plan)
    : scene_(&scene),
      plan_(std::move(plan)),
      low_(preset_camera(scene, ViewPreset::game, plan_.size)),
      high_(preset_camera(scene, ViewPreset::overview, plan_.size)),
      samples_(plan_.strategies.size()) {}

int Benchmark::warm_up_frames() const {
    return std::clamp(plan_.frames / 10, 1, 10);
}

int Benchmark::step_count() const {
    return (warm_up_frames() + plan_.frames) * static_cast<int>(plan_.strategies.size());
}

// Once around the compass, climbing from the game camera to the overview and back.
Camera Benchmark::camera_at(int frame) const {
    if (plan_.camera) return *plan_.camera;
    const float turn = 2 * pi * static_cast<float>(frame) / static_cast<float>(plan_.frames);
    const float height = 0.5f - 0.5f * std::cos(turn);
    const float low = glm::distance(low_.eye, low_.target);
    const float distance = low * std::pow(glm::distance(high_.eye, high_.target) / low, height);
    const vec3 back = glm::normalize(
        glm::mix(glm::normalize(low_.eye - low_.target), glm::normalize(high_.eye - high_.target), height));

    Camera camera;
    camera.target = glm::mix(low_.target, high_.target, height * height);
    camera.eye = camera.target + glm::angleAxis(turn, vec3(0, 0, 1)) * back * distance;
    const Heightfield& ground = scene_->document().ground;
    if (!ground.empty()) camera.eye.z = std::max(camera.eye.z, ground_height(ground, vec2(camera.eye)) + low / 10);
    return camera;
}

void Benchmark::step(GpuScene& scene, GpuView& view) {
    const auto count = static_cast<int>(plan_.strategies.size());
    const int round = step_ / count;
    const int frame = round - warm_up_frames();
    // The order rotates, so that no strategy always follows the same other.
    const int strategy = (step_ + round) % count;

    ViewOptions options = plan_.options;
    options.submit = plan_.strategies[strategy];
    // Time never stands still, or a strategy would be handed the poses that the one before it paid for.
    options.time_ms += (round + static_cast<double>(step_ % count) / 64) * frame_interval_ms;
    const Camera camera = camera_at(frame >= 0 ? frame : round * plan_.frames / warm_up_frames());

    const Stopwatch watch;
    view.draw(scene, camera, options, plan_.size);
    glFinish();
    const double frame_ms = watch.ms();
    const FrameStats& stats = view.finish();
    if (frame >= 0) samples_[strategy].push_back({stats, frame_ms});
    // The warm-up lasts until work that is spread over frames has ended.
    if (frame >= 0 || !stats.unfinished) ++step_;
}

std::vector<StrategyResult> Benchmark::results() const {
    std::vector<StrategyResult> results;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
        const std::vector<Sample>& samples = samples_[i];
        std::vector<double> frame_ms(samples.size());
        std::ranges::transform(samples, frame_ms.begin(), &Sample::frame_ms);
        results.push_back(
            {.submit = plan_.strategies[i],
             .typical = medians_of(samples),
             .submit_ms = spread_over(samples, [](const Sample& sample) { return sample.stats.submit_ms(); }),
             .cpu_ms = spread_over(samples, [](const Sample& sample) { return sample.stats.cpu_ms; }),
             .gpu_ms = spread_over(samples, [](const Sample& sample) { return sample.stats.gpu_ms; }),
             .frame_ms = spread_of(frame_ms),
             .unevenness = unevenness_of(frame_ms)});
    }
    return results;
}

} // namespace farsight
