#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "audit/audit.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "core/text.h"
#include "formats/map_lists.h"
#include "formats/mdx.h"
#include "storage/assets.h"
#include "storage/file_kind.h"
#include "storage/map_names.h"
#include "world/catalogue.h"
#include "world/map_files.h"

namespace farsight {
namespace {

constexpr std::size_t longest_name = 260;
constexpr std::string_view import_folder = "war3mapimported/";

bool is_one_of(std::string_view word, std::string_view words) {
    const std::vector<std::string_view> list = split(words, ' ');
    return std::ranges::find(list, word) != list.end();
}

AssetKind kind_of(std::string_view name) {
    const FileKind kind = file_kind_of(name);
    return kind == FileKind::model ? AssetKind::model : is_picture(kind) ? AssetKind::texture : AssetKind::other;
}

bool is_sound(std::string_view name) {
    return file_kind_of(name) == FileKind::sound;
}

// The map's own parts and its copies of the game's tables, which nothing needs to name.
bool is_structural(std::string_view folded) {
    const bool at_top = folded.find('/') == std::string_view::npos;
    return (at_top && (folded.starts_with("war3map") || folded.starts_with('(') || folded == "conversation.json")) ||
           folded.starts_with("scripts/") || folded.ends_with(".slk") ||
           (!at_top && !folded.starts_with(import_folder) && folded.ends_with(".txt"));
}

bool may_name_files(std::string_view folded) {
    return kind_of(folded) == AssetKind::other && !is_sound(folded) &&
           !is_one_of(extension_of(folded), ".imp .w3e .wpm .shd .doo .mmp .ttf .otf");
}

// The name by which the game asks for a file: without art layers, and without an extension that it would swap.
std::string asked_name(std::string_view folded) {
    if (const std::size_t layer = folded.rfind(".w3mod/"); layer != std::string_view::npos)
        folded.remove_prefix(layer + 7);
    if (kind_of(folded) == AssetKind::model) return fmt::format("{}.mdx", without_extension(folded));
    if (kind_of(folded) == AssetKind::texture) return fmt::format("{}.blp", without_extension(folded));
    return is_sound(folded) ? fmt::format("{}.wav", without_extension(folded)) : std::string(folded);
}

// Scripts, tables and object data all hold paths as plain text between separators.
std::vector<std::string> words_in(std::string_view text) {
    std::set<std::string> words;
    const auto add = [&](std::string_view word) {
        word = trim(word);
        if (word.empty() || word.size() > longest_name) return;
        std::string name = fold_name(word);
        // Scripts double their backslashes.
        name.erase(std::unique(name.begin(), name.end(), [](char a, char b) { return a == '/' && b == '/'; }),
                   name.end());
        words.insert(std::move(name));
    };
    // A file's name may hold the weaker separators itself.
    for (const std::string_view separators : {"\"\xFF", "\"\xFF=,;'[]"}) {
        std::size_t start = 0;
        for (std::size_t i = 0; i <= text.size(); ++i) {
            if (i < text.size() && static_cast<u8>(text[i]) >= ' ' &&
                separators.find(text[i]) == std::string_view::npos)
                continue;
            add(text.substr(start, i - start));
            start = i + 1;
        }
    }
    return {words.begin(), words.end()};
}

std::vector<std::string> paths_in_model(ByteView bytes) {
    Warnings mended;
    const mdx::Model model = mdx::read(bytes, mended);
    std::vector<std::string> paths;
    const auto add = [&](const auto& records) {
        for (const auto& record : records) paths.push_back(fold_name(trim(record.path)));
    };
    add(model.textures);
    add(model.attachments);
    add(model.model_emitters);
    add(model.popcorn_emitters);
    add(model.face_effects);
    return paths;
}

// Where a model's file is looked for when it is not where the model says.
std::string beside(std::string_view model, std::string_view file) {
    return std::string(model.substr(0, model.size() - file_name_of(model).size())).append(file_name_of(file));
}

struct MapFile {
    std::string name;
    std::string folded;
    u64 size = 0;
    u64 hash = 0;
    std::string fault;
    std::vector<std::string> mentions; // folded
};

struct Mention {
    const MapFile* file = nullptr;
    const std::string* path = nullptr; // one of its mentions
};

void examine(MapFile& file, const Source& files) {
    try {
        const Bytes bytes = files.read(file.name).value_or(Bytes{});
        file.size = bytes.size();
        file.hash = std::hash<std::string_view>()(as_text(bytes));
        if (kind_of(file.folded) == AssetKind::model) {
            file.mentions = paths_in_model(bytes);
        } else if (may_name_files(file.folded)) {
            file.mentions = words_in(as_text(bytes));
        }
    } catch (const InputError& error) {
        file.fault = error.what();
    }
}

class ImportSurvey {
public:
    ImportSurvey(const Assets& assets, const Catalogue& catalogue, Progress& progress)
        : assets_(assets), source_(*assets.own()), game_(nullptr, assets.game(), assets.tileset()) {
        MapNames names = names_in_map(source_);
        unnamed_ = names.unnamed;
        for (std::string& name : names.names) files_.push_back({.name = name, .folded = fold_name(name)});
        progress.begin("Reading the map's files", files_.size());
        parallel_for(files_.size(), [&](std::size_t i) {
            examine(files_[i], source_);
            progress.step();
        });
        for (const MapFile& file : files_) {
            for (const std::string& mention : file.mentions) {
                const std::string asked = asked_name(mention);
                if (kind_of(file.folded) != AssetKind::model) mentioned_.insert(asked);
                if (kind_of(asked) != AssetKind::other)
                    by_file_name_.try_emplace(std::string(file_name_of(asked)), Mention{&file, &mention});
            }
        }
        add_variations(catalogue);
        // The editor draws start locations with a model that no table names.
        for (const std::string& model : catalogue.appearance(PlacementKind::unit, "sloc", {}, 0, ArtMode::sd).models)
            mentioned_.insert(asked_name(fold_name(model)));
        follow_models();
    }

