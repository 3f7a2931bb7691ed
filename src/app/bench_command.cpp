#include <fmt/core.h>

#include <thread>

#include "app/headless.h"
#include "core/json.h"
#include "core/stopwatch.h"
#include "platform/process.h"
#include "render/benchmark.h"

namespace farsight {
namespace {

struct Report {
    std::string path;
    BenchmarkPlan plan;
    double load_ms = 0; // from the start to the first complete picture
    double load_memory_mb = 0;
    double peak_memory_mb = 0;
    double texture_mb = 0;
    std::vector<StrategyResult> results;
    std::optional<StrategyResult> published; // `indirect` with --exact

    double gain_over_published() const { return published->frame_ms.median / results.back().frame_ms.median; }
};

std::vector<StrategyResult> measure(Headless& headless, const BenchmarkPlan& plan) {
    Benchmark benchmark(headless.scene(), plan);
    while (!benchmark.done()) benchmark.step(headless.renderer().gpu_scene(), headless.renderer().view());
    gl::check_errors();
    return benchmark.results();
}

double peak_memory_mb() {
    return static_cast<double>(peak_memory_bytes()) / (1 << 20);
}

std::string_view name_of(Submit submit) {
    return submit_names[static_cast<std::size_t>(submit)];
}

Json json_of(const Spread& spread) {
    return {{"median", spread.median}, {"p99", spread.p99}};
}

Json json_of(const StrategyResult& result) {
    const FrameStats& stats = result.typical;
    Json passes = Json::object();
    for (std::size_t i = 0; i < pass_names.size(); ++i) {
        const PassStats& pass = stats.passes[i];
        passes[std::string(pass_names[i])] = {{"draw_calls", pass.counters.draw_calls},
                                              {"triangles", pass.counters.triangles},
                                              {"cpu_ms", pass.cpu_ms},
                                              {"gpu_ms", pass.gpu_ms}};
    }
    return {
        {"draw_calls",
         {{"total", stats.total().draw_calls},
          {"models", stats.models().draw_calls},
          {"terrain", stats.terrain().draw_calls},
          {"decals", stats[Pass::decals].counters.draw_calls}}},
        {"indirect_commands", stats.total().indirect_commands},
        {"state_changes", stats.total().state_changes},
        {"triangles", stats.total().triangles},
        {"bytes_uploaded", stats.total().bytes_uploaded},
        {"instances_drawn", stats.instances_drawn},
        {"decals_drawn", stats.decals_drawn},
        {"tessellate_ms", stats.tessellate_ms},
        {"prepare_ms", stats.prepare_ms},
        {"submit_ms", json_of(result.submit_ms)},
        {"cpu_ms", json_of(result.cpu_ms)},
        {"gpu_ms", json_of(result.gpu_ms)},
        {"frame_ms", json_of(result.frame_ms)},
        {"unevenness", json_of(result.unevenness)},
        {"passes", passes},
    };
}

void print_json(const Report& report) {
    Json strategies = Json::object();
    for (const StrategyResult& result : report.results)
        strategies[std::string(name_of(result.submit))] = json_of(result);
    Json json{
        {"path", report.path},
        {"gl_version", gl::version_text()},
        {"gl_renderer", gl::renderer_text()},
        {"cpu_threads", std::thread::hardware_concurrency()},
        {"width", report.plan.size.x},
        {"height", report.plan.size.y},
        {"frames", report.plan.frames},
        {"exact", report.plan.options.exact},
        {"load_ms", report.load_ms},
        {"load_memory_mb", report.load_memory_mb},
        {"peak_memory_mb", report.peak_memory_mb},
        {"texture_mb", report.texture_mb},
        {"strategies", strategies},
    };
    if (report.published) {
        json["published"] = json_of(*report.published);
        json["gain_over_published"] = report.gain_over_published();
    }
    fmt::print("{}\n", json.dump(2));
}

void print_table(const Report& report) {
    fmt::print("{} at {}x{}, {} frames for each strategy\n{}, OpenGL {}\n", report.path, report.plan.size.x,
               report.plan.size.y, report.plan.frames, gl::renderer_text(), gl::version_text());
    fmt::print("First picture after {:.0f} ms and {:.0f} MB. Peak memory {:.0f} MB, model textures {:.0f} MB.\n\n",
               report.load_ms, report.load_memory_mb, report.peak_memory_mb, report.texture_mb);

    const auto row = [&](std::string_view title, const std::function<std::string(const StrategyResult&)>& cell) {
        fmt::print("{:<28}", title);
        for (const StrategyResult& result : report.results) fmt::print("{:>18}", cell(result));
        fmt::print("\n");
    };
    const auto count_row = [&](std::string_view title, u64 gl::Counters::* count) {
        row(title, [&](const StrategyResult& result) { return std::to_string(result.typical.total().*count); });
    };
    const auto spread_row = [&](std::string_view title, Spread StrategyResult::* spread) {
        row(title, [&](const StrategyResult& result) {
            return fmt::format("{:.2f} / {:.2f}", (result.*spread).median, (result.*spread).p99);
        });
    };

    row("Median for a frame", [](const StrategyResult& result) { return std::string(name_of(result.submit)); });
    count_row("Draw calls", &gl::Counters::draw_calls);
    for (std::size_t i = 0; i < pass_names.size(); ++i) {
        row(fmt::format("  {} (GPU ms)", pass_names[i]), [&](const StrategyResult& result) {
            return fmt::format("{} ({:.2f})", result.typical.passes[i].counters.draw_calls,
                               result.typical.passes[i].gpu_ms);
        });
    }
    count_row("Indirect commands", &gl::Counters::indirect_commands);
    count_row("State changes", &gl::Counters::state_changes);
    count_row("Triangles", &gl::Counters::triangles);
    count_row("Bytes uploaded", &gl::Counters::bytes_uploaded);
    row("Instances", [](const StrategyResult& result) { return std::to_string(result.typical.instances_drawn); });
    row("Tessellate ms",
        [](const StrategyResult& result) { return fmt::format("{:.2f}", result.typical.tessellate_ms); });
    row("Cull, animate, sort ms",
        [](const StrategyResult& result) { return fmt::format("{:.2f}", result.typical.prepare_ms); });
    fmt::print("\nMedian / 99th percentile, ms\n");
    spread_row("Model submission", &StrategyResult::submit_ms);
    spread_row("CPU", &StrategyResult::cpu_ms);
    spread_row("GPU", &StrategyResult::gpu_ms);
    spread_row("Whole frame", &StrategyResult::frame_ms);
    row("Worst 1% over its neighbours",
        [](const StrategyResult& result) { return fmt::format("{:.2f} times", result.unevenness.p99); });
    if (report.published) {
        fmt::print(
            "\nThe published method alone (indirect with --exact) takes {:.2f} ms. The default is {:.1f} times as "
            "fast.\n",
            report.published->frame_ms.median, report.gain_over_published());
    }
}

} // namespace

void run_bench(const BenchOptions& options) {
    const ViewRequest& view = options.view;
    const Stopwatch loading;
    Headless headless(options.path, options.common, view);
    headless.renderer().picture(headless.camera(), view.options, headless.size());

    Report report{.path = options.path,
                  .plan = {.options = view.options, .size = headless.size()},
                  .load_ms = loading.ms(),
                  .load_memory_mb = peak_memory_mb()};
    if (view.preset || view.eye) report.plan.camera = headless.camera();
    if (view.submit_given) report.plan.strategies = {view.options.submit};
    if (options.frames) report.plan.frames = *options.frames;

    report.results = measure(headless, report.plan);
    if (!view.submit_given && !view.options.exact) {
        BenchmarkPlan published = report.plan;
        published.options.exact = true;
        published.strategies = {Submit::indirect};
        report.published = measure(headless, published).front();
    }
    report.peak_memory_mb = peak_memory_mb();
    report.texture_mb = static_cast<double>(headless.renderer().texture_bytes()) / (1 << 20);
    options.json ? print_json(report) : print_table(report);
}

} // namespace farsight
