#include "storage/map_names.h"

#include <algorithm>
#include <unordered_set>

#include "core/text.h"
#include "formats/map_lists.h"

namespace farsight {
namespace {

constexpr std::string_view fixed_names =
    "war3mapUnits.doo war3mapMap.blp war3mapMap.tga war3mapMap.dds war3mapMap.b00 war3mapPreview.tga "
    "war3mapPreview.blp war3mapPreview.dds war3mapPath.tga war3mapMisc.txt war3mapSkin.txt war3mapExtra.txt "
    "war3mapPostProcessing.txt conversation.json scripts\\war3map.j scripts\\war3map.lua scripts\\common.j "
    "scripts\\blizzard.j";
constexpr std::string_view map_extensions = "w3e w3i doo wpm shd mmp w3r w3c w3s w3l w3grp imp wts wtg wct j lua";
constexpr std::string_view object_extensions = "w3u w3t w3b w3d w3a w3h w3q";
constexpr std::size_t longest_name = 260;

bool is_version_control(std::string_view name) {
    const std::string folded = fold_name(name);
    return std::ranges::any_of(split(folded, '/'),
                               [](std::string_view part) { return part == ".git" || part == ".svn" || part == ".hg"; });
}

bool may_mention_names(std::string_view name) {
    const std::string extension = extension_of(name);
    return extension != ".blp" && extension != ".dds" && extension != ".tga" && extension != ".mp3" &&
           extension != ".wav" && extension != ".flac" && extension != ".w3e" && extension != ".wpm" &&
           extension != ".shd" && extension != ".doo";
}

class NameSearch {
public:
    NameSearch(const Source& files, std::vector<std::string>& names) : files_(files), names_(names) {
        for (const std::string& name : names) known_.insert(fold_name(name));
    }

    void try_fixed_names() {
        for (const std::string_view name : split(fixed_names, ' ')) try_name(std::string(name));
        for (const std::string_view end : split(map_extensions, ' ')) try_name(fmt::format("war3map.{}", end));
        for (const std::string_view end : split(object_extensions, ' ')) {
            try_name(fmt::format("war3map.{}", end));
            try_name(fmt::format("war3mapSkin.{}", end));
        }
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
    search.try_fixed_names();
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
    std::erase_if(result.names, is_version_control);
    std::ranges::sort(result.names);
    return result;
}

} // namespace farsight