    void find_missing(std::span<const Import> listed, std::vector<Finding>& findings) const {
        std::map<std::string, Finding> missing;
        const auto add = [&](const std::string& name, std::string message) {
            missing.try_emplace(
                asked_name(fold_name(name)),
                Finding{.kind = FindingKind::missing, .subject = name, .message = std::move(message), .files = {name}});
        };
        for (const Import& entry : listed) {
            if (entry.path.empty() || source_.contains(entry.path) ||
                source_.contains(std::string(import_folder) + entry.path))
                continue;
            const bool in_import_folder = entry.kind == 0 || entry.kind == 5 || entry.kind == 8;
            add(in_import_folder ? "war3mapImported\\" + entry.path : entry.path,
                "in the import list, but not in the map");
        }
        for (const MapFile& file : files_) {
            for (const std::string& mention : file.mentions) {
                // Without game data, only the import folder is known not to be the game's.
                const bool judged =
                    mention.starts_with(import_folder) || (assets_.game() && kind_of(file.folded) == AssetKind::model);
                if (!judged || kind_of(mention) == AssetKind::other || varied_.contains(asked_name(mention))) continue;
                if (assets_.find_first({mention, beside(file.folded, mention)}, kind_of(mention), ArtMode::sd))
                    continue;
                add(mention, fmt::format("named by {}, but not found", file.name));
            }
        }
        for (auto& [name, finding] : missing) findings.push_back(std::move(finding));
    }

    void find_unreadable(std::vector<Finding>& findings) const {
        for (const MapFile& file : files_) {
            if (file.fault.empty()) continue;
            findings.push_back(
                {.kind = FindingKind::unreadable, .subject = file.name, .message = file.fault, .files = {file.name}});
        }
    }

    void find_duplicates(std::vector<Finding>& findings) const {
        std::map<std::pair<u64, u64>, std::vector<std::string>, std::greater<>> alike;
        for (const MapFile& file : files_) {
            if (file.size > 0 && !is_structural(file.folded)) alike[{file.size, file.hash}].push_back(file.name);
        }
        for (auto& [key, names] : alike) {
            if (names.size() < 2) continue;
            const std::optional<Bytes> first = source_.read(names[0]);
            std::erase_if(names, [&](const std::string& name) { return source_.read(name) != first; });
            if (names.size() < 2) continue;
            findings.push_back(
                {.kind = FindingKind::duplicate,
                 .subject = names[0],
                 .message = fmt::format("the same bytes as {}", fmt::join(std::span(names).subspan(1), ", ")),
                 .bytes = key.first * (names.size() - 1),
                 .files = names});
        }
    }

