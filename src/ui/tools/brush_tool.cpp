#include "ui/tools/brush_tool.h"

#include <algorithm>

#include "edit/brush_preview.h"
#include "edit/water.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/tools/tool_shapes.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr double seconds_per_dab = 0.05;
constexpr int most_dabs_per_frame = 48;

float smallest_radius(BrushKind kind) {
    return kind == BrushKind::pathing ? smallest_pathing_radius : 0.5f;
}

Rgba brush_colour(const Brush& brush) {
    const bool takes_away =
        brush.erase || brush.kind == BrushKind::lower || (brush.kind == BrushKind::cliff && brush.layer_step < 0);
    if (takes_away) return erasing_colour;
    if (brush.kind == BrushKind::colour) return {glm::mix(brush.colour, vec3(1), 0.3f) * 255.0f, 255};
    return adding_colour;
}

bool can_erase(BrushKind kind) {
    return kind == BrushKind::blight || kind == BrushKind::ramp || kind == BrushKind::water ||
           kind == BrushKind::boundary || kind == BrushKind::pathing;
}

bool has_opposite(BrushKind kind) {
    return kind == BrushKind::raise || kind == BrushKind::lower || kind == BrushKind::noise ||
           kind == BrushKind::cliff || can_erase(kind);
}

bool fades(BrushKind kind) {
    return !brush_snaps(kind) || kind == BrushKind::water;
}

const char* what_it_does(BrushKind kind) {
    switch (kind) {
        case BrushKind::flatten: return "Levels the ground to the height where the stroke starts.";
        case BrushKind::cliff:
            return "Works from the level where the stroke starts. Steps over two levels are terraced.";
        case BrushKind::ramp: return "Paint across a straight cliff that is one level high.";
        case BrushKind::water: return "Start in water to extend it at the same level.";
        case BrushKind::boundary: return "Makes tiles unplayable, like the map's border.";
        case BrushKind::pathing: return "What you paint stays, whatever ground and doodads call for.";
        default: return nullptr;
    }
}

} // namespace

BrushTool::BrushTool(OpenDocument& open)
    : open_(open), water_depth_(deep_water_depth), largest_radius_(open.document().map() ? 32 : 128) {
    brush_.radius = open.document().map() ? 2.5f : 12;
    brush_.falloff = 0.8f;
    brush_.colour = {0.76f, 0.66f, 0.44f};
}

void BrushTool::draw(Workspace& workspace) {
    kind_buttons(workspace);
    report("brush", brush_titles[static_cast<std::size_t>(brush_.kind)]);
    heading("Brush");
    row_label("Shape");
    if (int shape = static_cast<int>(brush_.shape); segments(shape, std::array{"Circle", "Square"}))
        brush_.shape = static_cast<BrushShape>(shape);
    slider("Radius", brush_.radius, smallest_radius(brush_.kind), largest_radius_, "%.1f", true);
    if (fades(brush_.kind)) slider("Falloff", brush_.falloff, 0, 1);
    option_rows(workspace);
    if (const char* words = what_it_does(brush_.kind)) note(words);
    hint_rows({{"[  ]", "Radius; or Ctrl+wheel"}, {"Escape", "Cancels the stroke"}});
    if (has_opposite(brush_.kind)) field("Shift", "Does the opposite", Tone::dim);
}

void BrushTool::kind_buttons(Workspace& workspace) {
    std::vector<BrushKind> kinds;
    std::vector<const char*> names;
    for (std::size_t i = 0; i < brush_titles.size(); ++i) {
        if (!brush_suits(static_cast<BrushKind>(i), open_.document())) continue;
        kinds.push_back(static_cast<BrushKind>(i));
        names.push_back(brush_titles[i]);
    }
    int index = static_cast<int>(std::ranges::find(kinds, brush_.kind) - kinds.begin());
    if (button_grid(index, names, 3)) choose(kinds[index], workspace);
}

void BrushTool::choose(BrushKind kind, Workspace& workspace) {
    if (kind != brush_.kind && kind >= BrushKind::boundary) workspace.view.shown_overlays.emplace("Pathing");
    choose(kind);
}

