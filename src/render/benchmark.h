#pragma once

#include <optional>
#include <vector>

#include "render/stats.h"
#include "scene/camera.h"
#include "scene/view_options.h"

namespace farsight {

class GpuScene;
class GpuView;
class Scene;

struct Spread {
    double median = 0;
    double p99 = 0;
};
Spread spread_of(std::vector<double> values);

// Each frame's time over the median of the 21 frames around it, which show nearly the same view.
Spread unevenness_of(const std::vector<double>& frame_ms);

struct StrategyResult {
    Submit submit = Submit::merged;
    FrameStats typical; // each count and time is its median over the frames
    Spread submit_ms;
    Spread cpu_ms;
    Spread gpu_ms;
    Spread frame_ms; // from the frame's start until the GPU has finished it, with no overlap between frames
    Spread unevenness;
};

struct BenchmarkPlan {
    ViewOptions options;
    ivec2 size{1920, 1080};
    std::optional<Camera> camera; // unset: a fixed path over the scene
    int frames = 120;             // for each strategy
    std::vector<Submit> strategies{Submit::naive, Submit::instanced, Submit::indirect, Submit::merged};
};

// Draws the same frames with each strategy in turn, after a warm-up.
class Benchmark {
public:
    Benchmark(const Scene& scene, BenchmarkPlan plan);

    // Draws and times one frame.
    void step(GpuScene& scene, GpuView& view);
    bool done() const { return step_ >= step_count(); }
    float progress() const { return static_cast<float>(step_) / static_cast<float>(step_count()); }
    std::vector<StrategyResult> results() const;

private:
    struct Sample {
        FrameStats stats;
        double frame_ms = 0;
    };
    int warm_up_frames() const;
    int step_count() const;
    Camera camera_at(int frame) const;

    const Scene* scene_;
    BenchmarkPlan plan_;
    Camera low_;
    Camera high_;
    int step_ = 0;
    std::vector<std::vector<Sample>> samples_; // by strategy
};

} // namespace farsight
