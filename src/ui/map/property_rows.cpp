#include "ui/map/property_rows.h"

#include <fmt/format.h>

#include "edit/new_map.h"
#include "edit/properties.h"
#include "ui/kit/widgets.h"
#include "ui/map/search_list.h"
#include "ui/panels/object_text.h"
#include "ui/shell/workspace.h"
#include "world/catalogue.h"
#include "world/owners.h"
#include "world/team_colours.h"

namespace farsight::ui {
namespace {

constexpr std::array race_titles{"Selectable", "Human", "Orc", "Undead", "Night elf"};
constexpr std::array controller_titles{"User", "Computer", "Neutral", "Rescuable"};
constexpr std::array fog_style_titles{"Linear", "Exponential", "Exponential squared"};
constexpr std::array<const char*, force_options.size()> force_option_titles{
    "Allied", "Allied victory", "Shared vision", "Shared control", "Shared advanced control"};

// Makes a row's edit of `change`, which is given the properties as they are by then.
template <class Change>
auto editing_info(Change change) {
    return [change](EditSession& session, auto value) {
        MapInfo info = editable_info(session.document());
        change(info, std::move(value));
        set_properties(session, std::move(info));
    };
}

void switch_bit(u32& flags, u32 bit, bool on) {
    flags = on ? flags | bit : flags & ~bit;
}

} // namespace

bool tileset_row(const char* label, const Workspace& workspace, char& letter, const char* none) {
    std::string letters;
    std::vector<std::string> names;
    const auto offer = [&](char one) {
        letters += one;
        names.push_back(one == 0 ? none : workspace.document.catalogue->tileset_name(one));
    };
    const char current = none && letter < 'A' ? '\0' : letter;
    if (none) offer(0);
    for (const Tileset& tileset : stock_tilesets()) offer(tileset.letter);
    if (current != 0 && letters.find(current) == std::string::npos) offer(current);
    int index = static_cast<int>(letters.find(current));
    if (!combo(label, index, names)) return false;
    letter = letters[index];
    return true;
}

void PropertyRows::change(const char* name, const std::function<void(MapInfo&)>& change) {
    workspace_.open.edit(
        name, [&](EditSession& session) { editing_info([&](MapInfo& info, int) { change(info); })(session, 0); });
}

void PropertyRows::text_row(const char* label, const MapInfo& info, std::string MapInfo::* member, int lines) {
    form_.text(label, info.*member,
               editing_info([member](MapInfo& i, std::string text) { i.*member = std::move(text); }), lines);
    // The field neither wraps nor shows colours.
    if (lines > 1 && !(info.*member).empty()) game_text(info.*member);
}

void PropertyRows::flag_row(const char* label, const MapInfo& info, u32 flag) {
    form_.flag(label, (info.flags & flag) != 0,
               editing_info([flag](MapInfo& i, bool on) { switch_bit(i.flags, flag, on); }));
}

void PropertyRows::draw() {
    const MapInfo info = editable_info(workspace_.document);
    if (!info.complete) note("The map's war3map.w3i is cut short, so its properties cannot be changed.", Tone::warning);
    const std::string revealed = std::exchange(revealed_, {});
    const auto part = [&](const char* label, bool open_at_first) {
        return section(label, open_at_first, revealed == label);
    };
    if (part("About", true)) {
        text_row("Name", info, &MapInfo::name);
        text_row("Author", info, &MapInfo::author);
        text_row("Suggested", info, &MapInfo::suggested_players);
        text_row("Description", info, &MapInfo::description, 3);
    }
    if (part("Loading screen", false)) {
        text_row("Title", info, &MapInfo::loading_title);
        text_row("Subtitle", info, &MapInfo::loading_subtitle);
        text_row("Loading text", info, &MapInfo::loading_text, 4);
    }
    if (part("Light and weather", false)) atmosphere_rows(info);
    if (part("Players", false)) player_rows(info);
    if (part("Forces", false)) force_rows(info);
}

void PropertyRows::atmosphere_rows(const MapInfo& info) {
    if (char light = info.light_tileset; tileset_row("Light", workspace_, light, "The tileset's"))
        change("Change light", [light](MapInfo& i) { i.light_tileset = light; });
    form_.weather(info.weather, editing_info([](MapInfo& i, FourCC weather) { i.weather = weather; }));
    flag_row("Fog", info, MapInfo::fog_flag);
    if (info.uses_fog()) {
        const MapFog& fog = info.fog;
        if (int style = fog.style; combo("Fog style", style, fog_style_titles))
            change("Change fog", [style](MapInfo& i) { i.fog.style = style; });
        form_.number("Fog start", fog.start, {-100000, fog.end - 1, 10},
                     editing_info([](MapInfo& i, float at) { i.fog.start = at; }));
        form_.number("Fog end", fog.end, {fog.start + 1, 100000, 10},
                     editing_info([](MapInfo& i, float at) { i.fog.end = at; }));
        if (fog.style != 0) {
            form_.number("Density", fog.density, {0, 1, 0.002f, "%.3f"},
                         editing_info([](MapInfo& i, float density) { i.fog.density = density; }));
        }
        form_.colour("Fog colour", fog.colour, editing_info([](MapInfo& i, Rgba colour) { i.fog.colour = colour; }));
    }
    flag_row("Tint the water", info, MapInfo::water_tint_flag);
    if (info.uses_water_tint())
        form_.colour("Water tint", info.water_tint, editing_info([](MapInfo& i, Rgba tint) { i.water_tint = tint; }));
}

void PropertyRows::player_rows(const MapInfo& info) {
    const Document& map = workspace_.document;
    for (std::size_t i = 0; i < info.players.size(); ++i) {
        const MapPlayer& player = info.players[i];
        ImGui::PushID(static_cast<int>(i));
        swatch(team_colour(player.slot));
        if (list_row(player_name(map, player.slot), race_titles[std::clamp(player.race, 0, 4)], player.slot == slot_)) {
            slot_ = player.slot == slot_ ? -1 : player.slot;
            if (slot_ >= 0 && std::isfinite(player.start.x + player.start.y))
                workspace_.jump_to({player.start, ground_height(map.ground, player.start)});
        }
        if (player.slot == slot_) player_fields(info, i);
        ImGui::PopID();
    }
    int slot = 0;
    while (std::ranges::count(info.players, slot, &MapPlayer::slot) > 0) ++slot;
    if (slot < player_slots(map) && button("Add a player", -1)) {
        slot_ = slot;
        workspace_.open.edit("Add player",
                             [&](EditSession& session) { add_player(session, slot, workspace_.view.camera.target); });
    }
    tooltip("Its start location goes in the middle of the view");
}

void PropertyRows::player_fields(const MapInfo& info, std::size_t index) {
    const MapPlayer& player = info.players[index];
    form_.text("Player name", player.name, editing_info([index](MapInfo& i, std::string name) {
                   if (index < i.players.size()) i.players[index].name = std::move(name);
               }));
    if (int race = player.race; combo("Race", race, race_titles))
        change("Change race", [&](MapInfo& i) { i.players[index].race = race; });
    if (int controller = player.controller - 1; combo("Controller", controller, controller_titles))
        change("Change controller", [&](MapInfo& i) { i.players[index].controller = controller + 1; });
    std::vector<std::string> forces;
    int force = -1;
    for (const MapForce& other : info.forces) {
        if (force < 0 && is_in_force(other, player.slot)) force = static_cast<int>(forces.size());
        forces.push_back(other.name);
    }
    if (combo("Force", force, forces)) change("Change force", [&](MapInfo& i) { put_in_force(i, player.slot, force); });
    form_.flag("Fixed start location", (player.fixed_start & 1) != 0, editing_info([index](MapInfo& i, bool fixed) {
                   i.players[index].fixed_start = (i.players[index].fixed_start & ~1) | (fixed ? 1 : 0);
               }));
    if (button("Remove this player", -1))
        workspace_.open.edit("Remove player", [&](EditSession& session) { remove_player(session, player.slot); });
    ImGui::Separator();
}

void PropertyRows::force_rows(const MapInfo& info) {
    flag_row("Use these forces", info, custom_forces_flag);
    flag_row("Fixed player settings", info, fixed_players_flag);
    for (std::size_t i = 0; i < info.forces.size(); ++i) {
        const auto members = std::ranges::count_if(
            info.players, [&](const MapPlayer& player) { return is_in_force(info.forces[i], player.slot); });
        ImGui::PushID(static_cast<int>(i));
        if (list_row(info.forces[i].name, counted(members, "player"), i == force_)) force_ = i;
        ImGui::PopID();
    }
    if (const std::size_t index = force_; index < info.forces.size()) {
        ImGui::PushID(static_cast<int>(index));
        form_.text("Force name", info.forces[index].name, editing_info([index](MapInfo& i, std::string name) {
                       if (index < i.forces.size()) i.forces[index].name = std::move(name);
                   }));
        for (std::size_t option = 0; option < force_options.size(); ++option) {
            const u32 bit = force_options[option].flag;
            form_.flag(force_option_titles[option], (info.forces[index].flags & bit) != 0,
                       editing_info([=](MapInfo& i, bool on) { switch_bit(i.forces[index].flags, bit, on); }));
        }
        ImGui::PopID();
    }
    const std::string_view clicked = button_row({"Add a force", "Remove force"});
    if (clicked == "Add a force") {
        force_ = info.forces.size();
        change("Add force", add_force);
    }
    if (clicked == "Remove force" && force_ < info.forces.size())
        change("Remove force", [this](MapInfo& i) { remove_force(i, std::exchange(force_, 0)); });
}

} // namespace farsight::ui
