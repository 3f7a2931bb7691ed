#include "storage/game_data.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "storage/archive.h"
#include "storage/casc_source.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

// The first that holds a name wins.
constexpr std::string_view classic_archives[] = {"war3mod.mpq", "deprecated.mpq", "war3patch.mpq", "war3xlocal.mpq",
                                                 "war3x.mpq",   "war3local.mpq",  "war3.mpq"};
constexpr std::string_view locales[] = {"enus", "dede", "eses", "esmx", "frfr", "itit", "jajp",
                                        "kokr", "plpl", "ptbr", "ruru", "thth", "zhcn", "zhtw"};
// Any one of these marks a folder of extracted files.
constexpr std::string_view extracted_marks[] = {"TerrainArt/Terrain.slk", "Units/UnitData.slk", "Units/UnitUI.slk",
                                                "Units/DestructableData.slk", "Doodads/Doodads.slk"};
constexpr int levels_above = 2; // _retail_/x86_64 holds the program

bool is_folder(const fs::path& path) {
    std::error_code error;
    return fs::is_directory(path, error);
}

std::optional<InstallKind> kind_of(const fs::path& folder) {
    if (!is_folder(folder)) return std::nullopt;
    const auto files = open_folder(folder);
    const auto has = [&](std::string_view name) { return files->contains(name); };
    if (has(".build.info")) return InstallKind::casc;
    if (std::ranges::any_of(classic_archives, has)) return InstallKind::classic;
    // Optimised maps carry such tables too.
    if (std::ranges::any_of(extracted_marks, has) && !has("war3map.w3e")) return InstallKind::extracted;
    return std::nullopt;
}

// Only downloaded languages can be read. Of several, the one that `tags` names for text wins.
std::string installed_locale(const GameData& game, const std::string& tags) {
    const bool casc = game.kind == InstallKind::casc;
    std::string first;
    for (const std::string_view locale : locales) {
        const std::string layer =
            casc ? fmt::format("war3.w3mod:_locales/{}.w3mod:", locale) : fmt::format("_locales/{}.w3mod/", locale);
        const std::string marks[] = {layer + "config.txt", layer + "units/humanunitstrings.txt",
                                     fmt::format("{}-war3local.mpq:units/humanunitstrings.txt", locale)};
        if (std::ranges::none_of(marks, [&](const std::string& name) { return game.sources[0]->contains(name); }))
            continue;
        if (lower(tags).find(fmt::format("{} text", locale)) != std::string::npos) return std::string(locale);
        if (first.empty()) first = locale;
    }
    return first;
}

void open_classic_archives(GameData& game, Warnings& warnings) {
    const std::vector<fs::path> entries = entries_of(game.folder);
    for (const std::string_view name : classic_archives) {
        for (const fs::path& entry : entries) {
            if (lower(to_utf8(entry.filename())) != name) continue;
            try {
                game.sources.push_back(is_folder(entry) ? open_folder(entry) : open_archive_in_place(entry));
            } catch (const InputError& error) {
                warnings.add("{}: {}", to_utf8(entry), error.what());
            }
        }
    }
    if (game.sources.empty()) fail("none of the game's archives could be opened");
}

std::shared_ptr<const GameData> open_install(const fs::path& folder, InstallKind kind, Warnings& warnings) {
    auto game = std::make_shared<GameData>(GameData{.kind = kind, .folder = folder});
    if (kind == InstallKind::classic) {
        open_classic_archives(*game, warnings);
    } else if (kind == InstallKind::casc) {
        const CascStorage storage = open_casc(folder, warnings);
        game->sources = {storage.files};
        game->version = storage.build.version;
        game->locale = installed_locale(*game, storage.build.tags);
    } else {
        game->sources = {open_folder(folder)};
        game->locale = installed_locale(*game, "");
    }
    return game;
}

// The folder itself, those above it, and those in it, with any named after the game first.
std::vector<fs::path> folders_near(const fs::path& folder) {
    std::vector<fs::path> nearby{folder};
    for (int i = 0; i < levels_above; ++i) nearby.push_back(nearby.back().parent_path());
    std::vector<fs::path> inside = entries_of(folder);
    std::ranges::stable_partition(
        inside, [](const fs::path& entry) { return lower(to_utf8(entry.filename())).starts_with("war"); });
    nearby.insert(nearby.end(), inside.begin(), inside.end());
    return nearby;
}

std::vector<fs::path> installs_in(const std::vector<fs::path>& libraries) {
    std::vector<fs::path> folders;
    for (const fs::path& library : libraries) {
        for (const fs::path& entry : entries_of(library)) {
            if (lower(to_utf8(entry.filename())).starts_with("warcraft") && kind_of(entry)) folders.push_back(entry);
        }
    }
    return folders;
}

} // namespace

std::string GameData::describe() const {
    std::string text = kind == InstallKind::classic ? "Classic install"
                       : kind == InstallKind::casc  ? "Reforged"
                                                    : "Extracted files";
    if (!version.empty()) text += " " + version;
    if (!locale.empty()) text += fmt::format(" ({})", locale);
    return text;
}

std::vector<std::string> GameData::list() const {
    if (sources.size() == 1) return sources[0]->list();
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const auto& source : sources) {
        for (std::string& name : source->list()) {
            if (seen.insert(fold_name(name)).second) names.push_back(std::move(name));
        }
    }
    std::ranges::sort(names);
    return names;
}

std::optional<Bytes> GameData::read(std::string_view stored_name) const {
    for (const auto& source : sources) {
        if (auto bytes = source->read(stored_name)) return bytes;
    }
    return std::nullopt;
}

std::shared_ptr<const GameData> open_game(const fs::path& folder, Warnings& warnings) {
    std::error_code error;
    fs::path start = fs::canonical(folder, error);
    if (error) fail("{}: {}", to_utf8(folder), error.message());
    if (!is_folder(start)) start = start.parent_path();
    for (const fs::path& candidate : folders_near(start)) {
        if (const auto kind = kind_of(candidate)) {
            return in_file(to_utf8(candidate), [&] { return open_install(candidate, *kind, warnings); });
        }
    }
    fail(
        "{}: no Warcraft III data in this folder, or just above or below it. Looked for .build.info (1.30 and later), "
        "War3.mpq and its siblings (classic), and extracted files such as TerrainArt/Terrain.slk",
        to_utf8(folder));
}

std::vector<fs::path> usual_game_folders(const fs::path& home) {
    return installs_in(game_library_folders(home));
}

std::shared_ptr<const GameData> find_game(const std::optional<fs::path>& given, const std::optional<fs::path>& saved,
                                          Warnings& warnings) {
    const auto attempt = [&](const fs::path& folder) -> std::shared_ptr<const GameData> {
        try {
            return open_game(folder, warnings);
        } catch (const InputError& error) {
            warnings.add_text(error.what());
            return nullptr;
        }
    };
    if (given) return attempt(*given);
    if (saved) {
        if (auto game = attempt(*saved)) return game;
    }
    std::vector<fs::path> folders = registered_game_folders();
    std::erase_if(folders, [](const fs::path& folder) { return !kind_of(folder); });
    for (fs::path& folder : usual_game_folders(home_folder())) folders.push_back(std::move(folder));
    for (fs::path& folder : installs_in(chosen_library_folders())) folders.push_back(std::move(folder));
    for (const fs::path& folder : folders) {
        if (auto game = attempt(folder)) return game;
    }
    return nullptr;
}

} // namespace farsight
