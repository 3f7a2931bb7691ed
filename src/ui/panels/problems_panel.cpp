#include <fmt/format.h>

#include <algorithm>

#include "audit/check/check.h"
#include "ui/kit/job.h"
#include "ui/kit/widgets.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

class ProblemsPanel final : public Panel {
public:
    void update(Workspace& workspace, bool in_front) override {
        if (checking_.done()) problems_ = checking_.take();
        const bool stale = revision_ != workspace.open.revision();
        if (in_front && stale && !checking_.under_way() && !workspace.open.in_step()) {
            revision_ = workspace.open.revision();
            checking_.start([map = workspace.document](Progress& progress) { return check_map(map, progress); });
        }
        if (checking_.under_way()) workspace.host.stay_awake();
    }

    void draw(Workspace& workspace) override {
        if (!problems_) return note("Checking…");
        const auto errors = std::ranges::count(*problems_, Severity::error, &Problem::severity);
        field("Errors", count_text(errors), errors > 0 ? Tone::error : Tone::good);
        field("Warnings", count_text(problems_->size() - errors));
        if (problems_->empty()) return note("Nothing was found that would keep this map from playing.");
        begin_list("problems");
        constexpr std::size_t most_shown = 200;
        for (std::size_t i = 0; i < std::min(problems_->size(), most_shown); ++i) {
            ImGui::PushID(static_cast<int>(i));
            draw_problem(workspace, (*problems_)[i]);
            ImGui::PopID();
        }
        if (problems_->size() > most_shown)
            note(fmt::format("The command 'farsight check' lists the other {}.", problems_->size() - most_shown));
        ImGui::EndChild();
    }

private:
    static void draw_problem(Workspace& workspace, const Problem& problem) {
        std::string kind = problem.kind;
        std::ranges::replace(kind, '_', ' ');
        ImGui::AlignTextToFramePadding();
        text(fmt::format("{}: {}", problem.severity == Severity::error ? "Error" : "Warning", kind),
             problem.severity == Severity::error ? Tone::error : Tone::warning);
        if (problem.position) {
            ImGui::SameLine(ImGui::GetContentRegionAvail().x - px(56));
            if (button("Show", -1)) show(workspace, problem);
        }
        note(problem.message, Tone::normal);
        ImGui::Separator();
    }

    static void show(Workspace& workspace, const Problem& problem) {
        const Document& map = workspace.document;
        if (map.find(problem.object)) return workspace.jump_to(problem.object);
        workspace.jump_to(vec3(*problem.position, ground_height(map.ground, *problem.position)));
    }

    std::optional<u64> revision_;
    std::optional<std::vector<Problem>> problems_;
    Job<std::vector<Problem>> checking_;
};

} // namespace

std::unique_ptr<Panel> make_problems_panel(Workspace&) {
    return std::make_unique<ProblemsPanel>();
}

} // namespace farsight::ui
