#include "ui/editing/brush_tool.h"

#include <algorithm>

namespace farsight::ui {
namespace {

constexpr double seconds_per_dab = 0.05;
constexpr int most_dabs_per_frame = 48;
constexpr float smallest_radius = 0.5f;

constexpr std::array<const char*, brush_names.size()> titles{"Raise",  "Lower", "Smooth", "Flatten", "Noise", "Ground",
                                                             "Blight", "Cliff", "Ramp",   "Water",   "Colour"};

Rgba cursor_colour(const Brush& brush) {
    const bool takes_away =
        brush.erase || brush.kind == BrushKind::lower || (brush.kind == BrushKind::cliff && brush.layer_step < 0);
    if (takes_away) return {255, 170, 110, 255};
    if (brush.kind == BrushKind::colour) return {glm::mix(brush.colour, vec3(1), 0.3f) * 255.0f, 255};
    return {130, 210, 255, 255};
}

bool can_erase(BrushKind kind) {
    return kind == BrushKind::blight || kind == BrushKind::ramp || kind == BrushKind::water;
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
        default: return nullptr;
    }
}

} // namespace

BrushTool::BrushTool(Editing& editing) : editing_(editing), largest_radius_(editing.document.map() ? 32 : 128) {
    brush_.radius = editing.document.map() ? 2.5f : 12;
    brush_.falloff = 0.8f;
    brush_.colour = {0.76f, 0.66f, 0.44f};
}

void BrushTool::draw() {
    kind_buttons();
    heading("Brush");
    row_label("Shape");
    if (int shape = static_cast<int>(brush_.shape); segments(shape, std::array{"Circle", "Square"}))
        brush_.shape = static_cast<BrushShape>(shape);
    slider("Radius", brush_.radius, smallest_radius, largest_radius_, "%.1f", true);
    if (fades(brush_.kind)) slider("Falloff", brush_.falloff, 0, 1);
    option_rows();
    if (const char* words = what_it_does(brush_.kind)) note(words);
    hint_rows({{"[  ]", "Radius; or Ctrl+wheel"}, {"Escape", "Cancels the stroke"}});
    if (has_opposite(brush_.kind)) field("Shift", "Does the opposite", Tone::dim);
}

void BrushTool::kind_buttons() {
    constexpr int columns = 3;
    const float gap = px(3);
    const float width = std::floor((ImGui::GetContentRegionAvail().x - gap * (columns - 1)) / columns);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(gap, gap));
    int shown = 0;
    for (std::size_t i = 0; i < titles.size(); ++i) {
        const auto kind = static_cast<BrushKind>(i);
        if (!brush_suits(kind, editing_.document)) continue;
        if (shown++ % columns != 0) ImGui::SameLine();
        if (!toggle_button(titles[i], kind == brush_.kind, width)) continue;
        brush_.kind = kind;
        brush_.erase = false;
    }
    ImGui::PopStyleVar();
}

void BrushTool::option_rows() {
    if (!brush_snaps(brush_.kind)) slider("Strength", strength_, 0.02f, 1);
    if (can_erase(brush_.kind)) {
        row_label("Action");
        if (int erase = brush_.erase; segments(erase, std::array{"Add", "Remove"})) brush_.erase = erase == 1;
    }
    if (brush_.kind == BrushKind::water) slider("Depth", water_depth_, 0, 256, "%.0f");
    if (brush_.kind == BrushKind::colour) {
        row_label("Paint");
        ImGui::ColorEdit3("##paint", &brush_.colour.x, ImGuiColorEditFlags_DisplayHex);
        brush_.colour = glm::clamp(brush_.colour, 0.0f, 1.0f);
    }
    if (brush_.kind == BrushKind::ground) picker_.grounds(editing_.workspace, brush_.ground);
    if (brush_.kind == BrushKind::cliff) {
        row_label("Levels");
        if (int index = brush_.layer_step + 2; segments(index, std::array{"-2", "-1", "0", "+1", "+2"}))
            brush_.layer_step = index - 2;
        picker_.cliffs(editing_.workspace, brush_.cliff);
    }
}

