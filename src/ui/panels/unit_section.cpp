// The inspector's rows for units, heroes and what they carry. Each shows only where it applies to the type.
#include <fmt/format.h>

#include <algorithm>

#include "formats/map_lists.h"
#include "ui/dialogs/item_dialog.h"
#include "ui/kit/widgets.h"
#include "ui/panels/inspector.h"
#include "ui/shell/workspace.h"
#include "world/object_traits.h"
#include "world/script_link.h"

namespace farsight::ui {
namespace {

constexpr int largest_amount = 1'000'000'000;

// Changes those of the selected objects that `applies` to.
void set_units(Workspace& workspace, bool ObjectTraits::* applies, const std::function<void(Placement&)>& change) {
    set_selected(workspace, "Change unit", [&](Placement& placement) {
        const ObjectTraits traits = traits_of(workspace.document, placement);
        if (applies ? traits.*applies : traits.is_unit()) change(placement);
    });
}

struct AmountRow {
    const char* label;
    i32 UnitFields::* member;
    bool ObjectTraits::* applies; // null for every unit
    int low;
    int high;
    bool low_is_default;
    const char* format = "%d";

    void draw(Workspace& workspace, const Placement& first) const {
        if (int value = first.unit.*member;
            number_row(label, value, low, high, low_is_default && value == low ? "Default" : format))
            set_units(workspace, applies, [&](Placement& placement) { placement.unit.*member = value; });
    }
};

void acquisition_rows(Workspace& workspace, float range) {
    constexpr std::array names{"Normal", "Camp", "Own range"};
    constexpr std::array ranges{-1.0f, camp_acquire_range, 500.0f};
    int kind = range >= 0 ? 2 : range == camp_acquire_range ? 1 : 0;
    bool changed = combo("Acquisition", kind, names);
    tooltip("How near an enemy must come to be attacked. A camp waits until it is within 200.");
    if (changed) range = ranges[kind];
    if (int distance = static_cast<int>(std::min(range, 20000.0f));
        kind == 2 && number_row("Range", distance, 0, 20000)) {
        range = static_cast<float>(distance);
        changed = true;
    }
    if (changed) set_units(workspace, nullptr, [&](Placement& placement) { placement.unit.acquire_range = range; });
}

void waygate_row(Workspace& workspace, int destination) {
    const std::span<const Region> regions = workspace.document.regions();
    if (regions.empty()) return field("Destination", "The map has no regions", Tone::dim);
    std::vector<std::string> names{"None"};
    for (const Region& region : regions) names.push_back(region.name);
    const auto current = std::ranges::find(regions, destination, &Region::number);
    int index = current == regions.end() ? 0 : static_cast<int>(current - regions.begin()) + 1;
    if (!combo("Destination", index, names)) return;
    destination = index == 0 ? -1 : regions[index - 1].number;
    set_units(workspace, &ObjectTraits::waygate, [&](Placement& placement) { placement.unit.waygate = destination; });
}

void colour_row(Workspace& workspace, int colour) {
    std::vector<std::string> names{"Default"};
    for (int player = 1; player <= player_slots(workspace.document); ++player)
        names.push_back(fmt::format("As player {}", player));
    if (int index = std::clamp(colour, -1, static_cast<int>(names.size()) - 2) + 1; combo("Colour", index, names))
        set_units(workspace, &ObjectTraits::own_colour, [&](Placement& placement) { placement.colour = index - 1; });
}

} // namespace

void unit_section(Workspace& workspace, const Placement& first) {
    const ObjectTraits traits = traits_of(workspace.document, first);
    AmountRow{"Hit points", &UnitFields::hit_points, nullptr, -1, 100, true, "%d%%"}.draw(workspace, first);
    if (traits.mana || first.unit.mana >= 0)
        AmountRow{"Mana", &UnitFields::mana, nullptr, -1, largest_amount, true}.draw(workspace, first);
    if (traits.gold)
        AmountRow{"Gold", &UnitFields::gold, &ObjectTraits::gold, 0, largest_amount, false}.draw(workspace, first);
    if (traits.waygate) waygate_row(workspace, first.unit.waygate);
    if (!traits.gold && !traits.waygate) acquisition_rows(workspace, first.unit.acquire_range);
    if (traits.own_colour) colour_row(workspace, first.colour);
}

void hero_section(Workspace& workspace, const Placement& first) {
    constexpr bool ObjectTraits::* hero = &ObjectTraits::hero;
    AmountRow{"Hero level", &UnitFields::level, hero, 1, 10000, false}.draw(workspace, first);
    AmountRow{"Strength", &UnitFields::strength, hero, 0, largest_amount, true}.draw(workspace, first);
    AmountRow{"Agility", &UnitFields::agility, hero, 0, largest_amount, true}.draw(workspace, first);
    AmountRow{"Intelligence", &UnitFields::intelligence, hero, 0, largest_amount, true}.draw(workspace, first);

    std::vector<FourCC> skills = traits_of(workspace.document, first).skills;
    for (const UnitAbility& ability : first.unit.abilities) skills.push_back(ability.type);
    for (auto skill = skills.begin(); skill != skills.end(); ++skill) {
        if (std::find(skills.begin(), skill, *skill) != skill) continue;
        const auto learnt = std::ranges::find(first.unit.abilities, *skill, &UnitAbility::type);
        int level = learnt == first.unit.abilities.end() ? 0 : learnt->level;
        if (!number_row(("Skill " + skill->text()).c_str(), level, 0, most_skill_levels,
                        level == 0 ? "Not learnt" : "Level %d"))
            continue;
        set_units(workspace, hero, [&](Placement& placement) {
            if (placement.type == first.type) set_skill_level(placement.unit, *skill, level);
        });
    }
}

void inventory_section(Workspace& workspace, const Placement& first) {
    for (int slot = 0; slot < static_cast<int>(inventory_slots); ++slot) {
        const auto put = [&workspace, slot](FourCC type) {
            set_selected(workspace, "Change inventory", [&](Placement& placement) {
                std::vector<InventoryItem>& items = placement.unit.inventory;
                std::erase_if(items, [&](const InventoryItem& item) { return item.slot == slot; });
                if (type && traits_of(workspace.document, placement).inventory) items.push_back({slot, type});
                std::ranges::stable_sort(items, {}, &InventoryItem::slot);
            });
        };
        const auto item = std::ranges::find(first.unit.inventory, slot, &InventoryItem::slot);
        const bool filled = item != first.unit.inventory.end();
        const ItemClick click =
            item_row(fmt::format("Slot {}", slot + 1), filled ? item_name(workspace.document, item->type) : "");
        if (click == ItemClick::choose) choose_item(workspace, false, put);
        if (click == ItemClick::remove) put({});
    }
}

void random_section(Workspace& workspace, const Placement& first) {
    if (first.unit.random_mode == 1)
        field("Drawn from", fmt::format("Group {}, place {}", first.unit.random_table, first.unit.random_column));
    if (first.unit.random_mode == 2)
        field("Drawn from", fmt::format("A list of {} types", first.unit.random_choices.size()));
    RandomRange range = random_range_of(first.unit);
    bool changed = first.unit.random_mode != 0 && button("Draw by level instead", -1);
    if (first.unit.random_mode == 0) {
        changed |= number_row("Level", range.level, -1, highest_random_level, range.level < 0 ? "Any" : "%d");
        if (first.type == FourCC("iDNR")) changed |= combo("Class", range.item_class, item_class_words);
    }
    if (!changed) return;
    set_selected(workspace, "Change random object", [&](Placement& placement) {
        if (placement.type == first.type) set_random_range(placement.unit, range);
    });
}

void script_section(Workspace& workspace, const Placement& first) {
    const ScriptLink& link = *script_link(workspace.document);
    const LinkedObject* linked = link.find(first.id);
    const ScriptCreation* creation = linked ? linked->creation : nullptr;
    if (link.gives_units && first.kind == PlacementKind::unit) field("Source", "The script; the map has no unit file");
    if (!link.script->obstacle.empty())
        return note(fmt::format("Edits will not reach the game: {}.", link.script->obstacle), Tone::warning);
    if (is_start_location(first)) return field("Set in", "config");
    if (!linked) return field("Created in", "Added on saving");
    if (!creation)
        return note("No statement that creates it was found, so edits will not reach the game.", Tone::warning);
    field("Created in", creation->statement.function->name);
    if (creation->used_elsewhere) field("Triggers use", creation->variable());
}

} // namespace farsight::ui
