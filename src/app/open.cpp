#include "app/open.h"

#include "app/settings_file.h"
#include "core/unicode.h"
#include "demos/demos.h"
#include "platform/process.h"
#include "storage/game_data.h"
#include "world/open.h"

namespace farsight {

void print_warnings(const Warnings& warnings) {
    for (const std::string& message : warnings.messages()) print_to_stderr("warning: {}\n", terminal_safe(message));
}

std::shared_ptr<const GameData> game_for(const CommonOptions& common) {
    Warnings warnings;
    std::optional<std::filesystem::path> saved;
    if (!common.game) saved = load_settings(settings_path(), warnings).value_or(ui::Settings()).game;
    auto game = find_game(common.game, saved, warnings);
    print_warnings(warnings);
    return game;
}

Document open_path(const std::string& path, const std::shared_ptr<const GameData>& game, Warnings& warnings,
                   Progress& progress) {
    return is_demo(path) ? open_demo(path, game, warnings, progress) : open_document(path, game, warnings, progress);
}

Document open_for_command(const std::string& path, const CommonOptions& common) {
    Warnings warnings;
    Progress progress;
    Document document = open_path(path, game_for(common), warnings, progress);
    print_warnings(warnings);
    return document;
}

} // namespace farsight
