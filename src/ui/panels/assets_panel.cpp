#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "core/unicode.h"
#include "core/word_search.h"
#include "scene/scene.h"
#include "storage/assets.h"
#include "ui/kit/widgets.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

// The first object whose model is, or uses, the file.
PlacementId user_of(const Scene& scene, const AssetProblem& problem) {
    const std::string wanted = fold_name(without_extension(problem.name));
    const auto is_wanted = [&wanted](const std::string& name) { return fold_name(without_extension(name)) == wanted; };
    const auto uses_it = [&](const TextureUse& use) { return is_wanted(scene.library().textures()[use.id].name); };
    std::unordered_set<u32> tried;
    for (const Instance& instance : scene.instances()) {
        if (!tried.insert(instance.look).second) continue;
        if (problem.is_model ? std::ranges::any_of(scene.appearance(instance).models, is_wanted)
                             : std::ranges::any_of(scene.model(instance).textures, uses_it))
            return instance.placement;
    }
    return 0;
}

// Missing and faulty files, and the warnings of the load.
class AssetsPanel final : public Panel {
public:
    void draw(Workspace& workspace) override {
        if (revision_ != workspace.open.revision()) gather(workspace);
        const Assets* assets = workspace.document.assets.get();
        if (assets && assets->game()) {
            field("Game", assets->game()->describe());
        } else {
            note("No game install is in use, so its files count as missing. Choose one under File > Settings.");
        }
        field("Models", stand_ins_ == 0
                            ? count_text(models_)
                            : fmt::format("{}, of which {} stand-ins", count_text(models_), count_text(stand_ins_)));
        ImGui::Spacing();

        const std::array<std::string, 3> titles{fmt::format("Missing {}", missing_.size()),
                                                fmt::format("Faulty {}", faulty_.size()),
                                                fmt::format("Warnings {}", warnings_.size())};
        segments(list_, std::array{titles[0].c_str(), titles[1].c_str(), titles[2].c_str()});
        search_box("Filter", filter_);
        const std::vector<const AssetProblem*> rows = matching(list_ == 0   ? missing_
                                                               : list_ == 1 ? faulty_
                                                                            : warnings_);
        report("problems", std::to_string(rows.size()));
        begin_list("problems", std::max(ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing(), px(90)));
        if (rows.empty()) text("None", Tone::dim);
        list_ == 0 ? draw_names(workspace, rows) : draw_causes(workspace, rows);
        ImGui::EndChild();
        if (button("Copy the list", -1)) copy(workspace, rows);
    }

private:
    void gather(const Workspace& workspace) {
        const ArtLibrary& library = workspace.scene().library();
        missing_.clear();
        faulty_.clear();
        warnings_.clear();
        for (const AssetProblem& problem : library.problems())
            (problem.cause.empty() ? missing_ : faulty_).push_back(problem);
        for (auto* list : {&missing_, &faulty_})
            std::ranges::sort(
                *list, {}, [](const AssetProblem& p) { return std::pair(!p.is_model, lower(file_name_of(p.name))); });
        for (const Warnings* source : {&workspace.open.warnings(), &library.warnings()}) {
            for (std::string& message : source->messages()) warnings_.push_back({.cause = std::move(message)});
        }
        models_ = library.model_count();
        stand_ins_ = 0;
        for (ModelId id = 0; id < models_; ++id) stand_ins_ += library.model(id).stand_in ? 1 : 0;
        if (!revision_ && missing_.empty()) list_ = !faulty_.empty() ? 1 : !warnings_.empty() ? 2 : 0;
        revision_ = workspace.open.revision();
    }

    std::vector<const AssetProblem*> matching(const std::vector<AssetProblem>& problems) const {
        const WordSearch search(filter_);
        std::vector<const AssetProblem*> rows;
        for (const AssetProblem& problem : problems) {
            if (search.empty() || search.matches(searchable(problem.name + " " + problem.cause)))
                rows.push_back(&problem);
        }
        return rows;
    }

    static void name_row(Workspace& workspace, const AssetProblem& problem) {
        ImGui::PushID(&problem);
        if (list_row(file_name_of(problem.name), problem.is_model ? "model" : "texture") &&
            !workspace.document.ground.empty())
            workspace.jump_to(user_of(workspace.scene(), problem));
        tooltip(problem.name);
        ImGui::PopID();
    }

    static void draw_names(Workspace& workspace, const std::vector<const AssetProblem*>& rows) {
        visible_rows(rows.size(), [&](int i) { name_row(workspace, *rows[i]); });
    }

    // These rows differ in height, so all are laid out, up to a limit.
    static void draw_causes(Workspace& workspace, const std::vector<const AssetProblem*>& rows) {
        constexpr std::size_t most = 200;
        for (std::size_t i = 0; i < std::min(rows.size(), most); ++i) {
            if (i > 0) ImGui::Separator();
            if (!rows[i]->name.empty()) name_row(workspace, *rows[i]);
            note(rows[i]->cause, rows[i]->name.empty() ? Tone::normal : Tone::warning);
        }
        if (rows.size() > most) note(fmt::format("and {} more; filter or copy the list", rows.size() - most));
    }

    static void copy(Workspace& workspace, const std::vector<const AssetProblem*>& rows) {
        std::string lines;
        for (const AssetProblem* row : rows)
            lines +=
                fmt::format("{}{}{}\n", row->name, row->name.empty() || row->cause.empty() ? "" : ": ", row->cause);
        ImGui::SetClipboardText(lines.c_str());
        workspace.host.notify("The list is on the clipboard");
    }

    std::optional<u64> revision_;
    std::vector<AssetProblem> missing_;
    std::vector<AssetProblem> faulty_;
    std::vector<AssetProblem> warnings_; // with a cause and no name
    std::size_t models_ = 0;
    std::size_t stand_ins_ = 0;
    int list_ = 0;
    std::string filter_;
};

} // namespace

std::unique_ptr<Panel> make_assets_panel(Workspace&) {
    return std::make_unique<AssetsPanel>();
}

} // namespace farsight::ui
