#include "platform/paths.h"
#include "ui/kit/layout.h"
#include "ui/shell/bars.h"
#include "ui/shell/shell.h"

namespace farsight::ui {

void draw_welcome(Shell& shell, vec2 centre) {
    begin_card("welcome", centre, vec2(0.5f), px(380));
    title("Farsight");
    note("Drop a Warcraft III map, a model or a heightmap here.");
    if (primary_button("Open a file…", -1)) shell.choose_and_open();
    std::string chosen;
    if (!shell.settings.recent.empty()) heading("Recent");
    for (const std::string& recent : shell.settings.recent) {
        const std::filesystem::path path = to_path(recent);
        ImGui::PushID(to_utf8(path).c_str());
        if (list_row(to_utf8(path.filename()), to_utf8(path.parent_path().filename()))) chosen = to_utf8(path);
        ImGui::PopID();
    }
    heading("Demos");
    for (const Demo& demo : demos) {
        if (list_row(demo.title, demo.path)) chosen = demo.path;
    }
    ImGui::End();
    if (!chosen.empty()) shell.open(chosen);
}

} // namespace farsight::ui
