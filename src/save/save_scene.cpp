#include "save/save_scene.h"

#include <algorithm>
#include <set>

#include "core/json.h"
#include "core/text.h"
#include "core/unicode.h"
#include "formats/mdx.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "storage/assets.h"
#include "storage/blob.h"
#include "storage/file_kind.h"
#include "world/open.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, Bytes>;

std::optional<Document> version_on_disk(const Document& scene) {
    if (scene.path.empty()) return {};
    try {
        Warnings seen_at_opening;
        Progress progress;
        return open_landscape(scene.path, nullptr, seen_at_opening, progress);
    } catch (const InputError&) {
        return {}; // then everything is written afresh
    }
}

fs::path picture_beside(const fs::path& scene, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return scene.parent_path() / to_path(name);
}

// The picture that a field of a scene file names; empty if that is no scene.
fs::path picture_named_by(const fs::path& scene, const char* field) {
    try {
        const Bytes bytes = Blob::on_disk(scene).read();
        if (as_text(bytes).find(field) == std::string_view::npos) return {};
        const Json json = Json::parse(as_text(bytes));
        return json[field].is_string() ? picture_beside(scene, json[field].text()) : fs::path();
    } catch (const InputError&) {
        return {};
    }
}

// Nothing records who uses a picture, so the folders next to it are searched.
bool is_picture_of_another_scene(const fs::path& picture, const fs::path& target) {
    const auto uses_it = [&](const fs::path& other) {
        return file_kind_of(to_utf8(other)) == FileKind::scene && !is_same_place(other, target) &&
               (is_same_place(picture_named_by(other, "heightmap"), picture) ||
                is_same_place(picture_named_by(other, "colour"), picture));
    };
    const auto holds_a_user = [&](const fs::path& folder) { return std::ranges::any_of(entries_of(folder), uses_it); };
    const fs::path folder = target.parent_path();
    return holds_a_user(folder) || holds_a_user(folder.parent_path()) ||
           std::ranges::any_of(entries_of(folder), holds_a_user);
}

// One that is free, or that the scene at `target` has to itself for the same purpose.
std::string picture_name(const fs::path& target, const char* field, std::string_view ending,
                         std::string_view extension) {
    // The scene file is UTF-8, and reads a backslash as a slash.
    std::string stem = to_utf8(target.stem());
    const bool is_text = is_utf8(stem);
    std::ranges::replace_if(stem, [&](u8 c) { return c == '\\' || (!is_text && c >= 0x80); }, '_');
    const fs::path own = picture_named_by(target, field);
    for (int number = 1;; ++number) {
        std::string name =
            fmt::format("{}{}{}{}", stem, ending, number == 1 ? "" : fmt::format("_{}", number), extension);
        const fs::path path = picture_beside(target, name);
        if (!fs::exists(fs::symlink_status(path))) return name;
        if (is_same_place(own, path) && !is_picture_of_another_scene(path, target)) return name;
    }
}

// Names the scene's heightmap and colour, and adds those that must be written.
void plan_pictures(Document& scene, const std::optional<Document>& old, const fs::path& target, bool moves,
                   Files& files) {
    Landscape& landscape = *scene.landscape();
    const auto plan = [&](const std::string* unchanged, const char* field, const char* ending, const auto& encode) {
        if (unchanged && !moves) return *unchanged;
        std::string name = picture_name(target, field, ending, unchanged ? extension_of(*unchanged) : ".png");
        files[name] = unchanged ? in_file(*unchanged, [&] { return read_file(picture_beside(old->path, *unchanged)); })
                                : encode();
        return name;
    };
    const GreyImage heights = heightmap_of(scene.ground, landscape.height_scale);
    const bool same_heights = old && old->ground.width == heights.width &&
                              heightmap_of(old->ground, landscape.height_scale).pixels == heights.pixels;
    landscape.heightmap_file = plan(same_heights ? &old->landscape()->heightmap_file : nullptr, "heightmap", "_height",
                                    [&] { return write_grey_png(heights); });

    const bool same_colour = old && old->landscape()->colour == landscape.colour;
    if (landscape.colour.empty()) {
        landscape.colour_file = same_colour ? old->landscape()->colour_file : "";
    } else {
        landscape.colour_file = plan(same_colour ? &old->landscape()->colour_file : nullptr, "colour", "_colour",
                                     [&] { return write_png(landscape.colour); });
    }
}

// The game's own art is found from any folder. A file that is already there is never replaced.
void plan_art(const Document& scene, const fs::path& folder, Files& files, Warnings& warnings) {
    std::set<std::string> seen;
    const auto take_along = [&](const std::string& name, AssetKind kind) -> const Bytes* {
        if (!seen.insert(fold_name(name)).second) return nullptr;
        const std::optional<Asset> asset = scene.assets->find(name, kind, ArtMode::sd);
        if (!asset || !asset->imported) return nullptr;
        const std::string path = safe_relative_name(std::string(without_extension(name)) + extension_of(asset->name));
        Bytes bytes = asset->read();
        if (!fs::exists(folder / to_path(path))) return &(files[path] = std::move(bytes));
        if (read_file(folder / to_path(path)) != bytes) fail("another file of that name is in the new folder");
        return nullptr;
    };
    for (const Placement& placement : scene.placements) {
        try {
            const Bytes* model = take_along(placement.model, AssetKind::model);
            if (!model) continue;
            Warnings seen_when_drawn;
            for (const mdx::Texture& texture : mdx::read(*model, seen_when_drawn).textures) {
                if (!texture.path.empty()) take_along(texture.path, AssetKind::texture);
            }
        } catch (const InputError& error) {
            warnings.add("{} was not copied whole: {}", placement.model, error.what());
        }
    }
}