void BrushTool::choose(BrushKind kind) {
    if ((kind == BrushKind::ramp) != (brush_.kind == BrushKind::ramp)) std::swap(brush_.radius, other_radius_);
    brush_.kind = kind;
    brush_.erase = false;
}

void BrushTool::water_rows() {
    constexpr std::array depths{shallow_water_depth, deep_water_depth};
    row_label("Preset");
    if (int index = static_cast<int>(std::ranges::find(depths, water_depth_) - depths.begin());
        segments(index, std::array{"Shallow", "Deep"}))
        water_depth_ = depths[index];
    tooltip("Units wade through shallow water. Only ships cross deep water.");
    slider("Depth", water_depth_, 0, 256, "%.0f");
}

void BrushTool::option_rows(Workspace& workspace) {
    if (!brush_snaps(brush_.kind)) slider("Strength", strength_, 0.02f, 1);
    if (can_erase(brush_.kind)) {
        row_label("Action");
        if (int erase = brush_.erase; segments(erase, std::array{"Add", "Remove"})) brush_.erase = erase == 1;
    }
    if (brush_.kind == BrushKind::pathing) {
        checkbox("No walking", brush_.no_walk);
        checkbox("No flying", brush_.no_fly);
        checkbox("No building", brush_.no_build);
    }
    if (brush_.kind == BrushKind::water) water_rows();
    if (brush_.kind == BrushKind::colour) {
        row_label("Paint");
        ImGui::ColorEdit3("##paint", &brush_.colour.x, ImGuiColorEditFlags_DisplayHex);
        brush_.colour = glm::clamp(brush_.colour, 0.0f, 1.0f);
    }
    if (brush_.kind == BrushKind::ground) picker_.grounds(workspace, brush_.ground);
    if (brush_.kind == BrushKind::cliff) {
        row_label("Levels");
        if (int index = brush_.layer_step + 2; segments(index, std::array{"-2", "-1", "0", "+1", "+2"}))
            brush_.layer_step = index - 2;
        picker_.cliffs(workspace, brush_.cliff);
    }
}

bool BrushTool::update(const ToolInput& input, ToolOutput& output) {
    const Pointer& pointer = input.pointer;
    brush_.radius = std::clamp(brush_.radius * radius_factor(input), smallest_radius(brush_.kind), largest_radius_);
    if (stroke_ && open_.in_step() && (pointer.held || pointer.released)) continue_stroke(input);
    if (stroke_ && (!pointer.held || !open_.in_step())) {
        open_.commit();
        stroke_.reset();
    }
    if (pointer.pressed && pointer.ground) begin_stroke(input);

    if (stroke_) {
        add_cursor(stroke_->brush, stroke_->centre, input, output);
    } else if (pointer.over && pointer.ground) {
        const Brush brush = brush_in_hand(input.modifiers);
        add_cursor(brush, *pointer.ground, input, output);
        if (shows_corners(brush.kind)) add_preview(brush, *pointer.ground, output);
    }
    return true;
}

Brush BrushTool::brush_in_hand(int modifiers) const {
    Brush brush = brush_;
    brush.strength = strength_;
    // A wider brush works faster, so that a hill has the same slope at any size.
    const float rise = strength_ * 0.08f * std::max(brush.radius, 2.0f) * open_.document().ground.spacing;
    brush.amount = brush.kind == BrushKind::water ? water_depth_ : rise;
    if (brush.kind == BrushKind::noise) brush.amount = strength_ * 0.3f * open_.document().ground.spacing;
    if ((modifiers & shift) == 0) return brush;
    if (brush_.kind == BrushKind::raise) brush.kind = BrushKind::lower;
    if (brush_.kind == BrushKind::lower) brush.kind = BrushKind::raise;
    if (brush_.kind == BrushKind::noise) brush.kind = BrushKind::smooth;
    brush.erase = can_erase(brush.kind) && !brush.erase;
    brush.layer_step = -brush.layer_step;
    return brush;
}

void BrushTool::begin_stroke(const ToolInput& input) {
    const vec3 at = *input.pointer.ground;
    stroke_ = {.brush = anchored(brush_in_hand(input.modifiers), open_.document(), at),
               .level = at.z,
               .centre = at,
               .ray = input.pointer.ray};
    dab(at, input.now);
}