    void find_unreferenced(std::vector<Finding>& findings) const {
        const std::size_t first = findings.size();
        for (const MapFile& file : files_) {
            const std::string asked = asked_name(file.folded);
            if (is_structural(file.folded) || is_referenced(asked) || replaces_game_file(file.folded)) continue;
            // A folder of extracted game files may hold only some of them.
            const bool among_the_games = is_one_of(split(asked, '/')[0], game_folders);
            findings.push_back({.kind = FindingKind::unreferenced,
                                .subject = file.name,
                                .message = "no reference found" + remark_on(asked),
                                .doubtful = among_the_games || !doubt_about(asked).empty() || !has_script(),
                                .bytes = file.size,
                                .files = {file.name}});
        }
        std::ranges::stable_sort(std::span(findings).subspan(first), std::greater(), &Finding::bytes);
    }

    ImportAudit::Users users() const {
        ImportAudit::Users by_asked_name;
        for (const MapFile& file : files_) {
            for (const std::string& mention : file.mentions) {
                std::vector<std::string>& names = by_asked_name[asked_name(mention)];
                if (names.empty() || names.back() != file.name) names.push_back(file.name);
            }
        }
        ImportAudit::Users users;
        for (const MapFile& file : files_) {
            const std::string asked = asked_name(file.folded);
            auto found = by_asked_name.find(asked);
            if (found == by_asked_name.end()) found = by_asked_name.find(std::string(without_extension(asked)));
            if (found != by_asked_name.end()) {
                users[file.folded] = found->second;
            } else if (is_referenced(asked) || replaces_game_file(file.folded) || is_structural(file.folded)) {
                users[file.folded] = {"the game, which finds it by its path"};
            }
        }
        return users;
    }

    std::vector<std::string> notes() const {
        std::vector<std::string> notes;
        if (!assets_.game())
            notes.emplace_back(
                "Without game data, only files in the import list or under war3mapImported can be called missing.");
        if (!has_script()) {
            notes.emplace_back("The map has no script, so no reference is found for files that only its triggers use.");
        }
        if (unnamed_ > 0)
            notes.push_back(fmt::format("{} files in the archive have no known name and were not checked.", unnamed_));
        return notes;
    }

private:
    static constexpr std::string_view game_folders =
        "abilities buildings doodads environment fonts objects pathtextures replaceabletextures sharedmodels sound "
        "splats terrainart textures ui units";

    bool has_script() const {
        return std::ranges::any_of(std::array{"war3map.j", "war3map.lua", "scripts/war3map.j", "scripts/war3map.lua"},
                                   [&](const char* name) { return source_.contains(name); });
    }

    // Object data names "Tree" where the files are "Tree0" to "Tree4".
    void add_variations(const Catalogue& catalogue) {
        const auto is_model = [](const MapFile& file) { return kind_of(file.folded) == AssetKind::model; };
        if (unnamed_ == 0 && std::ranges::none_of(files_, is_model)) return;
        for (const PaletteEntry& entry : catalogue.palette()) {
            const Appearance& look = catalogue.appearance(entry.kind, entry.type, {}, 0, ArtMode::sd);
            // Without the game's row the count is unknown, and the game's largest is ten.
            const int count = !look.known && look.variations == 1 && look.models.size() > 1 ? 10 : look.variations;
            for (int variation = 0; variation < count; ++variation) {
                const auto& models = catalogue.appearance(entry.kind, entry.type, {}, variation, ArtMode::sd).models;
                const auto asset = assets_.find_first(models, AssetKind::model, ArtMode::sd);
                if (!asset || !asset->imported) continue;
                mentioned_.insert(asked_name(asset->name));
                for (const std::string& model : models) varied_.insert(asked_name(fold_name(model)));
            }
        }
    }

