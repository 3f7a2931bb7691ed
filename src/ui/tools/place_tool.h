#pragma once

#include "core/random.h"
#include "ui/tools/live_rules.h"
#include "ui/tools/tool.h"
#include "ui/tools/type_picker.h"

namespace farsight::ui {

// The palette, and placing what is chosen in it. The model follows the pointer, and on a map it snaps and is blocked
// as in the World Editor, unless Shift is held.
class PlaceTool final : public Tool {
public:
    explicit PlaceTool(OpenDocument& open);

    bool update(const ToolInput& input, ToolOutput& output) override;
    void draw(Workspace& workspace) override;

    // False if the palette has no such type.
    bool choose(PlacementKind kind, FourCC type);
    // The eyedropper: that object's type and owner, and for the next one its look, facing and size.
    bool choose_like(const Placement& sample);

private:
    void follow_types();
    void take_up_chosen();
    void roll_next();
    void draw_options(Workspace& workspace);
    Placement next_at(vec2 position, const ToolInput& input);
    Fit fit_of(const Placement& placement);
    void place_at(vec2 position, const ToolInput& input);
    void turn_placed(const ToolInput& input);
    void repeat_along(const ToolInput& input);
    void show_next(const ToolInput& input, ToolOutput& output);

    OpenDocument& open_;
    TypePicker picker_;
    LiveRules rules_;
    std::optional<PaletteItem> chosen_;
    std::vector<PaletteItem> recent_; // newest first
    Placement next_;                  // but for its position

    i32 owner_ = 0;
    i32 last_player_ = 0;
    bool varied_ = true;
    bool repeats_ = false;
    float gap_ = 1; // between repeated objects, in people's heights

    bool pressing_ = false;
    PlacementId placed_ = 0; // the last one of this press
    vec2 last_try_{0};
    Random random_{1};
};

// Takes up the tool with this type chosen.
void start_placing(Workspace& workspace, PlacementKind kind, FourCC type);

} // namespace farsight::ui
