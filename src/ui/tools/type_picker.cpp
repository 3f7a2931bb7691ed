#include "ui/tools/type_picker.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/word_search.h"
#include "formats/colour_codes.h"
#include "ui/kit/theme.h"
#include "ui/shell/workspace.h"
#include "world/changes.h"

namespace farsight::ui {
namespace {

// After the first, in the order of Category.
constexpr std::array category_titles{"All kinds", "Doodads", "Destructibles", "Units", "Buildings", "Items"};
constexpr float narrowest_cell = 64;

// A start location is found among the buildings.
int category_index(Category category) {
    return 1 + static_cast<int>(category == Category::start_location ? Category::building : category);
}

std::string capitalised(std::string words) {
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
    return words;
}

} // namespace

bool is_same_type(const PaletteItem& a, const PaletteItem& b) {
    return a.kind == b.kind && a.type == b.type && a.model == b.model;
}

TypePicker::TypePicker(OpenDocument& open, std::optional<PlacementKind> only)
    : open_(open),
      only_(only),
      subscription_(open.subscribe([this](const DocumentChange& change) {
          if (!change.changes.looks && !change.changes.whole) return;
          entries_.reset();
          types_changed_ = true;
      })),
      thumbnails_(open) {}

void TypePicker::load() {
    if (entries_) return;
    const Document& document = open_.document();
    entries_.emplace();
    for (PaletteItem& item : palette_of(document)) {
        if (only_ && item.kind != only_) continue;
        Placement sample{.kind = item.kind, .type = item.type};
        sample.model = item.model;
        const Appearance type = appearance_of(document, sample, ArtMode::sd);
        const bool custom = type.base_type != type.type;
        const bool suits =
            custom || type.tilesets.empty() || type.tilesets.find(document.tileset()) != std::string::npos;
        entries_->push_back({std::move(item), capitalised(type.group), custom || type.in_editor, suits});
    }
    filter();
}

bool TypePicker::empty() {
    load();
    return entries_->empty();
}

std::optional<PaletteItem> TypePicker::find(const Placement& like) {
    const PaletteItem wanted{.kind = like.kind, .type = like.type, .model = like.model};
    const auto is_wanted = [&wanted](const Entry& entry) { return is_same_type(entry.item, wanted); };
    // A type that only placed objects name may have come since the list was made.
    if (entries_ && std::ranges::none_of(*entries_, is_wanted)) entries_.reset();
    load();
    const auto found = std::ranges::find_if(*entries_, is_wanted);
    return found == entries_->end() ? std::nullopt : std::optional(found->item);
}

// A search looks past the tileset and at hidden types, since whoever types a name wants that thing.
void TypePicker::filter() {
    const bool searching = !WordSearch(search_).empty();
    const std::string group = group_ > 0 ? groups_[group_] : "";
    std::set<std::string> groups;
    shown_.clear();
    for (const Entry& entry : *entries_) {
        if (category_ != 0 && category_ != category_index(entry.item.category)) continue;
        if (category_ != 0 && entry.usual && !entry.group.empty()) groups.insert(entry.group);
        if (!group.empty() && entry.group != group) continue;
        if (searching ? matches(entry.item, search_) : entry.usual && (entry.suits_tileset || !this_tileset_))
            shown_.push_back(&entry);
    }
    std::ranges::stable_partition(shown_, [](const Entry* entry) { return entry->usual && entry->suits_tileset; });
    groups_.assign(1, "All groups");
    groups_.insert(groups_.end(), groups.begin(), groups.end());
    group_ = static_cast<int>(std::ranges::find(groups_, group) - groups_.begin()) % static_cast<int>(groups_.size());
}

void TypePicker::draw_filters(const Document& document) {
    bool changed = false;
    if (document.map()) {
        const float button_width = px(62);
        const float gap = px(3);
        const float room = ImGui::GetContentRegionAvail().x;
        ImGui::BeginChild("search", {room - button_width - gap, ImGui::GetFrameHeight()});
        changed = search_box("Search the palette", search_);
        ImGui::EndChild();
        ImGui::SameLine(0, gap);
        if (toggle_button("Tileset", this_tileset_, button_width)) {
            this_tileset_ = !this_tileset_;
            changed = true;
        }
        tooltip("Only what is meant for this map's tileset. A search finds the rest, too.");
        if (bare_combo("Category", category_, category_titles, std::floor((room - gap) / 2))) {
            group_ = 0;
            changed = true;
        }
        ImGui::SameLine(0, gap);
        std::vector<const char*> names;
        for (const std::string& name : groups_) names.push_back(name.c_str());
        ImGui::BeginDisabled(names.size() == 1);
        changed |= bare_combo("Group", group_, names, -1);
        ImGui::EndDisabled();
    } else {
        changed = search_box("Search the palette", search_);
    }
    if (changed) filter();
    scroll_to_top_ = changed;
}

bool TypePicker::draw_cell(const PaletteItem& item, vec2 picture_size, bool with_name,
                           std::optional<PaletteItem>& chosen) {
    const vec2 corner = vec(ImGui::GetCursorScreenPos());
    const vec2 size = picture_size + vec2(0, with_name ? ImGui::GetTextLineHeight() + px(2) : 0);
    const bool clicked = ImGui::InvisibleButton("cell", im(size));
    const std::string name = without_colour_codes(item.name);
    mark(with_name ? name : "recent/" + name);
    tooltip(
        fmt::format("{}\n{}", name,
                    item.model.empty() ? fmt::format("{}, {}", item.type.text(), name_of(item.category)) : item.model));
    if (clicked) chosen = item;

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 low = im(corner);
    const ImVec2 high = im(corner + picture_size);
    if (const Picture picture = thumbnails_.of(item.kind, item.type, item.model); picture.empty()) {
        canvas.AddRectFilled(low, high, theme::control, px(4));
    } else {
        canvas.AddImageRounded(picture.id(), low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, px(4));
    }
    const bool is_chosen = chosen && is_same_type(*chosen, item);
    if (is_chosen || ImGui::IsItemHovered())
        canvas.AddRect(low, high, is_chosen ? theme::accent : theme::dim, px(4), 0, px(2));
    if (with_name) draw_game_text({corner.x, high.y + px(1)}, high.x, item.name, is_chosen ? Tone::accent : Tone::dim);
    return clicked;
}

bool TypePicker::draw(Workspace& workspace, std::optional<PaletteItem>& chosen, float rest, float height) {
    load();
    draw_filters(workspace.document);
    report("palette", std::to_string(shown_.size()));
    begin_list("palette", height > 0 ? height : std::max(ImGui::GetContentRegionAvail().y - rest, px(150)));
    if (scroll_to_top_) ImGui::SetScrollY(0);
    if (shown_.empty()) text("Nothing matches", Tone::dim);

    const float gap = px(4);
    // As wide with a scroll bar as without, so that the cells keep their places.
    const float room = ImGui::GetWindowWidth() - px(12) - ImGui::GetStyle().ScrollbarSize + gap;
    const auto columns = static_cast<std::size_t>(std::max(room / (px(narrowest_cell) + gap), 1.0f));
    const float width = std::max(std::floor(room / static_cast<float>(columns)) - gap, 1.0f);
    const vec2 picture_size(width, std::round(width * Thumbnails::size.y / Thumbnails::size.x));
    bool clicked = false;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(gap, gap));
    visible_rows((shown_.size() + columns - 1) / columns, [&](int row) {
        for (std::size_t i = row * columns; i < std::min((row + 1) * columns, shown_.size()); ++i) {
            if (i % columns != 0) ImGui::SameLine();
            ImGui::PushID(static_cast<int>(i));
            clicked |= draw_cell(shown_[i]->item, picture_size, true, chosen);
            ImGui::PopID();
        }
    });
    ImGui::PopStyleVar();
    ImGui::EndChild();
    thumbnails_.update(workspace);
    return clicked;
}

bool TypePicker::draw_strip(std::span<const PaletteItem> items, std::optional<PaletteItem>& chosen) {
    const vec2 size = vec(px(36, 27));
    bool clicked = false;
    for (const PaletteItem& item : items) {
        if (&item != items.data()) {
            ImGui::SameLine(0, px(4));
            if (ImGui::GetContentRegionAvail().x < size.x) {
                ImGui::NewLine();
                break;
            }
        }
        ImGui::PushID(&item);
        clicked |= draw_cell(item, size, false, chosen);
        ImGui::PopID();
    }
    return clicked;
}

} // namespace farsight::ui
