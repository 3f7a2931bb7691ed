#include "storage/map_names.h"

#include <algorithm>
#include <unordered_set>

#include "core/text.h"
#include "formats/map_lists.h"
#include "storage/archive.h"
#include "storage/file_kind.h"

namespace farsight {
namespace {

constexpr std::size_t longest_name = 260;

// Both lists have spaces between their words. Every beginning is joined to every ending.
void add_joined(std::vector<std::string>& names, std::string_view pattern, std::string_view beginnings,
                std::string_view endings = "") {
    for (const std::string_view beginning : split(beginnings, ' ')) {
        for (const std::string_view ending : split(endings, ' '))
            names.push_back(fmt::format(fmt::runtime(pattern), beginning, ending));
    }
}

constexpr std::string_view object_extensions = "w3u w3t w3b w3d w3a w3h w3q";

std::vector<std::string> editor_names() {
    std::vector<std::string> names{"war3mapUnits.doo", "conversation.json"};
    add_joined(names, "{}.{}", "war3map", "w3e w3i doo wpm shd mmp w3r w3c w3s w3l w3grp imp wts wtg wct j lua");
    add_joined(names, "{}.{}", "war3map war3mapSkin", object_extensions);
    add_joined(names, "war3map{}.{}", "Map Preview Path", "blp tga dds b00");
    add_joined(names, "war3map{}.{}", "Misc Skin Extra PostProcessing", "txt");
    add_joined(names, "scripts\\{}.{}", "war3map", "j lua");
    return names;
}

std::vector<std::string> replaceable_names() {
    std::vector<std::string> names;
    add_joined(names, "{}.{}", "war3campaign", "w3f imp wts");
    add_joined(names, "{}.{}", "war3campaign war3campaignSkin", object_extensions);
    add_joined(names, "war3campaign{}.{}", "Misc Skin", "txt");
    add_joined(names, "scripts\\{}.{}", "common blizzard cheats InitCheats", "j");
    add_joined(names, "scripts\\{}.{}", "common human orc undead elf", "ai");
    add_joined(names, "Units\\{}{}.slk", "Unit Ability AbilityBuff Item Destructable Upgrade UpgradeEffect Misc Skin",
               "Data MetaData");
    add_joined(names, "Units\\{}{}.slk", "Unit", "Balance UI Weapons Abilities");
    add_joined(names, "Units\\{}{}.txt", "Human Orc Undead NightElf Neutral Campaign Common Item",
               "UnitFunc UnitStrings AbilityFunc AbilityStrings UpgradeFunc UpgradeStrings");
    add_joined(names, "Units\\{}{}.txt", "Item Command", "Func Strings");
    add_joined(names, "Units\\{}{}.txt", "Unit UnitWeapons Item Destructable Ability Upgrade", "Skin SkinStrings");
    add_joined(names, "Units\\{}{}.txt", "Misc", "Data Game");
    add_joined(names, "Doodads\\{}{}", "Doodad", "s.slk MetaData.slk Skins.txt");
    add_joined(names, "TerrainArt\\{}{}.slk", "Terrain CliffTypes Water Weather");
    add_joined(names, "Splats\\{}{}.slk", "Splat UberSplat Spawn Lightning", "Data");
    add_joined(names, "UI\\{}{}.txt", "MiscData MiscUI war3skins WorldEditData WorldEditStrings WorldEditGameStrings");
    add_joined(names, "UI\\SoundInfo\\{}{}.slk", "Ability Ambience Anim Dialog Environment UI UnitAck UnitCombat",
               "Sounds");
    add_joined(names, "UI\\SoundInfo\\{}{}.slk", "AnimLookups EAXDefs MIDISounds PortraitAnims");
    add_joined(names, "UI\\FrameDef\\{}{}", "FrameDef.toc GlobalStrings.fdf InfoPanelStrings.fdf UI\\ConsoleUI.fdf");
    add_joined(names, "_Locales\\{}.w3mod\\{}", "enUS deDE esES esMX frFR itIT jaJP koKR plPL ptBR ruRU thTH zhCN zhTW",
               "war3map.wts war3mapSkin.txt war3campaign.wts");
    return names;
}

std::unordered_set<std::string> folded_set(const std::vector<std::string>& names) {
    std::unordered_set<std::string> folded;
    for (const std::string& name : names) folded.insert(fold_name(name));
    return folded;
}

bool may_mention_names(std::string_view name) {
    const FileKind kind = file_kind_of(name);
    const std::string extension = extension_of(name);
    return !is_picture(kind) && kind != FileKind::sound && kind != FileKind::map && extension != ".w3e" &&
           extension != ".wpm" && extension != ".shd" && extension != ".doo";
}

bool is_game_asset(std::string_view name) {
    const FileKind kind = file_kind_of(name);
    const std::vector<std::string_view> others =
        split(".slk .txt .ai .fdf .toc .ttf .otf .pld .pkb .pkfx .facefx", ' ');
    return kind == FileKind::model || kind == FileKind::texture || kind == FileKind::sound ||
           std::ranges::count(others, extension_of(name)) > 0;
}

std::vector<std::string> imported_names(const Source& files) {
    std::vector<std::string> names;
    try {
        const std::optional<Bytes> bytes = files.read("war3map.imp");
        for (const Import& import : bytes ? read_imports(*bytes).list : std::vector<Import>())
            names.insert(names.end(), {import.path, "war3mapImported\\" + import.path});
    } catch (const InputError&) {
        return {}; // reported at opening
    }
    return names;
}

class NameSearch {
public:
    NameSearch(const Source& files, std::vector<std::string>& names) : files_(files), names_(names) {
        for (const std::string& name : names) known_.insert(fold_name(name));
    }

