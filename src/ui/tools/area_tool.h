#pragma once

#include "edit/areas.h"
#include "ui/tools/ground_picker.h"
#include "ui/tools/tool.h"

namespace farsight::ui {

class Host;

// Copies a box of a map with all that is on it, pastes it turned or flipped, and fills ground.
class AreaTool final : public Tool {
public:
    enum class Mode { copy, paste, fill };

    explicit AreaTool(OpenDocument& open) : open_(open) {}

    bool update(const ToolInput& input, ToolOutput& output) override;
    void draw(Workspace& workspace) override;

    Mode mode = Mode::copy;
    int ground = 0; // to fill with

private:
    void mark_box(const ToolInput& input, ToolOutput& output);
    void finish_box(Rect corners, vec2 start);
    void paste_at_pointer(const CopiedArea& area, const ToolInput& input, ToolOutput& output);
    void flip();

    OpenDocument& open_;
    GroundPicker picker_;
    PlanTurn turn_;
    std::optional<vec2> start_; // of the box being dragged
    vec2 end_{0};
};

// What the clipboard holds, if that is an area.
const CopiedArea* copied_area(const Host& host);
void start_pasting_area(Workspace& workspace);

} // namespace farsight::ui
