#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "platform/paths.h"
#include "ui/kit/widgets.h"
#include "ui/panels/object_text.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/view/outlines.h"
#include "world/catalogue.h"
#include "world/document.h"
#include "world/team_colours.h"

namespace farsight::ui {
namespace {

// Map files count these from 1.
const char* name_in(std::span<const char* const> names, int number) {
    return number >= 1 && number <= std::ssize(names) ? names[number - 1] : "Any";
}

void text_row(const Document& document, const char* label, const std::string& stored) {
    const std::string coded = map_text(document, stored);
    if (coded.empty()) return;
    field_label(label);
    game_text(coded);
    report(label, document.text(stored));
}

void map_rows(const Document& document) {
    const MapTerrain& terrain = document.map()->terrain;
    if (document.info()) {
        const MapInfo& info = *document.info();
        if (const std::string about = map_text(document, info.description); !about.empty()) {
            game_text(about);
            ImGui::Spacing();
        }
        text_row(document, "Author", info.author);
        text_row(document, "Players", info.suggested_players);
        field("Style", info.flags & MapInfo::melee_flag ? "Melee" : "Custom");
        field("Script", info.script_language == 1 ? "Lua" : "JASS");
        if (const auto& game = info.game_version; game[0] > 0)
            field("Game", fmt::format("{}.{}.{}", game[0], game[1], game[2]));
        field("Playable", fmt::format("{} × {}", info.playable_size.x, info.playable_size.y));
    }
    field("Tiles", fmt::format("{} × {}", terrain.width - 1, terrain.height - 1));
    field("Tileset", document.catalogue->tileset_name(terrain.tileset));
    field("Doodads", count_text(document.count(PlacementKind::doodad)));
    field("Units", count_text(document.count(PlacementKind::unit)));
    field("Imports", count_text(document.imports().size()));
}

void scene_rows(const Document& document) {
    const Heightfield& ground = document.ground;
    const Landscape& landscape = *document.landscape();
    field("Samples", fmt::format("{} × {}", ground.width, ground.height));
    field("Spacing", fmt::format("{:g}", ground.spacing));
    field("Height scale", fmt::format("{:g}", landscape.height_scale));
    field("Wraps", ground.wrap ? "Yes" : "No");
    field("Water level", landscape.water_level ? fmt::format("{:g}", *landscape.water_level) : "None");
    field("Models", count_text(document.placements.size()));
}

void jump_to_place(Workspace& workspace, vec2 place, float radius) {
    if (std::isfinite(place.x + place.y + radius))
        workspace.jump_to({place, ground_height(workspace.document.ground, place)}, radius);
}

void player_rows(Workspace& workspace) {
    constexpr std::array races{"Human", "Orc", "Undead", "Night elf"};
    constexpr std::array controllers{"User", "Computer", "Neutral", "Rescuable"};
    const Document& document = workspace.document;
    for (const MapPlayer& player : document.info()->players) {
        ImGui::PushID(&player);
        swatch(team_colour(player.slot));
        if (list_row(player_name(document, player.slot), name_in(races, player.race)))
            jump_to_place(workspace, player.start, 0);
        const auto in_force = [&player](const MapForce& force) {
            return player.slot >= 0 && player.slot < 32 && (force.players >> player.slot & 1) != 0;
        };
        const auto force = std::ranges::find_if(document.info()->forces, in_force);
        tooltip(fmt::format("{}{}{}", name_in(controllers, player.controller),
                            force == document.info()->forces.end() ? "" : ", in ",
                            force == document.info()->forces.end() ? "" : document.text(force->name)));
        ImGui::PopID();
    }
}

template <class Item, class Jump>
void named_rows(const Document& document, std::span<const Item> items, Jump&& jump) {
    ImGui::PushID(items.data());
    visible_rows(items.size(), [&](int i) {
        if (list_row(map_text(document, items[i].name))) jump(items[i]);
    });
    ImGui::PopID();
}

class MapPanel final : public Panel {
public:
    void draw(Workspace& workspace) override {
        const Document& document = workspace.document;
        const std::string name = document.info() ? map_text(document, document.info()->name) : "";
        title(name.empty() ? document.name : name);
        document.map() ? map_rows(document) : scene_rows(document);
        if (!document.path.empty()) {
            field("File", to_utf8(document.path.filename()));
            tooltip(to_utf8(document.path));
        }
        if (document.info() && !document.info()->players.empty() && section("Players")) player_rows(workspace);
        if (!document.cameras().empty() && section("Cameras", false)) {
            named_rows(document, document.cameras(),
                       [&](const MapCamera& camera) { workspace.view.camera = camera_of(document, camera); });
        }
        if (!document.regions().empty() && section("Regions", false)) {
            named_rows(document, document.regions(), [&](const Region& region) {
                workspace.view.shown_overlays.emplace("Regions");
                jump_to_place(workspace, (region.min + region.max) / 2.0f, glm::distance(region.min, region.max) / 2);
            });
        }
    }
};

} // namespace

std::unique_ptr<Panel> make_map_panel(Workspace&) {
    return std::make_unique<MapPanel>();
}

} // namespace farsight::ui
