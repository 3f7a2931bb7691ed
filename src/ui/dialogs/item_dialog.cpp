#include "ui/dialogs/item_dialog.h"

#include <fmt/format.h>

#include "core/unicode.h"
#include "core/word_search.h"
#include "formats/colour_codes.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "world/catalogue.h"
#include "world/object_traits.h"

namespace farsight::ui {
namespace {

class ItemChooser {
public:
    ItemChooser(const Document& map, bool random_too, std::function<void(FourCC)> chosen) : chosen_(std::move(chosen)) {
        constexpr int highest_item_level = 8;
        const auto add = [&](FourCC type) {
            const std::string name = item_name(map, type);
            items_.push_back({type, name,
                              searchable(without_colour_codes(name) + " " + type.text() +
                                         (random_item_range(type) ? " random" : ""))});
        };
        for (const PaletteEntry& entry : map.catalogue->palette()) {
            if (entry.category == Category::item && !is_random_type(entry.type)) add(entry.type);
        }
        for (int kind = 0; random_too && kind < std::ssize(item_class_words); ++kind) {
            for (int level = -1; level <= highest_item_level; ++level) add(random_item_id({level, kind}));
        }
    }

    bool operator()() {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        search_box("Search items", search_);
        const WordSearch search(search_);
        std::vector<const Item*> shown;
        for (const Item& item : items_) {
            if (search.matches(item.words)) shown.push_back(&item);
        }
        const Item* picked = !shown.empty() && pressed_in_dialog(Key::enter) ? shown.front() : nullptr;
        begin_list("items", px(280));
        visible_rows(shown.size(), [&](int row) {
            if (list_row(shown[row]->name, shown[row]->type.text())) picked = shown[row];
        });
        if (shown.empty()) note("No item matches.");
        ImGui::EndChild();
        if (picked) chosen_(picked->type);
        return dialog_buttons(nullptr) == DialogAnswer::cancel || picked;
    }

private:
    struct Item {
        FourCC type;
        std::string name;
        std::string words;
    };

    std::function<void(FourCC)> chosen_;
    std::vector<Item> items_;
    std::string search_;
};

} // namespace

std::string item_name(const Document& map, FourCC type) {
    if (!type) return "Nothing";
    const std::optional<RandomRange> range = random_item_range(type);
    if (!range) return map.text(map.catalogue->appearance(PlacementKind::unit, type, {}, 0, ArtMode::sd).name);
    return fmt::format("{} {}", range->level < 0 ? "Any" : fmt::format("Level {}", range->level),
                       range->item_class == 0 ? "item" : item_class_words[range->item_class]);
}

ItemClick item_row(const std::string& label, const std::string& name) {
    ImGui::PushID(label.c_str());
    row_label(label.c_str());
    const float side = ImGui::GetFrameHeight();
    const float width = ImGui::GetContentRegionAvail().x - (name.empty() ? 0 : side + px(2));
    const vec2 corner = vec(ImGui::GetCursorScreenPos());
    const vec2 padding = vec(ImGui::GetStyle().FramePadding);
    ItemClick click = ImGui::Button("##item", {width, 0}) ? ItemClick::choose : ItemClick::none;
    mark(label);
    report(label, name);
    if (!name.empty()) tooltip(name);
    draw_game_text(corner + padding, corner.x + width - padding.x, name.empty() ? "Empty" : name,
                   name.empty() ? Tone::dim : Tone::normal);
    if (!name.empty()) {
        ImGui::SameLine(0, px(2));
        if (ImGui::Button("×", {side, 0})) click = ItemClick::remove;
        mark("Clear " + label);
    }
    ImGui::PopID();
    return click;
}

void choose_item(Workspace& workspace, bool random_too, std::function<void(FourCC)> chosen) {
    workspace.host.show_dialog({"Choose an item", ItemChooser(workspace.document, random_too, std::move(chosen))});
}

} // namespace farsight::ui
