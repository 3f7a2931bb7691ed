#pragma once

#include "edit/scatter.h"
#include "ui/tools/live_rules.h"
#include "ui/tools/tool.h"
#include "ui/tools/type_picker.h"

namespace farsight::ui {

// Paints forests and clutter from a weighted set of types, and erases them.
class ScatterTool final : public Tool {
public:
    explicit ScatterTool(OpenDocument& open) : open_(open), picker_(open, PlacementKind::doodad), rules_(open) {}

    bool update(const ToolInput& input, ToolOutput& output) override;
    void draw(Workspace& workspace) override;

    // Puts the type in the set, or takes it out.
    void toggle(FourCC type);

private:
    void follow_types();
    void draw_set();
    void paint_to(vec2 point);

    OpenDocument& open_;
    TypePicker picker_;
    LiveRules rules_;
    Scatter scatter_;
    bool erases_ = false;
    std::optional<vec2> last_dab_; // of the stroke under way
};

} // namespace farsight::ui
