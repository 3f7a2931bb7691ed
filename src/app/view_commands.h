#pragma once

#include "app/commands.h"
#include "scene/view_options.h"

// The commands that draw without a window. The command line has checked every range.
namespace farsight {

struct ViewRequest {
    ivec2 size{1920, 1080};
    bool size_given = false;
    bool submit_given = false;
    std::optional<ViewPreset> preset; // never together with `eye`
    std::optional<vec3> eye;          // given together with `target`, and different from it
    std::optional<vec3> target;
    std::optional<float> fov;
    ViewOptions options;
};

struct RenderOptions {
    CommonOptions common;
    std::string path;
    std::filesystem::path output;
    std::optional<std::filesystem::path> stats;
    ViewRequest view;
};

struct BenchOptions {
    CommonOptions common;
    std::string path;
    bool json = false;
    std::optional<int> frames;
    ViewRequest view;
};

class Arguments;
void add_view_arguments(Arguments& app, ViewRequest& view);
// Throws UsageError for values that do not go together.
void check_view(const ViewRequest& view);

void run_render(const RenderOptions& options);
void run_bench(const BenchOptions& options);

} // namespace farsight
