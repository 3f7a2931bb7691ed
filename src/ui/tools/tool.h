#pragma once

#include <memory>
#include <optional>
#include <span>

#include "formats/placements.h"
#include "render/overlays.h"
#include "scene/camera.h"
#include "scene/view_options.h"
#include "ui/kit/keys.h"
#include "ui/shell/needs.h"
#include "ui/view/marks.h"
#include "ui/view/pointer.h"

namespace farsight {
class Scene;
struct Heightfield;
} // namespace farsight

namespace farsight::ui {

class OpenDocument;
class Workspace;

// One frame of input, as plain values.
struct ToolInput {
    Pointer pointer;
    View view;
    vec3 camera_target{0};
    Hidden hidden;
    int modifiers = 0;
    Key key = Key::none; // that went down in this frame
    float wheel = 0;     // notches; without a modifier they also zoom
    double now = 0;      // seconds
    float scale = 1;     // of the interface
    bool snap = false;

    // A length at 100% scale, in pixels.
    float px(float length) const;
    // To a grid of half tiles, and to steps of 15 degrees, if `snap` is on.
    vec2 snapped(const Heightfield& ground, vec2 position) const;
    float snapped(float radians) const;
    // On wrapping ground, the repeat of `point` that is nearest to the camera.
    vec3 seen_at(const Heightfield& ground, vec3 point) const;
    // The nearest object under a pixel of the view; 0 for none.
    PlacementId pick(const Scene& scene, vec2 pixel) const;
    bool on_knob(vec2 pixel) const;
};

// What a tool shows in one frame.
struct ToolOutput {
    Overlays overlays;
    Marks marks;
    std::vector<Placement> previews; // drawn as if they were placed
};

// What the left button does in the view. A press stays with the tool that it began with. Escape during a press
// cancels the open step, which the tool sees by OpenDocument::in_step().
class Tool {
public:
    virtual ~Tool() = default;

    // Every frame while the tool is in hand. It uses neither ImGui nor OpenGL, so a test can call it. If it returns
    // false, the button selects.
    virtual bool update(const ToolInput& input, ToolOutput& output) = 0;
    // Its options, in the Edit tab.
    virtual void draw(Workspace&) {}
};

struct ToolEntry {
    const char* title; // one short word
    Key key;
    Needs needs;
    std::unique_ptr<Tool> (*make)(OpenDocument&);
};

std::span<const ToolEntry> tool_table();

// Where a ray meets the horizontal plane at `height`, unless that is near the horizon.
std::optional<vec2> on_level(const Ray& ray, float height);

} // namespace farsight::ui
