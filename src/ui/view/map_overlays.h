#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "render/overlays.h"
#include "ui/kit/keys.h"
#include "ui/shell/needs.h"
#include "ui/view/marks.h"

namespace farsight::ui {

class Workspace;

// Something that the user can switch on under Overlays.
class MapOverlay {
public:
    virtual ~MapOverlay() = default;

    // Every frame while it is on: adds to workspace.view.overlays and marks.
    virtual void add(Workspace& workspace) = 0;
    // Below its checkbox while it is on, such as a key to its colours.
    virtual void draw_options(Workspace&) {}
};

// One that follows from the document alone. It is built again after each edit, though not during a drag.
class BuiltOverlay : public MapOverlay {
public:
    void add(Workspace& workspace) final;

protected:
    struct Built {
        std::vector<Line> lines_on_top;
        std::vector<GroundOverlay> ground;
        std::vector<Marks::Label> labels;
    };
    virtual Built build(const Document& document) = 0;

private:
    std::optional<u64> revision_;
    Built built_;
};

struct OverlayEntry {
    const char* title;
    Needs needs;
    std::unique_ptr<MapOverlay> (*make)();
    Shortcut shortcut;
};

std::span<const OverlayEntry> overlay_table();

// A line of an overlay's key.
void key_row(Rgba colour, const char* meaning);

// The overlays that suit one document.
class MapOverlays {
public:
    explicit MapOverlays(const Document& document);

    void draw_checkboxes(Workspace& workspace);
    bool any_shown(const Workspace& workspace) const;
    // Those that are on, and the selection's rings.
    void add(Workspace& workspace);

private:
    std::vector<std::pair<const char*, std::unique_ptr<MapOverlay>>> overlays_;
};

} // namespace farsight::ui