    void try_standard_names() {
        for (const std::string& name : standard_names()) try_name(name);
    }

    // Import lists, object data, scripts and models all hold paths as plain text between separators.
    void try_mentions(std::string_view text) {
        const auto separates = [](char c) {
            return static_cast<u8>(c) < ' ' || c == '"' || c == '=' || c == ',' || c == ';' || c == '\xFF';
        };
        for (auto start = text.begin(); start != text.end();) {
            const auto end = std::find_if(start, text.end(), separates);
            const std::string_view word(start, end);
            if (word.size() >= 4 && word.size() <= longest_name) try_spellings(word);
            start = end == text.end() ? end : end + 1;
        }
    }

private:
    void try_spellings(std::string_view word) {
        std::string path(word);
        // Scripts double their backslashes.
        path.erase(std::unique(path.begin(), path.end(), [](char a, char b) { return a == '\\' && b == '\\'; }),
                   path.end());
        if (path.find_first_of(".\\") == std::string::npos) return;
        const std::string stem(without_extension(path));
        try_name(path);
        try_name("war3mapImported\\" + path);
        for (const char* end : {".mdx", "_Portrait.mdx", ".blp", ".dds"}) try_name(stem + end);
        try_name(fmt::format("ReplaceableTextures\\CommandButtonsDisabled\\DIS{}.blp", file_name_of(stem)));
    }

    void try_name(const std::string& name) {
        if (!name.starts_with('(') && files_.contains(name) && known_.insert(fold_name(name)).second) {
            names_.push_back(name);
        }
    }

    const Source& files_;
    std::vector<std::string>& names_;
    std::unordered_set<std::string> known_;
};

void find_unlisted(const Source& files, std::size_t total, std::vector<std::string>& names) {
    NameSearch search(files, names);
    search.try_standard_names();
    for (std::size_t i = 0; i < names.size() && names.size() < total; ++i) {
        if (!may_mention_names(names[i])) continue;
        try {
            if (const std::optional<Bytes> bytes = files.read(names[i])) search.try_mentions(as_text(*bytes));
        } catch (const InputError&) {
            continue; // whoever needs the file reports it
        }
    }
}

} // namespace

MapNames names_in_map(const Source& files) {
    MapNames result{.names = files.list()};
    const std::size_t total = files.file_count();
    if (result.names.size() < total) find_unlisted(files, total, result.names);
    result.unnamed = total - std::min(total, result.names.size());
    std::ranges::sort(result.names);
    return result;
}

bool is_editor_file(std::string_view name) {
    static const std::unordered_set<std::string> names = folded_set(editor_names());
    return names.contains(fold_name(without_language(name).name));
}

const std::vector<std::string>& standard_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all = editor_names();
        for (std::string& name : replaceable_names()) all.push_back(std::move(name));
        return all;
    }();
    return names;
}

bool is_version_control(std::string_view name) {
    const std::string folded = fold_name(name);
    return std::ranges::any_of(split(folded, '/'),
                               [](std::string_view part) { return part == ".git" || part == ".svn" || part == ".hg"; });
}

std::vector<std::string> foreign_names(const Source& files, const std::vector<std::string>& names) {
    static const std::unordered_set<std::string> standard = folded_set(standard_names());
    const std::unordered_set<std::string> imported = folded_set(imported_names(files));
    std::vector<std::string> foreign;
    for (const std::string& name : names) {
        const std::string folded = fold_name(without_language(name).name);
        if (standard.contains(folded) || imported.contains(folded) || is_bookkeeping(name)) continue;
        const bool hidden = folded.starts_with('.') || folded.find("/.") != std::string::npos ||
                            folded.find(".farsight-") != std::string::npos;
        if (hidden || !(is_game_asset(folded) || folded.starts_with("war3mapimported/"))) foreign.push_back(name);
    }
    return foreign;
}

} // namespace farsight
