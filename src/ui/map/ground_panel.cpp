#include <fmt/format.h>

#include "edit/script_steps.h"
#include "edit/terrain_types.h"
#include "edit/tilesets.h"
#include "ui/kit/widgets.h"
#include "ui/map/property_rows.h"
#include "ui/map/search_list.h"
#include "ui/map/size_rows.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/tools/ground_picker.h"
#include "world/catalogue.h"

namespace farsight::ui {
namespace {

// Chooses a type from any tileset, or by its id. Without `replaced` it is added.
struct TerrainTypeDialog {
    Workspace& workspace;
    TerrainList list;
    FourCC replaced;
    char tileset;
    std::shared_ptr<GroundPicker> picker = std::make_shared<GroundPicker>();
    std::string typed;

    bool operator()() {
        if (tileset_row("From", workspace, tileset)) typed.clear();
        const std::span<const Tileset> known = stock_tilesets();
        if (const auto set = std::ranges::find(known, tileset, &Tileset::letter); set != known.end()) {
            const std::vector<FourCC> ids = list == TerrainList::ground ? ground_ids_of(*set) : cliff_ids_of(*set);
            const int before = static_cast<int>(std::ranges::find(ids, FourCC(typed)) - ids.begin());
            int index = before;
            picker->swatches(workspace, ids, list == TerrainList::cliff, index);
            if (index != before) typed = ids[index].text();
        }
        text_input("Id", typed);
        const DialogAnswer answer = dialog_buttons(replaced ? "Replace" : "Add");
        if (answer != DialogAnswer::accept) return answer == DialogAnswer::cancel;
        return workspace.open.edit(replaced ? "Replace type" : "Add type", [&](EditSession& session) {
            replaced ? replace_terrain_type(session, list, replaced, type_id(typed))
                     : add_terrain_type(session, list, type_id(typed));
        });
    }
};

enum GroundPage { grounds_page, cliffs_page, size_page };

class GroundPanel final : public Panel {
public:
    explicit GroundPanel(Workspace& workspace) : size_(workspace) {}

    void update(Workspace&, bool in_front) override { size_.update(in_front && page_ == size_page); }

    void draw(Workspace& workspace) override {
        segments(page_, std::array{"Grounds", "Cliffs", "Size"});
        if (page_ == size_page) return size_.draw();
        if (char letter = workspace.document.tileset(); tileset_row("Tileset", workspace, letter))
            workspace.open.edit("Change tileset",
                                [&](EditSession& session) { set_tileset(session, letter, swaps_types_); });
        checkbox("Swap its types too", swaps_types_);
        tooltip("A new tileset brings its own ground and cliffs in place of the old one's");
        page_ == cliffs_page ? list_rows(workspace, TerrainList::cliff, cliff_)
                             : list_rows(workspace, TerrainList::ground, ground_);
    }

    void show(GroundPage page) { page_ = page; }

private:
    void list_rows(Workspace& workspace, TerrainList list, int& index) {
        const MapTerrain& terrain = workspace.document.map()->terrain;
        const bool cliffs = list == TerrainList::cliff;
        const std::vector<FourCC> ids = types_in(terrain, list);
        heading(cliffs ? "Cliff types" : fmt::format("Ground types: {} of {}", ids.size(), room_in(terrain, list)));
        index = std::max(std::min(index, static_cast<int>(ids.size()) - 1), 0);
        picker_.swatches(workspace, ids, cliffs, index);
        const FourCC id = ids.empty() ? FourCC() : ids[index];
        const std::string_view clicked = button_row({"Add…", "Replace…", "Remove"});
        if (clicked == "Add…" || (clicked == "Replace…" && id)) {
            const FourCC replaced = clicked == "Add…" ? FourCC() : id;
            workspace.host.show_dialog({replaced ? "Replace " + id.text()
                                        : cliffs ? "Add a cliff type"
                                                 : "Add a ground type",
                                        TerrainTypeDialog{workspace, list, replaced, workspace.document.tileset()}});
        }
        if (clicked == "Remove")
            workspace.open.edit("Remove type", [&](EditSession& session) { remove_terrain_type(session, list, id); });
        if (const std::string_view way = button_row({"Earlier", "Later"}); !way.empty() && id) {
            index = std::clamp(index + (way == "Later" ? 1 : -1), 0, static_cast<int>(ids.size()) - 1);
            workspace.open.edit("Reorder types",
                                [&](EditSession& session) { move_terrain_type(session, list, id, index); });
        }
        if (!cliffs) tooltip("A later ground is drawn over an earlier one");
    }

    SizeRows size_;
    GroundPicker picker_;
    int page_ = grounds_page;
    int ground_ = 0;
    int cliff_ = 0;
    bool swaps_types_ = true;
};

void show_ground_page(Workspace& workspace, GroundPage page) {
    if (auto* panel = dynamic_cast<GroundPanel*>(workspace.panel("Ground"))) panel->show(page);
}

} // namespace

std::unique_ptr<Panel> make_ground_panel(Workspace& workspace) {
    return std::make_unique<GroundPanel>(workspace);
}

void show_resize(Workspace& workspace) {
    show_ground_page(workspace, size_page);
}

void show_ground_types(Workspace& workspace) {
    show_ground_page(workspace, grounds_page);
}

void show_cliff_types(Workspace& workspace) {
    show_ground_page(workspace, cliffs_page);
}

} // namespace farsight::ui
