#include "platform/paths.h"
#include "save/restore.h"
#include "ui/changes/other_map.h"
#include "ui/changes/review.h"
#include "ui/kit/widgets.h"
#include "ui/panels/panel.h"

namespace farsight::ui {
namespace {

namespace fs = std::filesystem;

constexpr const char* changes_title = "Changes";

void ask_for_version(Workspace& workspace, std::string title, std::function<void(const fs::path&)> chosen) {
    workspace.host.choose_file({.title = std::move(title),
                                .extensions = {".w3x", ".w3m"},
                                .start = workspace.document.path.parent_path(),
                                .chosen = std::move(chosen)});
}

class ChangesPanel final : public Panel {
public:
    void draw(Workspace& workspace) override {
        if (!review_) return draw_start(workspace);
        note(heading_, Tone::normal);
        const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
        if (toggle_button("Flip (X)", flipped_, half)) flip();
        ImGui::SameLine();
        if (button("Finish", half)) return review_.reset();
        review_->draw(workspace);
    }

    void update(Workspace& workspace, bool) override {
        // If it throws, it is over.
        std::unique_ptr<Review> review = std::move(review_);
        if (!review || !review->update(workspace)) return;
        // Tools work on the open map, so an edit must not go unseen.
        if (std::exchange(seen_revision_, workspace.open.revision()) != workspace.open.revision()) flipped_ = false;
        const Overlays& marks = review->overlays(flipped_);
        Overlays& shown = workspace.view.overlays;
        shown.lines.insert(shown.lines.end(), marks.lines.begin(), marks.lines.end());
        shown.lines_on_top.insert(shown.lines_on_top.end(), marks.lines_on_top.begin(), marks.lines_on_top.end());
        shown.decals.insert(shown.decals.end(), marks.decals.begin(), marks.decals.end());
        shown.ground.insert(shown.ground.end(), marks.ground.begin(), marks.ground.end());
        if (flipped_) {
            review->other()->show(workspace, marks);
            workspace.view.marks.labels.push_back(
                {workspace.view.projection.ray_through({workspace.view.projection.size.x / 2, px(48)}).at(500),
                 fmt::format("Showing {}", review->name_of_other()), Tone::warning});
        }
        report("flipped", flipped_ ? "yes" : "no");
        review_ = std::move(review);
    }

    bool can_flip() const { return review_ && review_->other(); }
    void flip() { flipped_ = can_flip() && !flipped_; }

    void compare_with(Workspace& workspace, const fs::path& path, const std::string& name) {
        begin(workspace, start_comparison(workspace, path), "Compared with " + name);
    }
    void compare_with_file(Workspace& workspace) {
        ask_for_version(workspace, "Compare with", [this, &workspace](const fs::path& path) {
            compare_with(workspace, path, to_utf8(path.filename()));
        });
    }
    void merge(Workspace& workspace) {
        ask_for_version(
            workspace, "Merge: the base, which both sides started from", [this, &workspace](const fs::path& base) {
                ask_for_version(workspace, "Merge: theirs", [this, &workspace, base](const fs::path& theirs) {
                    begin(workspace, start_merge(workspace, base, theirs), "Merging in " + to_utf8(theirs.filename()));
                });
            });
    }

    // `offer` draws a choice, and returns whether it was made.
    void offer_versions(Workspace& workspace, const std::function<bool(const std::string&)>& offer) {
        const fs::path& path = workspace.document.path;
        if (offer("A file…")) compare_with_file(workspace);
        if (path.empty()) return;
        if (offer("The last save")) compare_with(workspace, path, "the last save");
        if (std::exchange(listed_for_, workspace.document.disk_stamp) != workspace.document.disk_stamp)
            backups_ = backups_of(path);
        for (std::size_t i = 0; i < backups_.size(); ++i) {
            const std::string name = fmt::format("Backup {}, {}", i + 1, age_text(backups_[i].made));
            if (offer(name)) compare_with(workspace, path_to_open(path, backups_[i]), name);
        }
    }

private:
    void draw_start(Workspace& workspace) {
        heading("Compare with");
        offer_versions(workspace, [](const std::string& name) { return button(name.c_str(), -1); });
        heading("Merge");
        note("Brings into this map what someone else changed since a version that you both started from.");
        if (button("Merge…##panel", -1)) merge(workspace);
    }

    void begin(Workspace& workspace, std::unique_ptr<Review> review, std::string heading) {
        review_ = std::move(review);
        heading_ = std::move(heading);
        flipped_ = false;
        workspace.host.show_panel(changes_title);
    }

    std::unique_ptr<Review> review_;
    std::string heading_;
    bool flipped_ = false;
    u64 seen_revision_ = 0;
    std::optional<u64> listed_for_;
    std::vector<KeptVersion> backups_;
};

ChangesPanel& changes_panel_of(const Workspace& workspace) {
    return static_cast<ChangesPanel&>(*workspace.panel(changes_title));
}

} // namespace

std::unique_ptr<Panel> make_changes_panel(Workspace&) {
    return std::make_unique<ChangesPanel>();
}

void compare_items(Workspace& workspace) {
    changes_panel_of(workspace).offer_versions(workspace,
                                               [](const std::string& name) { return menu_item(name.c_str()); });
}

void begin_merge(Workspace& workspace) {
    changes_panel_of(workspace).merge(workspace);
}

bool can_flip_versions(Workspace& workspace) {
    return changes_panel_of(workspace).can_flip();
}

void flip_versions(Workspace& workspace) {
    changes_panel_of(workspace).flip();
}

} // namespace farsight::ui