void BrushTool::continue_stroke(const ToolInput& input) {
    const Pointer& pointer = input.pointer;
    Stroke& stroke = *stroke_;
    const BrushKind kind = stroke.brush.kind;
    // The ground moves under a still pointer, and a brush that followed it would walk towards the camera.
    if (pointer.ray.origin != stroke.ray.origin || pointer.ray.direction != stroke.ray.direction) {
        stroke.ray = pointer.ray;
        if (kind == BrushKind::cliff || kind == BrushKind::water) {
            stroke.centre = on_level(pointer.ray, stroke.level).value_or(stroke.centre);
        } else if (pointer.ground) {
            stroke.centre = *pointer.ground;
        }
    }
    const vec2 from = stroke.last_dab;
    const float spacing = std::max(stroke.brush.radius / 4, smallest_radius(kind)) * open_.document().ground.spacing;
    const float steps = std::min<float>(glm::distance(from, stroke.centre) / spacing, most_dabs_per_frame);
    int dabs = static_cast<int>(brush_snaps(kind) ? std::ceil(steps) : steps);
    const bool due = input.now - stroke.last_time >= seconds_per_dab;
    if (dabs == 0 && due && pointer.held && !brush_snaps(kind)) dabs = 1;
    for (int i = 1; i <= dabs; ++i) {
        if (!dab(glm::mix(from, stroke.centre, static_cast<float>(i) / dabs), input.now)) return;
    }
}

bool BrushTool::dab(vec2 at, double now) {
    Brush& brush = stroke_->brush;
    brush.seed = random_.next();
    stroke_->last_dab = at;
    stroke_->last_time = now;
    return open_.extend(brush_titles[static_cast<int>(brush.kind)],
                        [&](EditSession& session) { apply_brush(session, brush, at); });
}

void BrushTool::add_cursor(const Brush& brush, vec2 at, const ToolInput& input, ToolOutput& output) const {
    const Heightfield& ground = open_.document().ground;
    if (brush_snaps(brush.kind) && brush.kind != BrushKind::pathing)
        at = ground.position_of(glm::round((at - ground.origin) / ground.spacing));
    const bool round = brush.shape == BrushShape::circle;
    const auto add = [&](bool filled, float share, u8 alpha, float line) {
        const DecalShape shape =
            filled ? (round ? DecalShape::disc : DecalShape::square) : (round ? DecalShape::ring : DecalShape::frame);
        output.overlays.decals.push_back({.centre = at,
                                          .half_size = vec2(brush.radius * ground.spacing * share),
                                          .colour = faded(brush_colour(brush), alpha),
                                          .shape = shape,
                                          .line_pixels = input.px(line)});
    };
    if (!stroke_ && !shows_corners(brush.kind)) add(true, 1, 30, 0);
    add(false, 1, 255, 2);
    if (fades(brush.kind) && brush.falloff > 0.05f && brush.falloff < 0.95f) add(false, 1 - brush.falloff, 170, 1);
}

bool BrushTool::shows_corners(BrushKind kind) const {
    return open_.document().map() && kind != BrushKind::pathing;
}

void BrushTool::add_preview(const Brush& brush, vec2 at, ToolOutput& output) const {
    const BrushPreview preview = preview_brush(open_.document(), brush, at);
    output.marks.hint = preview.why_not;
    // A boundary flag stands for the tile to the north-east of its corner.
    const vec2 origin = open_.document().ground.origin + (brush.kind == BrushKind::boundary ? tile_size / 2 : 0);
    add_corner_patches(output.overlays.decals, origin, preview.corners,
                       faded(brush_colour(brush), brush_snaps(brush.kind) ? 100 : 40));
}

std::unique_ptr<Tool> make_brush_tool(OpenDocument& open) {
    return std::make_unique<BrushTool>(open);
}

void take_up_brush(Workspace& workspace, BrushKind kind) {
    workspace.use_tool("Terrain");
    if (auto* tool = dynamic_cast<BrushTool*>(workspace.panel("Edit")->tool())) tool->choose(kind, workspace);
}

} // namespace farsight::ui
