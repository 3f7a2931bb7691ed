#pragma once

#include "core/random.h"
#include "edit/brushes.h"
#include "ui/tools/ground_picker.h"
#include "ui/tools/tool.h"

namespace farsight::ui {

inline constexpr std::array<const char*, brush_names.size()> brush_titles{
    "Raise", "Lower", "Smooth", "Flatten", "Noise",    "Ground", "Blight",
    "Cliff", "Ramp",  "Water",  "Colour",  "Boundary", "Pathing"};

// Turns a drag over the ground into the dabs of one stroke.
class BrushTool final : public Tool {
public:
    explicit BrushTool(OpenDocument& open);

    bool update(const ToolInput& input, ToolOutput& output) override;
    void draw(Workspace& workspace) override;

    void choose(BrushKind kind);
    // With the overlay that shows its work, if it needs one.
    void choose(BrushKind kind, Workspace& workspace);

private:
    struct Stroke {
        Brush brush;
        float level = 0; // of the ground where it began
        vec2 centre{0};
        vec2 last_dab{0};
        double last_time = 0;
        Ray ray;
    };

    void kind_buttons(Workspace& workspace);
    void water_rows();
    void option_rows(Workspace& workspace);
    // With the strength, and Shift's reversal, worked in.
    Brush brush_in_hand(int modifiers) const;
    void begin_stroke(const ToolInput& input);
    void continue_stroke(const ToolInput& input);
    bool dab(vec2 at, double now);
    void add_cursor(const Brush& brush, vec2 at, const ToolInput& input, ToolOutput& output) const;
    bool shows_corners(BrushKind kind) const;
    void add_preview(const Brush& brush, vec2 at, ToolOutput& output) const;

    OpenDocument& open_;
    Brush brush_;
    float strength_ = 0.35f;
    float water_depth_;
    float other_radius_ = 1.5f; // ramps have their own, which at first makes one ramp; this is the one not in use
    float largest_radius_;
    GroundPicker picker_;
    std::optional<Stroke> stroke_;
    Random random_{1};
};

// Takes up the tool with this brush.
void take_up_brush(Workspace& workspace, BrushKind kind);

} // namespace farsight::ui
