#include "compare/merge.h"
#include "storage/assets.h"
#include "ui/changes/change_marks.h"
#include "ui/changes/other_map.h"
#include "ui/changes/review.h"
#include "ui/kit/job.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {
namespace {

constexpr const char* merge_step = "Merge";

// Each choice takes the merge back and makes it again, so the history holds one step however many are made.
class MergeReview final : public Review {
public:
    MergeReview(Workspace& workspace, const std::filesystem::path& base, const std::filesystem::path& theirs) {
        loading_.start([base, game = workspace.document.assets->game(),
                        load = OtherMap::loader(workspace, theirs)](Progress& progress) {
            return std::pair(open_version(base, game, progress), load(progress));
        });
    }

    bool update(Workspace& workspace) override {
        if (loading_.under_way()) workspace.host.stay_awake();
        if (loading_.done() && !workspace.open.locked() && !workspace.open.in_step()) {
            std::tie(base_, theirs_) = loading_.take();
            stored_ = workspace.document.files;
            if (!merge(workspace)) return false;
            choose_next(workspace);
        }
        // A save has derived files from the merge, which taking it back would not undo.
        if (!stored_ || stored_ == workspace.document.files) return true;
        if (const std::size_t left = report_.unsettled(); left > 0)
            workspace.host.notify(fmt::format("Saved with ours in {} unsettled conflict{}", left, left == 1 ? "" : "s"),
                                  Tone::warning);
        return false;
    }

    void draw(Workspace& workspace) override {
        if (!theirs_) return note("Merging…");
        const std::size_t left = report_.unsettled();
        field("Conflicts",
              report_.conflicts.empty() ? "None"
              : left == 0               ? "All settled"
                                        : fmt::format("{} of {} to settle", left, report_.conflicts.size()),
              left == 0 ? Tone::good : Tone::warning);
        if (left == 0) note("Save to finish the merge.");
        if (chosen_ < report_.conflicts.size()) draw_choice(workspace, Conflict(report_.conflicts[chosen_]));
        begin_list("conflicts", report_.notes.empty() ? 0 : px(160));
        visible_rows(report_.conflicts.size(), [&](int index) {
            const Conflict& conflict = report_.conflicts[index];
            const std::string_view state =
                conflict.settled ? merge_side_names[static_cast<int>(*conflict.settled)] : "to settle";
            if (list_row(title_of_conflict(conflict), state, chosen_ == static_cast<std::size_t>(index)))
                choose(workspace, index);
        });
        ImGui::EndChild();
        for (const std::string& text : report_.notes) note("Note: " + text);
    }

    OtherMap* other() const override { return theirs_.get(); }
    const char* name_of_other() const override { return "theirs"; }
    const Overlays& overlays(bool) const override { return overlays_; }

private:
    static std::string title_of_conflict(const Conflict& conflict) {
        if (!conflict.corners.empty())
            return fmt::format("{} at {}, {}", conflict.subject, whole_text(conflict.place->x),
                               whole_text(conflict.place->y));
        return conflict.field.empty() ? conflict.subject : fmt::format("{}: {}", conflict.subject, conflict.field);
    }

    void draw_choice(Workspace& workspace, const Conflict& conflict) {
        constexpr std::size_t longest_shown = 400;
        heading(title_of_conflict(conflict));
        field("Ours", conflict.ours.substr(0, longest_shown));
        field("Theirs", conflict.theirs.substr(0, longest_shown));
        const bool is_last_step = workspace.open.undo_name() == merge_step;
        ImGui::BeginDisabled(!is_last_step);
        int side = conflict.settled ? static_cast<int>(*conflict.settled) : -1;
        const bool settles = segments(side, std::array{"Keep ours", "Take theirs"});
        ImGui::EndDisabled();
        if (!is_last_step) note("To settle it, undo or redo until the merge is the last step.");
        if (!settles) return;
        choices_.by_key[conflict.key] = static_cast<MergeSide>(side);
        workspace.open.undo();
        merge(workspace);
        choose_next(workspace);
    }

    bool merge(Workspace& workspace) {
        const bool merged = workspace.open.edit(merge_step, [&](EditSession& session) {
            report_ = merge_maps(session, base_, theirs_->document(), choices_);
            session.commit(EditSession::IfEmpty::keep);
        });
        CornerTint tint(workspace.document);
        overlays_ = {};
        for (const Conflict& conflict : report_.conflicts) {
            const Rgba colour = conflict.settled ? Rgba(70, 230, 110, 60) : Rgba(255, 70, 70, 110);
            tint.add(conflict.corners, colour);
            if (!conflict.place || !conflict.corners.empty()) continue;
            tint.add(*conflict.place, colour);
            overlays_.decals.push_back(ring_decal(*conflict.place, 64, {glm::u8vec3(colour), 255}, px(3)));
        }
        overlays_.ground = {tint.overlay()};
        return merged;
    }

    void choose(Workspace& workspace, std::size_t index) {
        chosen_ = index;
        if (const std::optional<vec2> place = report_.conflicts[index].place)
            workspace.jump_to({*place, ground_height(workspace.document.ground, *place)}, 600);
    }

    void choose_next(Workspace& workspace) {
        const auto next =
            std::ranges::find_if(report_.conflicts, [](const Conflict& conflict) { return !conflict.settled; });
        if (next != report_.conflicts.end()) choose(workspace, next - report_.conflicts.begin());
    }

    Job<std::pair<Document, std::shared_ptr<OtherMap>>> loading_;
    Document base_;
    std::shared_ptr<OtherMap> theirs_;
    std::shared_ptr<const Source> stored_; // the open map's files when the merge began
    Choices choices_;
    MergeReport report_;
    std::size_t chosen_ = 0;
    Overlays overlays_;
};

} // namespace

std::unique_ptr<Review> start_merge(Workspace& workspace, const std::filesystem::path& base,
                                    const std::filesystem::path& theirs) {
    return std::make_unique<MergeReview>(workspace, base, theirs);
}

} // namespace farsight::ui
