#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.h"
#include "core/unicode.h"
#include "formats/colour_codes.h"
#include "scene/scene.h"
#include "ui/kit/widgets.h"
#include "ui/panels/object_text.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"

namespace farsight::ui {
namespace {

constexpr std::array kind_names{"Everything", "Doodads", "Destructibles",  "Units",
                                "Buildings",  "Items",   "Start locations"};

// Names are compared once for each look, not for each object, and only the rows in sight are drawn.
class Outliner final : public Panel {
public:
    explicit Outliner(OpenDocument& open)
        : subscription_(open.subscribe([this](const DocumentChange& change) {
              if (change.new_scene || change.changes.looks) looks_.clear();
              if (looks_.empty() || !change.changes.placements.empty()) stale_ = true;
          })) {}

    void draw(Workspace& workspace) override {
        if (workspace.input.pressed(Key::f, ctrl)) ImGui::SetKeyboardFocusHere();
        bool stale = search_box("Name, type id, model or #number", query_);
        stale |= combo("Show", kind_, kind_names);
        if (std::exchange(stale_, false) || stale) list(workspace);

        const std::size_t total = workspace.scene().instances().size();
        text(rows_.size() == total ? fmt::format("{} objects", count_text(total))
                                   : fmt::format("{} of {} objects", count_text(rows_.size()), count_text(total)),
             Tone::dim);
        report("rows", std::to_string(rows_.size()));
        begin_list("objects");
        if (stale) ImGui::SetScrollY(0);
        reveal_selection(workspace);
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows_.size()), ImGui::GetTextLineHeightWithSpacing());
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(workspace, i);
        }
        ImGui::EndChild();
    }

private:
    struct Look {
        std::string name;
        std::string words; // lower case; the name comes first, so they also give the order
        Category category{};
    };
    struct Row {
        PlacementId id = 0;
        u32 look = 0;
    };

    void list(const Workspace& workspace) {
        const Scene& scene = workspace.scene();
        std::vector<std::vector<PlacementId>> members(looks_.size());
        for (const Instance& instance : scene.instances()) {
            if (instance.look >= looks_.size()) {
                looks_.resize(instance.look + 1);
                members.resize(looks_.size());
            }
            if (looks_[instance.look].words.empty()) looks_[instance.look] = describe(scene, instance);
            members[instance.look].push_back(instance.placement);
        }

        const std::string query = searchable(query_);
        std::vector<std::string_view> terms = split(query, ' ');
        const auto number = std::ranges::find_if(terms, [](std::string_view term) { return term.starts_with('#'); });
        const PlacementId only = number == terms.end() ? 0 : std::strtoul(number->data() + 1, nullptr, 10);
        if (only != 0) terms.erase(number);
        std::vector<u32> found;
        for (u32 i = 0; i < looks_.size(); ++i) {
            const Look& look = looks_[i];
            const auto occurs = [&look](std::string_view term) { return look.words.find(term) != std::string::npos; };
            if ((kind_ == 0 || static_cast<int>(look.category) == kind_ - 1) && std::ranges::all_of(terms, occurs))
                found.push_back(i);
        }
        std::ranges::stable_sort(found, {}, [this](u32 i) { return std::string_view(looks_[i].words); });
        rows_.clear();
        for (const u32 look : found) {
            for (const PlacementId id : members[look]) {
                if (only == 0 || id == only) rows_.push_back({id, look});
            }
        }
    }

    static Look describe(const Scene& scene, const Instance& instance) {
        const Appearance& appearance = scene.appearance(instance);
        Look look{object_name(scene, instance), {}, appearance.category};
        look.words = searchable(fmt::format("{} {} {}", without_colour_codes(look.name), appearance.type.text(),
                                            model_path(scene, instance)));
        return look;
    }

    void reveal_selection(const Workspace& workspace) {
        const PlacementId first = workspace.open.selection().empty() ? 0 : workspace.open.selection().front();
        if (std::exchange(revealed_, first) == first) return;
        const auto row = std::ranges::find(rows_, first, &Row::id);
        const float top = static_cast<float>(row - rows_.begin()) * ImGui::GetTextLineHeightWithSpacing();
        if (row != rows_.end()) ImGui::SetScrollY(std::max(top - ImGui::GetWindowHeight() / 2, 0.0f));
    }

    void draw_row(Workspace& workspace, int index) {
        const Row row = rows_[index];
        const std::vector<PlacementId>& selection = workspace.open.selection();
        ImGui::PushID(index);
        const bool clicked = list_row(looks_[row.look].name, fmt::format("#{}", row.id),
                                      std::ranges::find(selection, row.id) != selection.end());
        mark(fmt::format("row {}", index));
        ImGui::PopID();
        if (!clicked) return;
        if (workspace.input.modifiers() == 0) {
            workspace.jump_to(row.id);
        } else {
            workspace.open.toggle_selected(row.id);
        }
        revealed_ = selection.empty() ? 0 : selection.front();
        workspace.host.show_panel("Inspect");
    }

    std::string query_;
    int kind_ = 0;
    Subscription subscription_;
    bool stale_ = true;
    std::vector<Look> looks_;
    std::vector<Row> rows_;
    PlacementId revealed_ = 0;
};

} // namespace

std::unique_ptr<Panel> make_outliner(Workspace& workspace) {
    return std::make_unique<Outliner>(workspace.open);
}

} // namespace farsight::ui
