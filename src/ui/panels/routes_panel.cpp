#include "audit/routes/reach.h"
#include "audit/routes/routes.h"
#include "ui/kit/widgets.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/tools/tool.h"
#include "ui/view/live_pathing.h"
#include "ui/view/map_overlays.h"
#include "ui/view/outlines.h"
#include "world/document.h"
#include "world/owners.h"

namespace farsight::ui {
namespace {

constexpr Rgba route_colour{255, 255, 255, 255};
constexpr Rgba no_route_colour{255, 80, 80, 255};
constexpr Rgba reached_colour{60, 220, 255, 70};
constexpr Rgba sealed_colour{255, 130, 30, 150};
constexpr Rgba gap_colour{255, 235, 60, 255};
constexpr std::size_t most_gaps_drawn = 2000;

constexpr std::array<const char*, 4> travel_labels{"On foot", "Flying", "Floating", "Amphibious"};
constexpr std::array<const char*, 4> size_labels{"Under 16: critters", "16 to 31: workers, footmen",
                                                 "32 to 47: heroes, knights", "48 and up: siege, tauren"};

// The first click sets the start and the second the end. Between them the end follows the pointer.
class RouteEnds final : public Tool {
public:
    bool update(const ToolInput& input, ToolOutput& output) override {
        const Pointer& pointer = input.pointer;
        if (input.key == Key::escape) clear();
        if (!pointer.over || !pointer.ground) return true;
        if (pointer.pressed && !following_) from = *pointer.ground;
        if (pointer.pressed) following_ = !following_;
        if (following_ || pointer.pressed) to = *pointer.ground;
        if (!from) output.marks.hint = "Click where the unit starts";
        return true;
    }

    void clear() {
        from = to = std::nullopt;
        following_ = false;
    }

    std::optional<vec2> from;
    std::optional<vec2> to;

private:
    bool following_ = false;
};

class RoutesPanel final : public Panel {
    Tool* tool() override { return &ends_; }

    void update(Workspace& workspace, bool in_front) override {
        if (!in_front) return;
        if (!pathing_.update(workspace.open).empty()) {
            finder_.reset();
            gaps_.reset();
        }
        if (!finder_) {
            finder_.emplace(workspace.document, pathing_.game().grid(), traveller_);
            routed_.reset();
            reach_.reset();
        }
        if (shows_reach_ || shows_gaps_) {
            const std::vector<vec2> origins = survey_origins(workspace.document);
            if (std::exchange(origins_, origins) != origins) {
                reach_.reset();
                gaps_.reset();
            }
        }
        if (shows_reach_) add_reach(workspace);
        if (shows_gaps_) add_gaps(workspace);
        if (ends_.from && ends_.to) add_route(workspace, *ends_.from, *ends_.to);
    }

    void add_route(Workspace& workspace, vec2 from, vec2 to) {
        if (std::exchange(routed_, std::pair(from, to)) != std::pair(from, to)) route_ = finder_->route(from, to);
        const Heightfield& ground = workspace.document.ground;
        const auto on_ground = [&](vec2 point) { return vec3(point, ground_height(ground, point)); };
        const bool found = route_.reachable();
        const std::vector<vec2> points = found ? route_.points : std::vector{from, to};
        for (std::size_t leg = 1; leg < points.size(); ++leg) {
            const int pieces = static_cast<int>(glm::distance(points[leg - 1], points[leg]) / ground.spacing) + 1;
            const auto along = [&](int i) {
                return on_ground(glm::mix(points[leg - 1], points[leg], 1.0f * i / pieces));
            };
            for (int i = 0; i < pieces; i += found ? 1 : 2) {
                workspace.view.overlays.lines_on_top.push_back(
                    {along(i), found ? route_colour : no_route_colour, along(i + 1), px(3)});
            }
        }
        workspace.view.marks.labels.push_back({on_ground(from), "Start"});
        workspace.view.marks.labels.push_back(
            {on_ground(to) + vec3(0, 0, 96), found ? length_text() : "No route", found ? Tone::normal : Tone::error});
    }

    std::string length_text() const { return count_text(static_cast<u64>(std::round(route_.length))); }

    // The route's start, or before there is one the players' starts.
    std::vector<vec2> survey_origins(const Document& map) const {
        if (ends_.from) return {*ends_.from};
        std::vector<vec2> origins;
        for (const auto& start : start_locations(map)) origins.push_back(start.second);
        return origins;
    }

