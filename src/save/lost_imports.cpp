#include "save/lost_imports.h"

#include <map>
#include <set>

#include "core/parallel.h"
#include "core/text.h"
#include "edit/imports.h"
#include "formats/map_info.h"
#include "formats/mdx.h"
#include "storage/archive.h"
#include "storage/assets.h"
#include "storage/file_kind.h"
#include "world/map_types.h"
#include "world/object_schema.h"
#include "world/script_link.h"

namespace farsight {
namespace {

AssetKind asset_kind_of_name(std::string_view name) {
    const FileKind kind = file_kind_of(name);
    if (kind == FileKind::model) return AssetKind::model;
    return is_picture(kind) ? AssetKind::texture : AssetKind::other;
}

// The game finds a model or a texture whatever extension it is asked for with, or with none.
std::string sought_name(std::string_view path) {
    return fold_name(asset_kind_of_name(path) == AssetKind::other ? path : without_extension(path));
}

class LostImports {
public:
    explicit LostImports(const Document& map) {
        for (const auto& [key, part] : map.map()->content.parts()) {
            if (!part.edited || part.bytes || !is_import_name(key) || without_language(key).language) continue;
            // Another form of it, or the game's own, may have taken its place.
            if (!map.assets->find(key, asset_kind_of_name(key), ArtMode::sd))
                names_.emplace(sought_name(key), part.name);
        }
    }

    bool empty() const { return names_.empty(); }
    bool has_art() const {
        return std::ranges::any_of(
            names_, [](const auto& lost) { return asset_kind_of_name(lost.second) != AssetKind::other; });
    }

    void note_use(std::string_view path, const std::string& user) {
        path = trim(path);
        const AssetKind kind = asset_kind_of_name(path);
        const auto [first, last] = names_.equal_range(sought_name(path));
        for (auto lost = first; lost != last; ++lost) {
            if (kind == AssetKind::other || kind == asset_kind_of_name(lost->second)) users_[lost->second].insert(user);
        }
    }

    void report(Warnings& warnings) const {
        for (const auto& [name, users] : users_) {
            warnings.add("{} is no longer in the map, but is still used by {}", name,
                         some_of({users.begin(), users.end()}, 4));
        }
    }

private:
    std::multimap<std::string, std::string> names_; // by sought name
    std::map<std::string, std::set<std::string>> users_;
};

// Rock.mdl with variations stands for Rock0.mdx, Rock1.mdx and so on.
void note_variations(const MapType& type, bool is_doodad, const std::string& user, LostImports& lost) {
    constexpr i32 most_variations = 100;
    const ObjectChange* file = type.change(is_doodad ? FourCC("dfil") : FourCC("bfil"), 0);
    const auto* path = file ? std::get_if<std::string>(&file->value) : nullptr;
    const ObjectChange* count = type.change(is_doodad ? FourCC("dvar") : FourCC("bvar"), 0);
    const auto* own_count = count ? std::get_if<i32>(&count->value) : nullptr;
    const i32 variations = own_count ? std::min(*own_count, most_variations) : most_variations;
    if (!path || variations < 2) return;
    for (i32 i = 0; i < variations; ++i)
        lost.note_use(fmt::format("{}{}.mdx", sought_name(trim(*path)), i), user + " as a variation");
}

void note_uses_in_types(const Document& map, LostImports& lost) {
    for (std::size_t index = 0; index < object_kind_names.size(); ++index) {
        const auto kind = static_cast<ObjectFile>(index);
        for (const MapType& type : map_types(map, kind)) {
            const std::string user = fmt::format("the {} {}", object_kind_names[index], type.id.text());
            for (const ObjectChange* change : type.changes) {
                const auto* text = std::get_if<std::string>(&change->value);
                // A type's name may well be that of its model.
                if (!text || change->field.text().ends_with("nam")) continue;
                lost.note_use(*text, user);
                for (const std::string_view item : split(*text, ',')) lost.note_use(item, user);
            }
            if (kind == ObjectFile::doodads || kind == ObjectFile::destructibles)
                note_variations(type, kind == ObjectFile::doodads, user, lost);
        }
    }
}

std::vector<std::string> paths_in_import(const Document& map, const std::string& name) {
    std::vector<std::string> paths;
    try {
        Warnings seen_when_drawn;
        const mdx::Model model = mdx::read(read_import(map, name), seen_when_drawn);
        for (const mdx::Texture& texture : model.textures) paths.push_back(texture.path);
        for (const auto& emitter : model.model_emitters) paths.push_back(emitter.path);
        for (const auto& attachment : model.attachments) paths.push_back(attachment.path);
    } catch (const InputError&) {
        return {}; // a model that cannot be read uses nothing
    }
    return paths;
}

void note_uses_in_models(const Document& map, LostImports& lost) {
    const std::vector<ImportedFile> files = imported_files(map);
    std::vector<std::vector<std::string>> paths(files.size());
    parallel_for(files.size(), [&](std::size_t i) {
        if (file_kind_of(files[i].name) == FileKind::model) paths[i] = paths_in_import(map, files[i].name);
    });
    for (std::size_t i = 0; i < files.size(); ++i) {
        for (const std::string& path : paths[i]) lost.note_use(path, files[i].name);
    }
}

void note_uses_in_script(const MapScript& script, LostImports& lost) {
    for (u32 i = 0; i < script.tokens().size(); ++i) {
        if (script.tokens()[i].kind == ScriptToken::Kind::string)
            lost.note_use(script.string({i, i + 1}).value_or(""), "the script");
    }
}

} // namespace

void warn_of_lost_imports(const Document& map, Warnings& warnings) {
    LostImports lost(map);
    if (lost.empty()) return;
    note_uses_in_types(map, lost);
    if (lost.has_art()) note_uses_in_models(map, lost);
    if (map.info()) lost.note_use(map.info()->loading_model, "the loading screen");
    if (const ScriptLink* link = script_link(map)) note_uses_in_script(link->script->code, lost);
    lost.report(warnings);
}

} // namespace farsight
