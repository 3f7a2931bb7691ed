#include <fmt/format.h>

#include "edit/places.h"
#include "ui/kit/widgets.h"
#include "ui/map/form.h"
#include "ui/map/region_tool.h"
#include "ui/map/search_list.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"

namespace farsight::ui {
namespace {

// Makes a row's edit of `change`, which is given the region as it is by then.
template <class Change>
auto editing_region(ListId id, Change change) {
    return [id, change](EditSession& session, auto value) {
        const Region* stored = find_region(session.document(), id);
        if (!stored) return;
        Region region = *stored;
        change(region, std::move(value));
        change_region(session, std::move(region));
    };
}

class RegionsPanel final : public Panel {
public:
    explicit RegionsPanel(Workspace& workspace) : form_(workspace), tool_(workspace.open) {}

    Tool* tool() override { return &tool_; }

    void update(Workspace& workspace, bool in_front) override {
        form_.update();
        overlay_.update(workspace, in_front);
    }

    void draw(Workspace& workspace) override {
        if (std::exchange(revision_, workspace.open.revision()) != workspace.open.revision()) {
            std::vector<SearchList::Row> rows;
            for (const Region& region : workspace.document.regions())
                rows.push_back({region.id, region.name, region.weather.text()});
            list_.set_rows(std::move(rows));
        }
        const float height = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing() * 9.5f;
        const Region* selected = tool_.selected();
        if (const auto id = list_.draw("Search regions", std::max(height, px(90)), selected ? selected->id : 0)) {
            tool_.select(*id);
            const Region& region = *tool_.selected();
            const vec2 centre = (region.min + region.max) / 2.0f;
            if (std::isfinite(centre.x + centre.y)) {
                workspace.jump_to({centre, ground_height(workspace.document.ground, centre)},
                                  std::max(glm::distance(region.min, region.max) * 0.7f, 512.0f));
            }
        }
        if (tool_.selected()) return draw_fields(*tool_.selected());
        hint_rows({{"Drag", "Draws a region"},
                   {"Click", "Selects one"},
                   {"Drag it", "Moves it; its handles resize it"},
                   {"Shift+drag", "Draws inside the selected one"}});
    }

private:
    void draw_fields(
        const Region region) { // NOLINT(performance-unnecessary-value-param): a row may replace the original
        const ListId id = region.id;
        ImGui::PushID(static_cast<int>(id));
        form_.text("Name", region.name,
                   editing_region(id, [](Region& r, std::string name) { r.name = std::move(name); }));
        constexpr const char* edges[] = {"West", "East", "South", "North"};
        for (int i = 0; i < 4; ++i) {
            const int axis = i / 2;
            const bool high = i % 2 == 1;
            form_.number(edges[i], (high ? region.max : region.min)[axis],
                         {high ? region.min[axis] : -1e5f, high ? 1e5f : region.max[axis], 4},
                         editing_region(id, [=](Region& r, float at) { (high ? r.max : r.min)[axis] = at; }));
        }
        form_.colour("Colour", region.colour, editing_region(id, [](Region& r, Rgba colour) { r.colour = colour; }));
        form_.weather(region.weather, editing_region(id, [](Region& r, FourCC weather) { r.weather = weather; }));
        if (button("Delete region", -1)) tool_.remove_selected();
        ImGui::PopID();
    }

    Form form_;
    RegionTool tool_;
    OverlayForTab overlay_{"Regions"};
    SearchList list_;
    std::optional<u64> revision_;
};

} // namespace

std::unique_ptr<Panel> make_regions_panel(Workspace& workspace) {
    return std::make_unique<RegionsPanel>(workspace);
}

} // namespace farsight::ui
