#include <fmt/format.h>

#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "platform/paths.h"
#include "ui/kit/widgets.h"
#include "ui/map/property_rows.h"
#include "ui/panels/object_text.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "world/catalogue.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

void map_rows(const Document& document) {
    const MapTerrain& terrain = document.map()->terrain;
    if (document.info()) {
        const MapInfo& info = *document.info();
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

class MapPanel final : public Panel {
public:
    explicit MapPanel(Workspace& workspace) : properties_(workspace) {}

    void update(Workspace&, bool) override { properties_.update(); }

    void draw(Workspace& workspace) override {
        const Document& document = workspace.document;
        const std::string name = document.info() ? map_text(document, document.info()->name) : "";
        title(name.empty() ? document.name : name);
        if (document.info()) properties_.draw();
        if (document.info() && !section("Facts")) return;
        document.map() ? map_rows(document) : scene_rows(document);
        if (!document.path.empty()) {
            field("File", to_utf8(document.path.filename()));
            tooltip(to_utf8(document.path));
        }
    }

    void reveal(std::string_view label) { properties_.reveal(label); }

private:
    PropertyRows properties_;
};

} // namespace

std::unique_ptr<Panel> make_map_panel(Workspace& workspace) {
    return std::make_unique<MapPanel>(workspace);
}

void show_map_section(Workspace& workspace, std::string_view label) {
    if (auto* panel = dynamic_cast<MapPanel*>(workspace.panel("Map"))) panel->reveal(label);
}

} // namespace farsight::ui
