#pragma once

#include "core/random.h"
#include "edit/selection.h"
#include "ui/kit/signal.h"
#include "ui/tools/tool.h"

namespace farsight::ui {

// The palette, and placing what is chosen in it.
class PlaceTool final : public Tool {
public:
    explicit PlaceTool(OpenDocument& open);

    bool update(const ToolInput& input, ToolOutput& output) override;
    void draw(Workspace& workspace) override;
    // False if the palette has no such type.
    bool choose(PlacementKind kind, FourCC type);

private:
    void load_palette();
    void filter();
    void draw_palette();
    bool place_at(vec2 position);
    void continue_drag(const ToolInput& input);
    void add_cursor(const ToolInput& input, ToolOutput& output) const;

    OpenDocument& open_;
    Subscription subscription_;
    std::optional<std::vector<PaletteItem>> palette_; // made when first shown
    std::vector<const PaletteItem*> shown_;
    std::optional<PaletteItem> chosen_;
    std::string search_;
    int group_ = 0;

    i32 owner_ = 0;
    bool varied_ = true;
    bool scatters_ = false;
    float gap_ = 1;           // between scattered objects, in people's heights
    PlacementId placing_ = 0; // the last one of this drag
    Random random_{1};
};

// Takes up the tool with this type chosen.
void start_placing(Workspace& workspace, PlacementKind kind, FourCC type);

} // namespace farsight::ui
