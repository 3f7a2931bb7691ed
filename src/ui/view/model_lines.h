#pragma once

namespace farsight {
struct ArtModel;
struct Instance;
struct ViewOptions;
} // namespace farsight

// Lines over a model, in the pose being drawn.
namespace farsight::ui {

class Workspace;

int shown_sequence(const ArtModel& model, const ViewOptions& options);

// From each bone to its parent.
void add_skeleton(Workspace& workspace, const Instance& instance);
void add_wireframe(Workspace& workspace, const Instance& instance);

} // namespace farsight::ui
