#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "core/text.h"
#include "core/unicode.h"
#include "core/word_search.h"
#include "formats/colour_codes.h"
#include "scene/scene.h"
#include "ui/kit/widgets.h"
#include "ui/panels/object_text.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/shell/workspace_parts.h"
#include "world/changes.h"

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
        const bool filters_changed = draw_filters(workspace);
        if (std::exchange(stale_, false) || filters_changed) list(workspace.scene());

        const std::size_t total = workspace.scene().instances().size();
        text(found_.size() == total ? fmt::format("{} objects", count_text(total))
                                    : fmt::format("{} of {} objects", count_text(found_.size()), count_text(total)),
             Tone::dim);
        report("rows", std::to_string(rows_.size()));
        begin_list("objects");
        if (filters_changed) ImGui::SetScrollY(0);
        follow_selection(workspace);
        visible_rows(rows_.size(), [&](int i) { draw_row(workspace, i); });
        ImGui::EndChild();
    }

private:
    struct Look {
        std::string name;
        std::string type;  // its id, or a scene's model file
        std::string words; // as they are searched
        Category category{};
    };
    // An object, or a type with all its objects: a run of `found_`.
    struct Row {
        std::size_t first = 0;
        std::size_t end = 0;
        u32 look = 0;
        bool is_type = false;
    };

    bool draw_filters(const Workspace& workspace) {
        if (workspace.input.pressed(Key::f, ctrl)) ImGui::SetKeyboardFocusHere();
        bool changed = search_box("Name, type id, model or #number", query_);
        changed |= bare_combo("Show", kind_, kind_names, ImGui::GetContentRegionAvail().x - px(75));
        ImGui::SameLine(0, px(3));
        if (toggle_button("By type", grouped_, -1)) {
            grouped_ = !grouped_;
            changed = true;
        }
        if (changed) anchor_ = 0;
        return changed;
    }

    void list(const Scene& scene) {
        std::vector<std::vector<PlacementId>> members(looks_.size());
        for (const Instance& instance : scene.instances()) {
            if (instance.look >= looks_.size()) {
                looks_.resize(instance.look + 1);
                members.resize(looks_.size());
            }
            if (looks_[instance.look].words.empty()) looks_[instance.look] = describe(scene, instance);
            members[instance.look].push_back(instance.placement);
        }

        std::vector<std::string_view> terms = split(query_, ' ');
        const auto number = std::ranges::find_if(terms, [](std::string_view term) { return term.starts_with('#'); });
        const PlacementId only = number == terms.end() ? 0 : std::strtoul(number->data() + 1, nullptr, 10);
        if (only != 0) terms.erase(number);
        const WordSearch search(fmt::format("{}", fmt::join(terms, " ")));

        // A type has a look for each variation.
        std::map<std::pair<std::string, std::string_view>, std::pair<u32, std::vector<PlacementId>>> types;
        for (u32 i = 0; i < looks_.size(); ++i) {
            const Look& look = looks_[i];
            if (only != 0) std::erase_if(members[i], [only](PlacementId id) { return id != only; });
            if (members[i].empty() || (kind_ != 0 && static_cast<int>(look.category) != kind_ - 1) ||
                !search.matches(look.words))
                continue;
            auto& [shown_look, ids] = types[{searchable(without_colour_codes(look.name)), look.type}];
            shown_look = i;
            ids.insert(ids.end(), members[i].begin(), members[i].end());
        }
        found_.clear();
        rows_.clear();
        for (auto& [key, type] : types) add_rows(type.first, type.second);
    }

    void add_rows(u32 look, std::vector<PlacementId>& ids) {
        std::ranges::sort(ids);
        const std::size_t first = found_.size();
        found_.insert(found_.end(), ids.begin(), ids.end());
        if (grouped_) rows_.push_back({first, found_.size(), look, true});
        if (grouped_ && !unfolded_.contains(looks_[look].type)) return;
        for (std::size_t i = first; i < found_.size(); ++i) rows_.push_back({i, i + 1, look});
    }

    static Look describe(const Scene& scene, const Instance& instance) {
        const Appearance& appearance = scene.appearance(instance);
        const std::string model = model_path(scene, instance);
        Look look{
            object_name(scene, instance), appearance.type ? appearance.type.text() : model, {}, appearance.category};
        look.words = searchable(fmt::format("{} {} {}", without_colour_codes(look.name), look.type, model));
        return look;
    }

    std::span<const PlacementId> ids_of(const Row& row) const {
        return std::span(found_).subspan(row.first, row.end - row.first);
    }
    bool is_selected(PlacementId id) const { return std::ranges::binary_search(sorted_selection_, id); }

    // Scrolls to an object that was selected elsewhere.
    void follow_selection(const Workspace& workspace) {
        const std::vector<PlacementId>& selection = workspace.open.selection();
        if (selection == selection_) return;
        selection_ = sorted_selection_ = selection;
        std::ranges::sort(sorted_selection_);
        const PlacementId first = selection.empty() ? 0 : selection.front();
        if (std::exchange(revealed_, first) == first) return;
        const auto index = static_cast<std::size_t>(std::ranges::find(found_, first) - found_.begin());
        if (index == found_.size()) return;
        const auto row = std::ranges::upper_bound(rows_, index, {}, &Row::first) - rows_.begin() - 1;
        const float top = static_cast<float>(row) * ImGui::GetTextLineHeightWithSpacing();
        ImGui::SetScrollY(std::max(top - ImGui::GetWindowHeight() / 2, 0.0f));
        workspace.host.stay_awake();
    }

    void draw_row(Workspace& workspace, int index) {
        const Row row = rows_[index];
        const Look& look = looks_[row.look];
        const std::span<const PlacementId> ids = ids_of(row);
        if (grouped_) draw_fold(row.is_type ? &look.type : nullptr, index);
        const bool selected = std::ranges::all_of(ids, [this](PlacementId id) { return is_selected(id); });
        const bool clicked =
            list_row(look.name, row.is_type ? "×" + count_text(ids.size()) : fmt::format("#{}", ids.front()), selected);
        mark(fmt::format("row {}", index));
        if (clicked) click(workspace, row, selected);
        if (!ImGui::IsItemHovered() || !ImGui::IsMouseReleased(ImGuiMouseButton_Right)) return;
        if (!selected) select(workspace, {ids.begin(), ids.end()});
        workspace.parts().context_menu_wanted = true;
    }

    // The sign before a type, which shows or hides its objects; for an object, as much space.
    void draw_fold(const std::string* type, int index) {
        const vec2 corner = vec(ImGui::GetCursorScreenPos());
        const bool clicked = ImGui::InvisibleButton("fold", {px(type ? 14 : 24), ImGui::GetTextLineHeight()});
        if (type) {
            mark(fmt::format("fold {}", index));
            draw_game_text(corner, corner.x + px(16), unfolded_.contains(*type) ? "–" : "+",
                           ImGui::IsItemHovered() ? Tone::normal : Tone::dim);
            if (clicked && unfolded_.erase(*type) == 0) unfolded_.insert(*type);
            stale_ = stale_ || clicked;
        }
        ImGui::SameLine(0, px(5));
    }

    void click(Workspace& workspace, Row row, bool was_selected) {
        const int modifiers = workspace.input.modifiers();
        const auto anchor = static_cast<std::size_t>(std::ranges::find(found_, anchor_) - found_.begin());
        const bool is_range = (modifiers & shift) != 0 && anchor < found_.size();
        if (is_range) row = {std::min(anchor, row.first), std::max(anchor + 1, row.end)};
        const std::span<const PlacementId> ids = ids_of(row);
        if (!is_range) anchor_ = ids.front();

        std::vector<PlacementId> selection;
        if ((modifiers & ctrl) != 0) {
            const std::set<PlacementId> clicked(ids.begin(), ids.end());
            std::ranges::copy_if(selection_, std::back_inserter(selection),
                                 [&](PlacementId id) { return !clicked.contains(id); });
        }
        if ((modifiers & ctrl) == 0 || is_range || !was_selected)
            selection.insert(selection.end(), ids.begin(), ids.end());
        select(workspace, std::move(selection));
        if (modifiers == 0 && !row.is_type) workspace.jump_to(ids.front());
        workspace.host.show_panel("Inspect");
    }

    void select(Workspace& workspace, std::vector<PlacementId> ids) {
        revealed_ = ids.empty() ? 0 : ids.front();
        workspace.open.select(std::move(ids));
    }

    Subscription subscription_;
    bool stale_ = true;
    std::string query_;
    int kind_ = 0;
    bool grouped_ = false;
    std::set<std::string> unfolded_;

    std::vector<Look> looks_;
    std::vector<PlacementId> found_; // in the order of the list
    std::vector<Row> rows_;

    std::vector<PlacementId> selection_; // as last seen
    std::vector<PlacementId> sorted_selection_;
    PlacementId revealed_ = 0;
    PlacementId anchor_ = 0; // where a range starts
};

} // namespace

std::unique_ptr<Panel> make_outliner(Workspace& workspace) {
    return std::make_unique<Outliner>(workspace.open);
}

} // namespace farsight::ui
