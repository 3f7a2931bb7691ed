#include <algorithm>
#include <array>

#include "platform/paths.h"
#include "storage/game_data.h"
#include "ui/kit/widgets.h"
#include "ui/shell/bars.h"
#include "ui/shell/shell.h"

namespace farsight::ui {
namespace {

// Returns true if the user has set out to choose another.
bool game_rows(Shell& shell) {
    heading("Game");
    if (const GameData* game = shell.game()) {
        field("Install", game->describe());
        field("Folder", to_utf8(game->folder));
    } else {
        note(
            "No Warcraft III install is in use, so the game's own art is drawn with stand-ins. A map's imported art "
            "is drawn as it is.");
    }
    const bool choose = button("Choose folder…");
    if (choose) {
        shell.choose_file({.kind = FileRequest::Kind::folder,
                           .title = "Choose the game's folder",
                           .start = shell.settings.game.value_or(""),
                           .chosen = [&shell](const std::filesystem::path& path) { shell.use_game_folder(path); }});
    }
    ImGui::SameLine();
    const bool search = button("Search the usual places");
    if (search) shell.use_game_folder({});
    return choose || search;
}

// A list of usual values; one from the settings file that is not among them shows as the next higher.
template <class Number, std::size_t count>
bool choose_value(const char* label, Number& value, const std::array<Number, count>& values,
                  const std::array<const char*, count>& names) {
    int index =
        static_cast<int>(std::min<std::size_t>(std::ranges::lower_bound(values, value) - values.begin(), count - 1));
    if (!combo(label, index, names)) return false;
    value = values[index];
    return true;
}

bool draw_settings(Shell& shell) {
    Settings& settings = shell.settings;
    const bool leaving = game_rows(shell);
    heading("Display");
    choose_value("Interface size", settings.scale, std::array{0.0f, 1.0f, 1.25f, 1.5f, 2.0f, 2.5f, 3.0f},
                 {"As the monitor asks", "100%", "125%", "150%", "200%", "250%", "300%"});
    int budget = static_cast<int>(shell.texture_budget() >> 20);
    if (choose_value("Texture memory", budget, std::array{256, 512, 1024, 2048, 4096, 8192},
                     {"256 MB", "512 MB", "1 GB", "2 GB", "4 GB", "8 GB"}))
        shell.set_texture_budget(budget);
    note("For the textures of models. The largest lose detail to fit.");
    checkbox("Use the desktop's file dialog", settings.system_file_dialog);
    return dialog_buttons("Close", nullptr) != DialogAnswer::none || leaving;
}

} // namespace

void show_settings(Shell& shell) {
    shell.show_dialog({"Settings", [&shell] { return draw_settings(shell); }, 480});
}

} // namespace farsight::ui