void BrushTool::update() {
    Pointer& pointer = editing_.workspace.pointer;
    pointer.taken = true;
    resize_by_input();
    if (stroke_ && editing_.session.in_step() && (pointer.held || pointer.released)) continue_stroke();
    if (stroke_ && (!pointer.held || !editing_.session.in_step())) {
        editing_.session.commit();
        stroke_.reset();
    }
    if (pointer.pressed && pointer.ground) begin_stroke(*pointer.ground);

    if (stroke_) {
        editing_.workspace.busy = true;
        add_cursor(stroke_->brush, stroke_->centre);
    } else if (pointer.over && pointer.ground) {
        add_cursor(brush_in_hand(), *pointer.ground);
    }
}

void BrushTool::resize_by_input() {
    const Input& input = editing_.workspace.input;
    float steps = static_cast<float>(input.pressed(Key::right_bracket) - input.pressed(Key::left_bracket));
    if (editing_.workspace.pointer.over && input.modifiers() == ctrl) steps += input.wheel();
    brush_.radius = std::clamp(brush_.radius * std::pow(1.2f, steps), smallest_radius, largest_radius_);
}

Brush BrushTool::brush_in_hand() const {
    Brush brush = brush_;
    brush.strength = strength_;
    // A wider brush works faster, so that a hill has the same slope at any size.
    const float rise = strength_ * 0.08f * std::max(brush.radius, 2.0f) * editing_.document.ground.spacing;
    brush.amount = brush.kind == BrushKind::water ? water_depth_ : rise;
    if (brush.kind == BrushKind::noise) brush.amount = strength_ * 0.3f * editing_.document.ground.spacing;
    if ((editing_.workspace.input.modifiers() & shift) == 0) return brush;
    if (brush_.kind == BrushKind::raise) brush.kind = BrushKind::lower;
    if (brush_.kind == BrushKind::lower) brush.kind = BrushKind::raise;
    if (brush_.kind == BrushKind::noise) brush.kind = BrushKind::smooth;
    brush.erase = can_erase(brush.kind) && !brush.erase;
    brush.layer_step = -brush.layer_step;
    return brush;
}

void BrushTool::begin_stroke(vec3 at) {
    stroke_ = {.brush = anchored(brush_in_hand(), editing_.document, at),
               .level = at.z,
               .centre = at,
               .ray = editing_.workspace.pointer.ray};
    editing_.session.begin(titles[static_cast<int>(stroke_->brush.kind)]);
    dab(at);
}

void BrushTool::continue_stroke() {
    const Pointer& pointer = editing_.workspace.pointer;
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
    const float spacing = std::max(stroke.brush.radius / 4, 0.5f) * editing_.document.ground.spacing;
    const float steps = std::min<float>(glm::distance(from, stroke.centre) / spacing, most_dabs_per_frame);
    int dabs = static_cast<int>(brush_snaps(kind) ? std::ceil(steps) : steps);
    const bool due = editing_.workspace.now - stroke.last_time >= seconds_per_dab;
    if (dabs == 0 && due && pointer.held && !brush_snaps(kind)) dabs = 1;
    for (int i = 1; i <= dabs; ++i) dab(glm::mix(from, stroke.centre, static_cast<float>(i) / dabs));
}

void BrushTool::dab(vec2 at) {
    stroke_->brush.seed = random_.next();
    stroke_->last_dab = at;
    stroke_->last_time = editing_.workspace.now;
    apply_brush(editing_.session, stroke_->brush, at);
}

void BrushTool::add_cursor(const Brush& brush, vec2 at) const {
    const Heightfield& ground = editing_.document.ground;
    if (brush_snaps(brush.kind)) at = ground.position_of(glm::round((at - ground.origin) / ground.spacing));
    const bool round = brush.shape == BrushShape::circle;
    const auto add = [&](bool filled, float share, u8 alpha, float line) {
        const DecalShape shape =
            filled ? (round ? DecalShape::disc : DecalShape::square) : (round ? DecalShape::ring : DecalShape::frame);
        editing_.workspace.overlays.decals.push_back({.centre = at,
                                                      .half_size = vec2(brush.radius * ground.spacing * share),
                                                      .colour = Rgba(glm::u8vec3(cursor_colour(brush)), alpha),
                                                      .shape = shape,
                                                      .line_pixels = px(line)});
    };
    if (!stroke_) add(true, 1, 30, 0);
    add(false, 1, 255, 2);
    if (fades(brush.kind) && brush.falloff > 0.05f && brush.falloff < 0.95f) add(false, 1 - brush.falloff, 170, 1);
}

} // namespace farsight::ui
