#include "ui/editing/editor.h"

#include "formats/map_lists.h"
#include "ui/editing/autosave.h"
#include "ui/editing/brush_tool.h"
#include "ui/editing/heightmap_dialog.h"
#include "ui/editing/new_map_dialog.h"
#include "ui/editing/object_fields.h"
#include "ui/editing/place_tool.h"
#include "ui/editing/saving.h"
#include "ui/editing/select_tool.h"

namespace farsight::ui {
namespace {

enum class Tool { select, terrain, place };

// An entry of a menu, with its shortcut. One without a label is a separator.
struct Action {
    std::string label;
    const char* keys = nullptr;
    Key key = Key::none;
    int modifiers = 0;
    bool enabled = true;
    std::function<void()> run;
};

void draw_menu(const std::vector<Action>& actions, bool enabled) {
    for (const Action& action : actions) {
        if (action.label.empty()) {
            ImGui::Separator();
        } else if (menu_item(action.label.c_str(), action.keys, false, enabled && action.enabled)) {
            action.run();
        }
    }
}

class DocumentEditor final : public Editor {
public:
    explicit DocumentEditor(Workspace& workspace) : workspace_(workspace), editing_(workspace) {}

    void draw(Workspace&) override {
        if (int index = static_cast<int>(tool_); segments(index, std::array{"Select", "Terrain", "Place"}))
            tool_ = static_cast<Tool>(index);
        ImGui::Spacing();
        if (tool_ == Tool::select) draw_selection_rows();
        if (tool_ == Tool::terrain) brush_.draw();
        if (tool_ == Tool::place) place_.draw();
        editing_.publish();
    }

    void update(Workspace&, bool in_front) override {
        editing_.publish();
        autosave_.update();
        fields_.update();
        if (!saving_.under_way()) use_input(in_front);
        editing_.publish();
        saving_.update();
        new_map_.update(workspace_);
        heightmap_.update();
        editing_.publish();
        report("undo", editing_.session.history().undo_name());
    }

    void file_menu(Workspace&) override { draw_menu(file_actions(), !saving_.under_way()); }

    void edit_menu(Workspace&) override {
        draw_menu(edit_actions(), !saving_.under_way());
        editing_.publish();
    }

    void inspect(Workspace&) override {
        if (!saving_.under_way()) fields_.draw();
        editing_.publish();
    }

    void before_discarding(Workspace&, std::function<void()> proceed) override {
        saving_.before_discarding(std::move(proceed));
    }

private:
    void use_input(bool in_front) {
        // A press stays with the tool that it began with.
        if (const Pointer& pointer = workspace_.pointer; pointer.pressed || (!pointer.held && !pointer.released))
            active_ = in_front ? tool_ : Tool::select;
        const bool escape = workspace_.input.pressed(Key::escape);
        const bool cancels = escape && workspace_.pointer.held;
        if (cancels) {
            editing_.session.cancel();
            select_.abandon();
        }
        if (escape && !cancels && in_front) tool_ = Tool::select;
        try {
            if (active_ == Tool::select) select_.update(in_front);
            if (active_ == Tool::terrain) brush_.update();
            if (active_ == Tool::place) place_.update();
        } catch (const InputError& error) {
            editing_.session.cancel();
            editing_.refuse(error);
        }
        if (!workspace_.pointer.held) run_shortcuts();
    }

    void run_shortcuts() {
        const Input& input = workspace_.input;
        for (const std::vector<Action>& actions : {file_actions(), edit_actions()}) {
            for (const Action& action : actions) {
                if (action.enabled && action.key != Key::none && input.pressed(action.key, action.modifiers))
                    action.run();
            }
        }
        if (input.pressed(Key::z, ctrl | shift)) editing_.session.redo();
        for (const Key key : {Key::n1, Key::n2, Key::n3}) {
            if (!input.pressed(key)) continue;
            tool_ = static_cast<Tool>(static_cast<int>(key) - static_cast<int>(Key::n1));
            workspace_.host.show_panel("Edit");
        }
    }

    std::vector<Action> file_actions() {
        const bool is_map = editing_.document.map() != nullptr;
        return {{"New map…", "Ctrl+N", Key::n, ctrl, true, [this] { new_map_.show(); }},
                {"Save", "Ctrl+S", Key::s, ctrl, true, [this] { saving_.save(); }},
                {"Save as…", "Ctrl+Shift+S", Key::s, ctrl | shift, true, [this] { saving_.save_as(false); }},
                {.label = "Save as a folder…", .enabled = is_map, .run = [this] { saving_.save_as(true); }},
                {.label = "Recover unsaved work…", .run = [this] { autosave_.offer_recovery(); }},
                {},
                {.label = "Import a heightmap…", .run = [this] { heightmap_.begin_import(); }},
                {.label = "Export a heightmap…", .run = [this] { heightmap_.begin_export(); }}};
    }

