#pragma once

#include "formats/map_lists.h"
#include "ui/tools/tool.h"

namespace farsight::ui {

// Draws, picks, moves and resizes regions. The map changes only when the button is let go.
class RegionTool final : public Tool {
public:
    explicit RegionTool(OpenDocument& open) : open_(open) {}

    bool update(const ToolInput& input, ToolOutput& output) override;
    // Null if there is none.
    const Region* selected() const;
    void select(ListId id);
    void remove_selected();

private:
    struct Drag {
        Region before; // without an id for a new one
        Region now;
        vec2 start{0};
        std::optional<ivec2> knob; // -1, 0 or 1 on each axis
    };

    std::optional<ivec2> add_knobs(const Region& region, const ToolInput& input, ToolOutput& output) const;
    void follow_pointer(vec2 at);
    void finish(const Drag& drag, bool dragged);
    void pick(vec2 at);

    OpenDocument& open_;
    ListId selected_ = 0;
    std::optional<Drag> drag_;
};

} // namespace farsight::ui
