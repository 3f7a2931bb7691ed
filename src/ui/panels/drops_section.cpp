#include <fmt/format.h>

#include <algorithm>

#include "formats/item_tables.h"
#include "ui/dialogs/item_dialog.h"
#include "ui/kit/widgets.h"
#include "ui/panels/inspector.h"
#include "ui/shell/workspace.h"
#include "world/object_traits.h"

namespace farsight::ui {
namespace {

void set_drops(Workspace& workspace, int table, std::vector<ItemSet> sets) {
    std::erase(sets, ItemSet());
    set_selected(workspace, "Change item drops", [&](Placement& placement) {
        if (!traits_of(workspace.document, placement).drops()) return;
        placement.item_table = table;
        placement.item_sets = sets;
    });
}

int unused_chance(const ItemSet& set) {
    i64 rest = 100;
    for (const Chance& chance : set) rest -= chance.percent;
    return static_cast<int>(std::clamp<i64>(rest, 0, 100));
}

// In a set that is full, all share alike.
void add_to_set(ItemSet& set, FourCC type) {
    const int rest = unused_chance(set);
    set.push_back({type, rest});
    const int count = static_cast<int>(set.size());
    for (int i = 0; rest == 0 && i < count; ++i) set[i].percent = 100 / count + (i < 100 % count ? 1 : 0);
}

// True if the object uses a table.
bool table_rows(Workspace& workspace, const Placement& first) {
    const Document& map = workspace.document;
    const std::vector<ItemTable> tables = map.info() ? read_item_tables(*map.info()) : std::vector<ItemTable>();
    if (tables.empty() && first.item_table < 0) return false;
    std::vector<std::string> names{"Its own"};
    for (const ItemTable& table : tables) names.push_back(map.text(table.name));
    const auto used = std::ranges::find(tables, first.item_table, &ItemTable::number);
    if (first.item_table >= 0 && used == tables.end())
        names.push_back(fmt::format("Table {}, which is missing", first.item_table));
    int index = first.item_table < 0 ? 0 : static_cast<int>(used - tables.begin()) + 1;
    // Leaving a table starts from a copy of it.
    if (combo("Table", index, names) && index <= std::ssize(tables))
        set_drops(workspace, index == 0 ? -1 : tables[index - 1].number,
                  index > 0              ? std::vector<ItemSet>()
                  : used == tables.end() ? first.item_sets
                                         : used->sets);
    if (used == tables.end()) return first.item_table >= 0;
    for (const ItemSet& set : used->sets) {
        std::string words;
        for (const Chance& chance : set)
            words += fmt::format("{}{}% {}", words.empty() ? "" : ", ", chance.percent, item_name(map, chance.type));
        note(words);
    }
    return true;
}

} // namespace

void drops_section(Workspace& workspace, const Placement& first) {
    if (table_rows(workspace, first)) return;
    std::vector<ItemSet> sets = first.item_sets;
    // An entry past the end is a new one.
    const auto choose = [&](std::size_t set, std::size_t entry) {
        choose_item(workspace, true, [&workspace, sets = first.item_sets, set, entry](FourCC type) mutable {
            sets.resize(std::max(sets.size(), set + 1));
            if (entry < sets[set].size()) sets[set][entry].type = type;
            if (entry >= sets[set].size()) add_to_set(sets[set], type);
            set_drops(workspace, -1, sets);
        });
    };
    for (std::size_t set = 0; set < sets.size(); ++set) {
        for (std::size_t entry = 0; entry < sets[set].size(); ++entry) {
            const std::string name =
                fmt::format("Drop {}{}", set + 1, sets[set].size() > 1 ? fmt::format(".{}", entry + 1) : "");
            Chance& chance = sets[set][entry];
            const ItemClick click = item_row(name, item_name(workspace.document, chance.type));
            ImGui::PushID(name.c_str());
            const int most = std::clamp(chance.percent, 0, 100) + unused_chance(sets[set]);
            const bool changed = number_row("Chance", chance.percent, 0, most, "%d%%");
            ImGui::PopID();
            if (click == ItemClick::choose) choose(set, entry);
            if (click == ItemClick::remove) sets[set].erase(sets[set].begin() + static_cast<std::ptrdiff_t>(entry));
            if (click == ItemClick::remove || changed) set_drops(workspace, -1, sets);
        }
        if (button(fmt::format("Add a choice to drop {}", set + 1).c_str(), -1)) choose(set, sets[set].size());
    }
    if (button("Add a drop", -1)) choose(sets.size(), 0);
    tooltip("Each drop gives at most one item, drawn from its choices.");
}

} // namespace farsight::ui
