#include "storage/assets.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "core/text.h"
#include "formats/file_aliases.h"
#include "platform/paths.h"
#include "storage/provenance.h"

namespace farsight {
namespace {

constexpr std::array<std::string_view, 2> model_extensions{".mdx", ".mdl"};
constexpr std::array<std::string_view, 5> texture_extensions{".dds", ".blp", ".tga", ".png", ".tif"};
constexpr std::array art_modes{ArtMode::sd, ArtMode::hd, ArtMode::de};
constexpr int parents_searched = 6;

// One place to look: the files below a prefix of a source.
struct Step {
    std::shared_ptr<const Source> source;
    std::string label; // tells sources apart in Asset::identity
    std::string prefix;
    bool imported = false;
    bool reforged_art = false; // where a texture's name may have gained "_diffuse"
    bool bare_name = false;
    bool loose = false; // where a model may lie in both forms, and the one named is meant
    int folders_up = 0;
};
using Steps = std::vector<Step>;

std::span<const std::string_view> extensions_of(AssetKind kind) {
    if (kind == AssetKind::model) return model_extensions;
    if (kind == AssetKind::texture) return texture_extensions;
    return {};
}

// Only an extension of the kind is taken off: "tree.v2" is a whole name.
std::string_view stem_of(std::string_view folded, AssetKind kind) {
    for (const std::string_view extension : extensions_of(kind)) {
        if (folded.ends_with(extension)) return folded.substr(0, folded.size() - extension.size());
    }
    return folded;
}

std::vector<std::string> spellings(std::string_view folded, AssetKind kind) {
    const std::string stem(stem_of(folded, kind));
    std::vector<std::string> names;
    if (kind == AssetKind::other || (kind == AssetKind::texture && stem != folded)) names.emplace_back(folded);
    for (const std::string_view extension : extensions_of(kind)) {
        std::string name = stem + std::string(extension);
        if (names.empty() || name != names.front()) names.push_back(std::move(name));
    }
    return names;
}

std::optional<Asset> find_in(const Steps& steps, std::string_view folded, AssetKind kind) {
    int folders_up = 0;
    while (folded.starts_with("./") || folded.starts_with("../")) {
        folders_up += folded.starts_with("../");
        folded.remove_prefix(folded.find('/') + 1);
    }
    std::vector<std::string> names = spellings(folded, kind);
    const std::size_t plain_names = names.size();
    if (kind == AssetKind::texture) names.push_back(std::string(stem_of(folded, kind)) + "_diffuse.dds");

    for (const Step& step : steps) {
        if (folders_up > 0 && folders_up != step.folders_up) continue;
        if (step.loose && kind == AssetKind::model && folded.ends_with(".mdl") && step.source->contains(folded))
            names.front() = folded;
        for (const std::string& name : std::span(names).first(step.reforged_art ? names.size() : plain_names)) {
            const std::string stored = step.prefix + std::string(step.bare_name ? file_name_of(name) : name);
            if (!step.source->contains(stored)) continue;
            return Asset{stored, step.source->describe(), step.label + ":" + stored, step.imported, step.source};
        }
    }
    return std::nullopt;
}

// A source whose layers are folders or manifests named *.w3mod.
struct Layered {
    Step root;
    char separator = '/';
    char tileset = 'l';
    std::string locale;

    void add_layer(Steps& steps, std::string_view layer) const {
        Step step = root;
        step.prefix += fmt::format("{}{}", layer, separator);
        steps.push_back(std::move(step));
    }

    void add_art(Steps& steps, ArtMode mode) const {
        Layered art = *this;
        if (mode != ArtMode::sd) {
            art.root.prefix += fmt::format("_{}.w3mod{}", mode == ArtMode::hd ? "hd" : "de", separator);
            art.root.reforged_art = true;
        }
        art.add_layer(steps, fmt::format("_tilesets/{}.w3mod", tileset));
        art.add_layer(steps, fmt::format("_locales/{}.w3mod", locale));
        steps.push_back(art.root);
    }
};

} // namespace

struct Assets::Lookup {
    std::array<Steps, 3> usual;       // by ArtMode
    std::array<Steps, 3> last_resort; // the other modes' art: the tables name some files that only one set has
    std::unordered_map<std::string, std::string> aliases;

    void add(const Step& step) {
        for (Steps& steps : usual) steps.push_back(step);
    }

    void add(const Layered& layered) {
        for (const ArtMode mode : art_modes) {
            const auto index = static_cast<std::size_t>(mode);
            if (mode != ArtMode::sd) layered.add_art(usual[index], mode);
            layered.add_art(usual[index], ArtMode::sd);
            for (const ArtMode other : {ArtMode::de, ArtMode::hd}) {
                if (other != mode) layered.add_art(last_resort[index], other);
            }
        }
    }

