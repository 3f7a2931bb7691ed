#pragma once

#include "ui/tools/live_rules.h"
#include "ui/tools/tool.h"

namespace farsight::ui {

// A click selects. A drag is a selection box, or moves, turns or scales the selection.
class SelectTool final : public Tool {
public:
    // Without `may_edit`, every drag is a box.
    SelectTool(OpenDocument& open, bool may_edit) : open_(open), may_edit_(may_edit), rules_(open) {}

    bool update(const ToolInput& input, ToolOutput& output) override;
    void draw(Workspace& workspace) override;

private:
    enum class Drag { none, abandoned, box, move, lift, rotate, scale };

    // A ring around the selection, with a knob for turning and one for scaling.
    struct Handles {
        vec3 centre{0};
        float radius = 0;
        vec2 centre_pixel{0};
        vec2 rotate_pixel{0};
        std::optional<vec2> scale_pixel;
    };

    std::optional<Handles> handles(const ToolInput& input) const;
    void add_handles(const Handles& handles, const ToolInput& input, Marks& marks) const;
    void begin_on_handle(const Handles& handles, const ToolInput& input);
    void begin_elsewhere(const ToolInput& input);
    // How far the drag has come: an offset, or in x an angle or a factor.
    vec3 amount(const ToolInput& input) const;
    // A move that puts the grabbed object's footprint on the grid.
    vec3 snapped_move(vec3 move);
    // Null if nothing is in the way of an object that stood free when the drag began.
    const char* obstacle_to(vec3 move);
    bool redo_drag(vec3 amount);
    void transform(const ToolInput& input, Marks& marks);
    void select_clicked(const ToolInput& input) const;
    void select_box(const ToolInput& input) const;

    OpenDocument& open_;
    bool may_edit_;
    LiveRules rules_;
    Drag drag_ = Drag::none;
    vec3 pivot_{0};
    vec2 grabbed_{0};                          // where the press met the level of `pivot_`
    Placement anchor_;                         // the grabbed object, as it stood
    std::vector<const char*> first_obstacles_; // of the selection
    vec3 applied_{0};
};

} // namespace farsight::ui
