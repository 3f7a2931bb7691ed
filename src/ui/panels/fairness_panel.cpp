#include <algorithm>

#include "audit/routes/fairness.h"
#include "ui/kit/job.h"
#include "ui/kit/widgets.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "world/document.h"
#include "world/team_colours.h"

namespace farsight::ui {
namespace {

class FairnessPanel final : public Panel {
    void update(Workspace& workspace, bool in_front) override {
        if (job_.done()) fairness_ = job_.take();
        if (in_front && !job_.under_way() && !workspace.open.in_step() && revision_ != workspace.open.revision()) {
            revision_ = workspace.open.revision();
            job_.start([map = workspace.document](Progress&) { return measure_fairness(map); });
        }
        if (job_.under_way()) workspace.host.stay_awake();
    }

    void draw(Workspace& workspace) override {
        if (!fairness_) return note("Measuring…");
        if (fairness_->starts.size() < 2) return note("There is nothing to compare until the map has two starts.");
        std::ptrdiff_t outliers = 0;
        for (const FairnessRow& row : fairness_->rows)
            outliers += std::ranges::count(row.values, true, &FairnessValue::outlier);
        field("Outliers", count_text(outliers), outliers > 0 ? Tone::warning : Tone::good);
        note("Distances are a footman's walk, to the nearest first. Click a value to go there.");

        constexpr int flags =
            ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit;
        const int starts = static_cast<int>(fairness_->starts.size());
        if (!ImGui::BeginTable("starts", starts + 1, flags)) return;
        for (int column = 0; column <= starts; ++column)
            ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, px(column == 0 ? 112 : 52));
        ImGui::TableSetupScrollFreeze(1, 1);
        ImGui::TableNextColumn();
        text("Player", Tone::dim);
        for (const Fairness::Start& start : fairness_->starts) {
            ImGui::TableNextColumn();
            swatch(team_colour(start.player));
            text(std::to_string(start.player + 1));
        }
        for (const FairnessRow& row : fairness_->rows) draw_row(workspace, row);
        ImGui::EndTable();
    }

    void draw_row(Workspace& workspace, const FairnessRow& row) const {
        if (std::ranges::none_of(row.values, [](const FairnessValue& entry) { return entry.value.has_value(); }))
            return;
        ImGui::TableNextColumn();
        text(row.label, Tone::dim);
        for (std::size_t i = 0; i < row.values.size(); ++i) {
            const FairnessValue& entry = row.values[i];
            ImGui::TableNextColumn();
            text(entry.value ? fmt::format("{:g}", std::round(*entry.value * 10) / 10) : "none",
                 entry.outlier ? Tone::warning : Tone::normal);
            if (!ImGui::IsItemClicked()) continue;
            const vec2 place = entry.place.value_or(fairness_->starts[i].position);
            workspace.jump_to(vec3(place, ground_height(workspace.document.ground, place)));
        }
    }

    std::optional<Fairness> fairness_;
    std::optional<u64> revision_;
    Job<Fairness> job_;
};

} // namespace

std::unique_ptr<Panel> make_fairness_panel(Workspace&) {
    return std::make_unique<FairnessPanel>();
}

} // namespace farsight::ui