    void add_tileset_archives(const GameData& game, char letter, std::vector<std::string>& problems) {
        const std::string name = fmt::format("{}.mpq", letter);
        for (const auto& source : game.sources) {
            const std::string description = fmt::format("{} in {}", name, source->describe());
            try {
                if (const auto bytes = source->read(name)) add(Step{open_archive(*bytes, description), description});
            } catch (const InputError& error) {
                problems.push_back(fmt::format("{}: {}", description, error.what()));
            }
        }
    }

    void add_game(const GameData& game, char letter, std::vector<std::string>& problems) {
        if (game.kind != InstallKind::casc) add_tileset_archives(game, letter, problems);
        const std::string locale = game.locale.empty() ? "enus" : game.locale;
        for (const auto& source : game.sources) {
            const auto below = [&](std::string prefix) {
                return Step{source, "game " + source->describe(), std::move(prefix)};
            };
            if (game.kind == InstallKind::classic) {
                add(below(""));
            } else if (game.kind == InstallKind::extracted) {
                add(below(fmt::format("{}.mpq/", letter)));
                add(Layered{below(""), '/', letter, locale});
                add(below("_deprecated.w3mod/"));
            } else {
                add(Layered{below("war3.w3mod:"), ':', letter, locale});
                add(below("war3.w3mod:_deprecated.w3mod:"));
                // Patch 1.30 named its layers after the archives they replaced.
                add(below(fmt::format("war3.mpq:{}.mpq:", letter)));
                add(below(fmt::format("{}-war3local.mpq:", locale)));
                add(below("war3.mpq:"));
                add(below("deprecated.mpq:"));
            }
        }
    }

    void add_aliases(std::vector<std::string>& problems) {
        const auto file = find_in(usual[0], "filealiases.json", AssetKind::other);
        if (!file) return;
        try {
            for (const FileAlias& alias : read_file_aliases(file->read())) {
                aliases.emplace(without_extension(fold_name(alias.from)), fold_name(alias.to));
            }
        } catch (const InputError& error) {
            problems.push_back(fmt::format("{}: {}", file->name, error.what()));
        }
    }
};

Bytes Asset::read() const {
    std::optional<Bytes> bytes = source->read(name);
    if (!bytes) fail("it is no longer in {}", origin);
    return std::move(*bytes);
}

Assets::Assets(std::shared_ptr<const Source> own, std::shared_ptr<const GameData> game, char tileset)
    : own_(std::move(own)), game_(std::move(game)), tileset_(tileset) {
    const char letter = lower({&tileset, 1})[0];
    auto lookup = std::make_shared<Lookup>();
    if (own_) {
        const std::string locale = game_ && !game_->locale.empty() ? game_->locale : "enus";
        lookup->add(Layered{{.source = own_, .label = "map", .imported = true}, '/', letter, locale});
        if (const auto& campaign = provenance_of(*own_).campaign)
            lookup->add(Layered{{.source = campaign, .label = "campaign", .imported = true}, '/', letter, locale});
    }
    if (game_) lookup->add_game(*game_, letter, problems_);
    lookup->add_aliases(problems_);
    lookup_ = std::move(lookup);
}

Assets::Assets(const std::filesystem::path& folder, std::shared_ptr<const GameData> game, char tileset)
    : own_(open_folder(folder.empty() ? "." : folder)), game_(std::move(game)), tileset_(tileset) {
    auto lookup = std::make_shared<Lookup>();
    std::filesystem::path path = std::filesystem::canonical(folder.empty() ? "." : folder);
    const Step beside{.source = own_, .label = to_utf8(path), .imported = true, .bare_name = true};
    for (int up = 0; up <= parents_searched; ++up) {
        lookup->add(Step{.source = up == 0 ? own_ : open_folder(path),
                         .label = to_utf8(path),
                         .imported = true,
                         .loose = true,
                         .folders_up = up});
        if (!path.has_relative_path()) break;
        path = path.parent_path();
    }
    lookup->add(beside);
    if (game_) lookup->add_game(*game_, lower({&tileset, 1})[0], problems_);
    lookup->add_aliases(problems_);
    lookup_ = std::move(lookup);
}

std::optional<Asset> Assets::find(std::string_view name, AssetKind kind, ArtMode mode) const {
    const std::string folded = fold_name(trim(name));
    if (folded.empty()) return std::nullopt;
    const auto index = static_cast<std::size_t>(mode);
    const auto alias = lookup_->aliases.find(std::string(without_extension(folded)));
    for (const Steps* steps : {&lookup_->usual[index], &lookup_->last_resort[index]}) {
        if (auto asset = find_in(*steps, folded, kind)) return asset;
        if (alias == lookup_->aliases.end()) continue;
        if (auto asset = find_in(*steps, alias->second, kind)) return asset;
    }
    return std::nullopt;
}

std::optional<Asset> Assets::find_first(const std::vector<std::string>& names, AssetKind kind, ArtMode mode) const {
    for (const std::string& name : names) {
        if (auto asset = find(name, kind, mode)) return asset;
    }
    return std::nullopt;
}

} // namespace farsight