    // What a model names is in use only if the model is, or may be.
    void follow_models() {
        std::vector<const MapFile*> unused;
        for (const MapFile& file : files_) {
            if (kind_of(file.folded) == AssetKind::model) unused.push_back(&file);
        }
        const auto follow = [&](const MapFile* model, bool in_use) {
            if (!in_use) return false;
            for (const std::string& mention : model->mentions) mentioned_.insert(asked_name(mention));
            return true;
        };
        std::erase_if(unused, [&](const MapFile* model) {
            return follow(model, replaces_game_file(model->folded) || !doubt_about(asked_name(model->folded)).empty());
        });
        while (std::erase_if(unused, [&](const MapFile* model) {
                   return follow(model, is_referenced(asked_name(model->folded)));
               }) > 0) {
        }
        for (const MapFile* model : unused) {
            for (const std::string& mention : model->mentions) named_by_unused_.try_emplace(asked_name(mention), model);
        }
    }

    std::string remark_on(const std::string& asked) const {
        const auto model = named_by_unused_.find(asked);
        if (model == named_by_unused_.end()) return doubt_about(asked);
        return fmt::format(", except in {}, to which none was found either", model->second->name);
    }

    bool is_referenced(const std::string& asked) const {
        const std::string stem(without_extension(asked));
        const auto named = [&](const std::string& name) {
            return mentioned_.contains(name) || mentioned_.contains(std::string(without_extension(name)));
        };
        if (named(asked)) return true;
        // The game derives these names from another's.
        for (const std::string_view suffix : {"_portrait", "_diffuse", "_normal", "_orm", "_v1"}) {
            if (stem.ends_with(suffix) &&
                named(stem.substr(0, stem.size() - suffix.size()) + asked.substr(stem.size())))
                return true;
        }
        constexpr std::string_view disabled_icon = "replaceabletextures/commandbuttonsdisabled/dis";
        if (asked.starts_with(disabled_icon)) return by_file_name_.contains(asked.substr(disabled_icon.size()));
        return asked.starts_with("replaceabletextures/shadows/") && named(std::string(file_name_of(asked)));
    }

    // Why a file that nothing names may be wanted all the same.
    std::string doubt_about(const std::string& asked) const {
        // The editor puts every import under war3mapImported, and its path is easily left so.
        if (const auto near = by_file_name_.find(std::string(file_name_of(asked))); near != by_file_name_.end()) {
            const auto& [file, path] = near->second;
            const auto asset = assets_.find(*path, kind_of(*path), ArtMode::sd);
            if (!asset || !asset->imported)
                return fmt::format("; its path may be wrong, for {} names {}", file->name, *path);
        }
        if (!assets_.game() && is_one_of(split(asked, '/')[0], game_folders))
            return "; it may replace one of the game's files";
        return {};
    }

    bool replaces_game_file(const std::string& folded) const {
        const auto in_game = [&](const std::string& name) {
            return game_.find(name, kind_of(name), ArtMode::sd).has_value();
        };
        return in_game(folded) || in_game(asked_name(folded));
    }

    const Assets& assets_;
    const Source& source_;
    Assets game_; // without the map
    std::vector<MapFile> files_;
    std::size_t unnamed_ = 0;
    // All by asked_name().
    std::set<std::string> mentioned_;
    std::map<std::string, const MapFile*> named_by_unused_;
    std::map<std::string, Mention> by_file_name_; // of models and textures, without their folders
    std::set<std::string> varied_;                // names for which a numbered file stands
};

} // namespace

ImportAudit audit_imports(const Assets& assets, const Catalogue& catalogue, std::span<const Import> listed,
                          Progress& progress) {
    if (!assets.own()) return {};
    const ImportSurvey survey(assets, catalogue, progress);
    ImportAudit audit{.notes = survey.notes(), .users = survey.users()};
    survey.find_missing(listed, audit.findings);
    survey.find_unreadable(audit.findings);
    survey.find_duplicates(audit.findings);
    survey.find_unreferenced(audit.findings);
    return audit;
}

std::function<ImportAudit(Progress&)> import_audit_of(const Document& map) {
    // The map's own assets do not follow edits of its object data, which name files too.
    return [files = current_files(map), game = map.assets->game(), tileset = map.tileset(), catalogue = map.catalogue,
            listed = std::vector(map.imports().begin(), map.imports().end())](Progress& progress) {
        return audit_imports(Assets(files, game, tileset), *catalogue, listed, progress);
    };
}

} // namespace farsight