    std::vector<Action> edit_actions() {
        const std::string_view undo = editing_.session.history().undo_name();
        const std::string_view redo = editing_.session.history().redo_name();
        const auto label = [](const char* verb, std::string_view step) {
            return step.empty() ? std::string(verb) : fmt::format("{}: {}", verb, step);
        };
        const bool any = !workspace_.selection.empty();
        return {{label("Undo", undo), "Ctrl+Z", Key::z, ctrl, !undo.empty(), [this] { editing_.session.undo(); }},
                {label("Redo", redo), "Ctrl+Y", Key::y, ctrl, !redo.empty(), [this] { editing_.session.redo(); }},
                {},
                {"Cut", "Ctrl+X", Key::x, ctrl, any, [this] { cut(); }},
                {"Copy", "Ctrl+C", Key::c, ctrl, any, [this] { copy(); }},
                {"Paste", "Ctrl+V", Key::v, ctrl, !editing_.memory.copied.placements.empty(), [this] { paste(); }},
                {"Duplicate", "Ctrl+D", Key::d, ctrl, any, [this] { duplicate(); }},
                {"Delete", "Delete", Key::del, 0, any, [this] { remove(); }},
                {},
                {.label = "Select all of this type", .enabled = any, .run = [this] { select_alike(); }}};
    }

    void draw_selection_rows() {
        const std::size_t count = workspace_.selection.size();
        text(count == 0 ? "Nothing is selected" : fmt::format("{} selected", count_text(count)),
             count == 0 ? Tone::dim : Tone::normal);
        ImGui::BeginDisabled(count == 0);
        int action = -1;
        segments(action, std::array{"Copy##button", "Duplicate##button", "Delete##button"});
        ImGui::EndDisabled();
        if (action == 0) copy();
        if (action == 1) duplicate();
        if (action == 2) remove();
        checkbox("Snap to the grid and to 15°", editing_.snap);
        hint_rows({{"Drag", "Moves an object, or draws a box on the ground"},
                   {"Shift", "Adds to the selection"},
                   {"Ctrl+drag", "Raises and lowers"},
                   {"Round knob", "Turns"},
                   {"Square knob", "Scales"},
                   {"Escape", "Cancels the drag"}});
    }

    void copy() { editing_.memory.copied = copy_objects(editing_.document, workspace_.selection); }

    void cut() {
        copy();
        remove();
    }

    void paste() {
        const Pointer& pointer = workspace_.pointer;
        const vec2 at = editing_.snapped(pointer.ground.value_or(workspace_.camera.target));
        editing_.run("Paste",
                     [&] { workspace_.selection = paste_objects(editing_.session, editing_.memory.copied, at); });
    }

    // Towards the middle, so that an object at the map's edge has room.
    void duplicate() {
        const Heightfield& ground = editing_.document.ground;
        const vec2 inwards =
            ground.origin + ground.period() / 2.0f - centre_of(editing_.document, workspace_.selection);
        const vec2 offset =
            glm::mix(vec2(-ground.spacing), vec2(ground.spacing), glm::greaterThanEqual(inwards, vec2(0)));
        editing_.run("Duplicate",
                     [&] { workspace_.selection = duplicate_objects(editing_.session, workspace_.selection, offset); });
    }

    void remove() {
        if (editing_.run("Delete", [&] { editing_.session.remove(workspace_.selection); }))
            workspace_.selection.clear();
    }

    void select_alike() {
        const Placement& first = *editing_.document.find(workspace_.selection.front());
        workspace_.selection =
            find_objects(editing_.document, {first.kind, first.model.empty() ? first.type.text() : first.model});
    }

    Workspace& workspace_;
    Editing editing_;
    Tool tool_ = Tool::select;
    Tool active_ = Tool::select;
    SelectTool select_{editing_};
    BrushTool brush_{editing_};
    PlaceTool place_{editing_};
    ObjectFields fields_{editing_};
    Saving saving_{editing_};
    Autosave autosave_{editing_};
    NewMapDialog new_map_;
    HeightmapDialog heightmap_{editing_};
};

} // namespace

std::unique_ptr<Editor> make_editor(Workspace& workspace) {
    return std::make_unique<DocumentEditor>(workspace);
}

} // namespace farsight::ui
