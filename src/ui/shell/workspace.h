#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "ui/kit/input.h"
#include "ui/shell/open_document.h"
#include "ui/view/view_state.h"

namespace farsight {
class Gpu;
}

namespace farsight::ui {

class Panel;
class Viewport;
struct WorkspaceParts;

// An open document and how it is being looked at: what panels, overlays, dialogs and actions work with. None of them
// outlives it.
class Workspace {
public:
    Workspace(Loaded loaded, Origin origin, ViewState first_view, Host& window, const Input& keys, Gpu& gpu);
    ~Workspace();

    OpenDocument open;
    const Document& document;
    ViewState view;
    Host& host;
    const Input& input;

    const Scene& scene() const { return open.scene(); }
    Viewport& viewport() const;
    // The panel with this title; null if it does not suit the document.
    Panel* panel(std::string_view title) const;
    // Takes up a tool of the Edit tab.
    void use_tool(std::string_view title);

    // An edit by the widget that was just drawn. One use of a widget, however long it is dragged or typed into, is one
    // undo step, and Escape takes it back.
    bool edit_by_widget(std::string name, const OpenDocument::Commands& commands);

    // These move the camera. The second also selects the object.
    void jump_to(vec3 point, float radius = 0);
    void jump_to(PlacementId id);
    void use_preset(ViewPreset preset);
    void frame_selection();

    // For the shell.
    WorkspaceParts& parts() const { return *parts_; }
    void end_widget_edit_if_let_go();

private:
    bool widget_edits_ = false;
    std::unique_ptr<WorkspaceParts> parts_;
};

} // namespace farsight::ui
