#pragma once

#include <vector>

#include "core/error.h"
#include "core/progress.h"
#include "scene/scene.h"
#include "ui/shell/open_document.h"
#include "ui/tools/tool.h"
#include "world/document.h"

namespace farsight::ui {

// Keeps what the window would be asked to show.
class RecordingHost final : public Host {
public:
    void notify(std::string message, Tone) override { notices.push_back(std::move(message)); }
    void show_dialog(Dialog dialog) override { dialogs.push_back(dialog.title); }
    void choose_file(FileRequest request) override { file_requests.push_back(std::move(request)); }
    void show_panel(std::string_view) override {}
    void open(const std::string&) override {}
    void open(Origin) override {}
    void add_recent(const std::filesystem::path&) override {}
    std::filesystem::path state_folder() const override { return state; }
    double now() const override { return seconds; }
    void stay_awake() override {}

    std::vector<std::string> notices;
    std::vector<std::string> dialogs;
    std::vector<FileRequest> file_requests;
    std::filesystem::path state;
    double seconds = 0;
};

// An open document and a pointer over it, with neither window nor OpenGL. Places are points of the ground plan.
class ToolRig {
public:
    explicit ToolRig(Document document, const std::filesystem::path& state_folder = {})
        : open(loaded(std::move(document)), {}, host_with(state_folder)) {}

    void hover(Tool& tool, vec2 place) { step(tool, place, false); }
    void hold(Tool& tool, vec2 place) { step(tool, place, true); }
    void click(Tool& tool, vec2 place) { drag(tool, place, place); }
    void drag(Tool& tool, vec2 from, vec2 to) {
        hold(tool, from);
        hold(tool, to);
        hover(tool, to);
    }

    RecordingHost host;
    OpenDocument open;
    ToolInput input{.view = View(Camera(), {960, 540})};
    ToolOutput output; // of the latest frame

private:
    static Loaded loaded(Document document) {
        Loaded result{.warnings = std::make_shared<Warnings>(),
                      .document = std::make_shared<Document>(std::move(document)),
                      .texture_budget = default_texture_budget};
        Progress progress;
        result.scene = std::make_shared<Scene>(*result.document, ArtMode::sd, progress);
        return result;
    }

    Host& host_with(const std::filesystem::path& state_folder) {
        host.state = state_folder;
        return host;
    }

    void step(Tool& tool, vec2 place, bool down) {
        Pointer& pointer = input.pointer;
        pointer.over = true;
        pointer.ground = vec3(place, ground_height(open.document().ground, place));
        pointer.pixel = *input.view.pixel_of(*pointer.ground);
        pointer.ray = input.view.ray_through(pointer.pixel);
        pointer.pressed = down && !pointer.held;
        pointer.released = !down && pointer.held;
        pointer.held = down;
        if (pointer.pressed) pointer.press_pixel = pointer.pixel;
        const bool moved = pointer.dragged || pointer.pixel != pointer.press_pixel;
        pointer.dragged = (down || pointer.released) && !pointer.pressed && moved;
        input.now = host.seconds += 0.1;
        output = {};
        tool.update(input, output);
    }
};

} // namespace farsight::ui