// The old file with our changes in it, so that unknown fields and untouched models keep their form.
Bytes scene_file(const Document& scene, const std::optional<Document>& old) {
    const std::string fresh_text = scene_json(scene);
    if (!old || file_kind_of(to_utf8(old->path)) != FileKind::scene) return {fresh_text.begin(), fresh_text.end()};
    Bytes stored = read_file(old->path);
    const std::string old_text = scene_json(*old);
    if (old_text == fresh_text) return stored;

    const Json before = Json::parse(old_text);
    const Json after = Json::parse(fresh_text);
    Json merged = Json::parse(as_text(stored));
    std::multimap<std::string, Json> stored_models;
    for (std::size_t i = 0; i < before["models"].size(); ++i) {
        stored_models.emplace(before["models"].at(i).dump(), merged["models"].at(i));
    }
    for (const auto& field : before.members()) {
        if (!after.contains(field.key)) merged.erase(field.key);
    }
    for (const auto& field : after.members()) {
        if (before[field.key] != field.value) merged[field.key] = field.value;
    }
    for (std::size_t i = 0; i < after["models"].size(); ++i) {
        const std::string key = after["models"].at(i).dump();
        const auto untouched = stored_models.lower_bound(key);
        if (untouched == stored_models.end() || untouched->first != key) continue;
        // A model without a stored height stands on the ground, wherever that now is.
        const vec3 position = scene.placements[i].position;
        const bool would_shift =
            untouched->second["position"].size() == 2 && position.z != ground_height(scene.ground, position);
        merged["models"].at(i) = would_shift ? after["models"].at(i) : untouched->second;
        stored_models.erase(untouched);
    }
    const std::string text = merged.dump(2) + "\n";
    return {text.begin(), text.end()};
}

bool is_on_disk(const fs::path& path, const Bytes& bytes) {
    return fs::is_regular_file(path) && Blob::on_disk(path).holds(bytes);
}

} // namespace

std::vector<std::string> pictures_to_keep(const fs::path& target, const std::vector<std::string>& written) {
    std::set<std::string> names;
    for (const char* field : {"heightmap", "colour"}) {
        const fs::path picture = picture_named_by(target, field).lexically_normal();
        const std::string name = to_generic_utf8(picture.lexically_relative(target.parent_path()));
        if (fs::is_regular_file(picture) && !name.starts_with("..") && std::ranges::count(written, name) == 0)
            names.insert(name);
    }
    return {names.begin(), names.end()};
}

void save_scene(Document& scene, const fs::path& target, SafeWrite& write, Warnings& warnings) {
    if (file_kind_of(to_utf8(target)) != FileKind::scene) fail("a scene is saved under a name that ends in .json");
    for (const Placement& placement : scene.placements) {
        if (!is_utf8(placement.model)) fail("a scene cannot name {}, which is not UTF-8; rename it", placement.model);
    }
    const std::optional<Document> old = version_on_disk(scene);
    const fs::path file = resolved_target(target);
    const fs::path folder = file.parent_path();
    const bool moves = scene.path.empty() || resolved_target(scene.path).parent_path() != folder;
    // A copy must not share a picture that saving the original would replace.
    const bool is_copy = moves || resolved_target(scene.path) != file;

    Files files;
    plan_pictures(scene, old, file, is_copy, files);
    if (moves && scene.assets) plan_art(scene, folder, files, warnings);
    const bool writes_heights = files.contains(scene.landscape()->heightmap_file);
    FileSet set{.contents = [&](const std::string& name) { return files.at(name); }};
    for (const auto& entry : files) set.written.push_back(entry.first);
    // The scene's stamp is that of this file, so whoever sees the new stamp must see the new pictures.
    set.written.push_back(to_utf8(file.filename()));
    files[set.written.back()] = scene_file(scene, old);
    set.kept = pictures_to_keep(file, set.written);
    set.verify = [&](const fs::path& aside) {
        Warnings ignored;
        Progress progress;
        if (writes_heights) {
            open_landscape(aside / file.filename(), nullptr, ignored, progress);
        } else {
            in_file("the scene would not read back", [&] { Json::parse(as_text(read_file(aside / file.filename()))); });
        }
    };
    const auto unchanged = [&](const std::string& name) { return is_on_disk(folder / to_path(name), files.at(name)); };
    if (!std::ranges::all_of(set.written, unchanged)) write.replace_beside(set);

    scene.name = to_utf8(target.stem());
    if (moves) scene.assets = std::make_shared<Assets>(folder, scene.assets ? scene.assets->game() : nullptr);
}

} // namespace farsight
