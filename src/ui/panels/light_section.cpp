#include "ui/panels/light_section.h"

#include <array>

#include "scene/environment.h"
#include "scene/scene.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"

namespace farsight::ui {
namespace {

std::string clock_text(float hour) {
    const int minutes = static_cast<int>(hour * 60);
    return fmt::format("{}:{:02}", minutes / 60, minutes % 60);
}

} // namespace

void LightSection::draw(Workspace& workspace) {
    ViewOptions& options = workspace.view.options;
    int mode = static_cast<int>(uses_game_light(workspace.document, options) ? LightMode::game : LightMode::studio);
    if (segments(mode, std::array{"Game", "Studio"})) options.light = static_cast<LightMode>(mode);
    if (!uses_game_light(workspace.document, options)) return;

    slider("Hour", options.hour, 0, hours_in_day, clock_text(options.hour).c_str());
    if (checkbox("Run the day", running_) && running_) workspace.view.animated = true;
    tooltip("An hour takes 20 seconds, as in the game.");
    const std::optional<float> start = workspace.scene().environment().asked().hour;
    if (start && button(fmt::format("Go to {}, as the script does", clock_text(*start)).c_str(), -1))
        options.hour = *start;
}

void LightSection::run_day(Workspace& workspace) {
    ViewOptions& options = workspace.view.options;
    const double passed_ms = options.time_ms - std::exchange(last_time_ms_, options.time_ms);
    if (running_ && passed_ms > 0)
        options.hour =
            glm::mod(options.hour + static_cast<float>(passed_ms / 1000) / seconds_in_game_hour, hours_in_day);
}

} // namespace farsight::ui
