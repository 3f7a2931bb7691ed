#include <fmt/format.h>

#include <array>
#include <cmath>
#include <utility>

#include "core/stopwatch.h"
#include "render/benchmark.h"
#include "render/gpu_scene.h"
#include "render/gpu_view.h"
#include "ui/kit/theme.h"
#include "ui/kit/widgets.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/view/viewport.h"

namespace farsight::ui {
namespace {

constexpr std::array strategy_titles{"Naive", "Instanced", "Indirect", "Merged"};
constexpr std::array strategy_notes{
    "One call for each layer of each object.",
    "One call for each opaque layer of each model; transparent layers one by one.",
    "HiveWE's published method: multi-draws, broken wherever the depth order changes state.",
    "Every blend mode shares one state, so all that is transparent takes one call."};
constexpr std::array pass_titles{"Shadow map", "Terrain", "Decals", "Opaque", "Water", "Transparent", "Other"};
static_assert(pass_titles.size() == pass_names.size() && strategy_titles.size() == submit_names.size());

struct Gauge {
    const char* title;
    double (*of)(const StrategyResult&);
    bool is_time;
};
constexpr std::array measures{
    Gauge{"Model draw calls",
          [](const StrategyResult& r) { return static_cast<double>(r.typical.models().draw_calls); }, false},
    Gauge{"Submission on the CPU", [](const StrategyResult& r) { return r.submit_ms.median; }, true},
    Gauge{"Whole frame", [](const StrategyResult& r) { return r.frame_ms.median; }, true}};

void number_cell(const std::string& number, Tone tone) {
    ImGui::TableNextColumn();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                         ImGui::CalcTextSize(number.c_str()).x);
    text(number, tone);
}

void pass_row(const char* name, u64 calls, double cpu_ms, double gpu_ms, Tone tone) {
    ImGui::TableNextColumn();
    text(name, tone);
    number_cell(count_text(calls), tone);
    number_cell(fmt::format("{:.2f}", cpu_ms), tone);
    number_cell(fmt::format("{:.2f}", gpu_ms), tone);
}

void pass_table(const FrameStats& stats) {
    if (!ImGui::BeginTable("passes", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 1.6f);
    for (const char* id : {"calls", "cpu", "gpu"}) ImGui::TableSetupColumn(id, ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableNextColumn();
    text("Pass", Tone::dim);
    for (const char* name : {"Calls", "CPU ms", "GPU ms"}) number_cell(name, Tone::dim);
    for (std::size_t i = 0; i < pass_titles.size(); ++i) {
        const PassStats& pass = stats.passes[i];
        pass_row(pass_titles[i], pass.counters.draw_calls, pass.cpu_ms, pass.gpu_ms,
                 pass.counters.draw_calls > 0 ? Tone::normal : Tone::dim);
    }
    pass_row("Frame", stats.total().draw_calls, stats.cpu_ms, stats.gpu_ms, Tone::accent);
    ImGui::EndTable();
}

void bar_chart(const Gauge& measure, const std::vector<StrategyResult>& results) {
    text(measure.title);
    double largest = 1e-9;
    for (const StrategyResult& result : results) largest = std::max(largest, measure.of(result));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 3));
    for (const StrategyResult& result : results) {
        const char* name = strategy_titles[static_cast<int>(result.submit)];
        const double value = measure.of(result);
        const std::string figure = measure.is_time ? fmt::format("{:.2f} ms", value) : count_text(std::llround(value));
        const vec2 corner = vec(ImGui::GetCursorScreenPos());
        const vec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight());
        const float length = std::max(static_cast<float>(value / largest) * (size.x - px(146)), px(2));
        const bool ours = result.submit == Submit::merged;
        draw_game_text(corner, corner.x + px(70), name, Tone::dim);
        ImGui::GetWindowDrawList()->AddRectFilled(im(corner + vec(px(70, 2))),
                                                  im(corner + vec2(px(70) + length, size.y - px(1))),
                                                  ours ? theme::accent : theme::with_alpha(theme::dim, 130), px(2));
        draw_game_text(corner + vec2(px(76) + std::round(length), 0), corner.x + size.x + px(8), figure,
                       ours ? Tone::accent : Tone::normal);
        ImGui::Dummy(im(size));
        report(fmt::format("{}/{}", measure.title, name), fmt::format("{}", value));
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

class SpeedPanel final : public Panel {
public:
    explicit SpeedPanel(OpenDocument& open)
        : subscription_(open.subscribe([this](const DocumentChange&) { stop(); })) {}

    void update(Workspace& workspace, bool) override {
        if (workspace.input.pressed(Key::escape)) stop();
        if (!benchmark_) return;
        const Stopwatch stopwatch;
        while (!benchmark_->done() && stopwatch.ms() < 30) benchmark_->step(workspace.viewport().gpu_scene(), *view_);
        workspace.viewport().show_instead(view_);
        workspace.host.stay_awake();
        if (!benchmark_->done()) return;
        results_ = benchmark_->results();
        reveal_results_ = true;
        stop();
    }

    void draw(Workspace& workspace) override {
        if (section("Submission")) strategy_rows(workspace.view.options);
        if (section("This frame")) frame_rows(workspace);
        const float top = ImGui::GetCursorPosY();
        if (section("Benchmark")) benchmark_rows(workspace);
        if (std::exchange(reveal_results_, false)) ImGui::SetScrollY(top);
    }

private:
    static void strategy_rows(ViewOptions& options) {
        int strategy = static_cast<int>(options.submit);
        if (segments(strategy, strategy_titles)) options.submit = static_cast<Submit>(strategy);
        note(strategy_notes[strategy]);
        checkbox("Exact", options.exact);
        tooltip("No mesh LOD, and no culling of small objects");
    }

    static void frame_rows(const Workspace& workspace) {
        const FrameStats& stats = workspace.viewport().stats();
        pass_table(stats);
        field("Model calls", count_text(stats.models().draw_calls));
        field("Objects drawn", count_text(stats.instances_drawn));
        field("Triangles", count_text(stats.total().triangles));
        field("Cull and animate", fmt::format("{:.2f} ms", stats.prepare_ms));
        field("Model textures", bytes_text(workspace.viewport().gpu_scene().texture_bytes()));
    }

    void benchmark_rows(Workspace& workspace) {
        report("benchmark", benchmark_ ? "running" : results_.empty() ? "none" : "done");
        if (benchmark_) {
            ImGui::ProgressBar(benchmark_->progress(), {ImGui::GetContentRegionAvail().x, px(6)}, "");
            if (button("Stop", -1)) stop();
            return;
        }
        row_label("Camera");
        segments(hold_view_, std::array{"Tour", "This view"});
        row_label("Frames each");
        segments(length_, std::array{"5", "30", "120"});
        if (primary_button("Run benchmark", -1)) start(workspace);
        if (results_.empty()) return;
        note(conditions_);
        for (const Gauge& measure : measures) bar_chart(measure, results_);
    }

    void start(const Workspace& workspace) {
        constexpr std::array frames{5, 30, 120};
        const BenchmarkPlan plan{.options = workspace.view.options,
                                 .size = workspace.view.projection.size,
                                 .camera = hold_view_ == 1 ? std::optional(workspace.view.camera) : std::nullopt,
                                 .frames = frames[length_]};
        conditions_ = fmt::format("Medians of {} frames at {} × {}.", plan.frames, plan.size.x, plan.size.y);
        results_.clear();
        view_ = std::make_shared<GpuView>(workspace.viewport().gpu());
        benchmark_.emplace(workspace.scene(), plan);
    }

    void stop() {
        benchmark_.reset();
        view_.reset();
    }

    Subscription subscription_;
    int hold_view_ = 0;
    int length_ = 1;
    std::shared_ptr<GpuView> view_;
    std::optional<Benchmark> benchmark_;
    std::vector<StrategyResult> results_;
    std::string conditions_;
    bool reveal_results_ = false;
};

} // namespace

std::unique_ptr<Panel> make_speed_panel(Workspace& workspace) {
    return std::make_unique<SpeedPanel>(workspace.open);
}

} // namespace farsight::ui