    void add_reach(Workspace& workspace) {
        if (!reach_) {
            std::vector<int> areas;
            for (const vec2 origin : origins_) {
                if (const std::optional<int> area = finder_->area_at(origin)) areas.push_back(*area);
            }
            const std::vector<Reach> cells = reach_from(finder_->clearance(), areas);
            const ivec2 size = finder_->clearance().rows().size();
            Image image = Image::filled(size.x, size.y);
            for_each_in({{0, 0}, size}, [&](ivec2 cell) {
                constexpr std::array colours{Rgba(0), reached_colour, sealed_colour};
                image.at(cell.x, size.y - 1 - cell.y) =
                    colours[static_cast<std::size_t>(cells[cell.y * size.x + cell.x])];
            });
            reach_ = std::make_shared<Image>(std::move(image));
        }
        workspace.view.overlays.ground.push_back(over_all_cells(workspace.document, reach_));
    }

    static std::pair<vec2, vec2> bounds_of_gap(const Document& map, const Rect& cells) {
        return {map.ground.origin + vec2(cells.min) * cell_size, map.ground.origin + vec2(cells.max) * cell_size};
    }

    void add_gaps(Workspace& workspace) {
        if (!gaps_) {
            std::vector<ivec2> cells;
            cells.reserve(origins_.size());
            for (const vec2 origin : origins_) cells.push_back(cell_at(workspace.document.map()->terrain, origin));
            gaps_ = narrow_gaps(pathing_.game().grid(), cells);
        }
        for (const Rect& gap : std::span(*gaps_).first(std::min(gaps_->size(), most_gaps_drawn))) {
            const auto [low, high] = bounds_of_gap(workspace.document, gap);
            add_outline(workspace.view.overlays.lines_on_top, workspace.document.ground, corners_of(low, high),
                        gap_colour, px(2));
        }
    }

    void draw(Workspace& workspace) override {
        heading("Unit");
        int travel = static_cast<int>(traveller_.travel);
        int size = traveller_.side() - 1;
        const bool moved_otherwise = combo("Moves", travel, travel_labels);
        if (combo("Collision", size, size_labels) || moved_otherwise) {
            traveller_ = {static_cast<Travel>(travel), 16.0f * size};
            finder_.reset();
            workspace.host.stay_awake();
        }

        heading("Route");
        if (!ends_.from) {
            note("Click two points of the map. Trees and buildings are in the way; units are not.");
        } else {
            field("Length", route_.reachable() ? length_text() : describe(route_),
                  route_.reachable() ? Tone::normal : Tone::warning);
            if (button("Clear")) ends_.clear();
        }

        heading("Survey");
        checkbox("What can be reached", shows_reach_);
        if (shows_reach_) {
            key_row(reached_colour, ends_.from ? "From the route's start" : "From the players' starts");
            key_row(sealed_colour, "Sealed off");
        }
        checkbox("Gaps for small units", shows_gaps_);
        tooltip("Passages that a footman can walk through and a hero cannot.");
        if (shows_gaps_ && gaps_) draw_gaps(workspace);
    }

    void draw_gaps(Workspace& workspace) const {
        field("Gaps", count_text(gaps_->size()));
        begin_list("gaps");
        visible_rows(gaps_->size(), [&](int index) {
            const auto [low, high] = bounds_of_gap(workspace.document, (*gaps_)[index]);
            const vec2 middle = (low + high) / 2.0f;
            if (list_row(fmt::format("{}, {}", whole_text(middle.x), whole_text(middle.y))))
                workspace.jump_to(vec3(middle, ground_height(workspace.document.ground, middle)));
        });
        ImGui::EndChild();
    }

    RouteEnds ends_;
    Traveller traveller_;
    bool shows_reach_ = false;
    bool shows_gaps_ = false;

    LivePathing pathing_;
    std::optional<RouteFinder> finder_;
    std::optional<std::pair<vec2, vec2>> routed_; // the ends that `route_` is for
    Route route_;
    std::vector<vec2> origins_;
    std::shared_ptr<const Image> reach_;
    std::optional<std::vector<Rect>> gaps_;
};

} // namespace

std::unique_ptr<Panel> make_routes_panel(Workspace&) {
    return std::make_unique<RoutesPanel>();
}

} // namespace farsight::ui
