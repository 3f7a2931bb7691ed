#include "save/save_scene.h"

#include <set>

#include "core/json.h"
#include "core/text.h"
#include "formats/mdx.h"
#include "storage/assets.h"
#include "world/open.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, Bytes>;

fs::path folder_of(const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(file)).parent_path();
}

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

Bytes read_beside(const Document& scene, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return in_file(name, [&] { return read_file(scene.path.parent_path() / name); });
}

// Names the scene's heightmap and colour, and adds those that must be written.
void plan_pictures(Document& scene, const std::optional<Document>& old, const fs::path& target, bool moves,
                   Files& files) {
    Landscape& landscape = *scene.landscape();
    const auto plan = [&](std::string& name, const std::string* unchanged, const char* suffix, const auto& encode) {
        if (unchanged && !moves) {
            name = *unchanged;
            return;
        }
        name = target.stem().string() + suffix + (unchanged ? extension_of(*unchanged) : ".png");
        files[name] = unchanged ? read_beside(*old, *unchanged) : encode();
    };
    const GreyImage heights = heightmap_of(scene.ground, landscape.height_scale);
    const bool same_heights = old && old->ground.width == heights.width &&
                              heightmap_of(old->ground, landscape.height_scale).pixels == heights.pixels;
    plan(landscape.heightmap_file, same_heights ? &old->landscape()->heightmap_file : nullptr, "_height",
         [&] { return write_grey_png(heights); });

    const bool same_colour = old && old->landscape()->colour == landscape.colour;
    if (landscape.colour.empty()) {
        landscape.colour_file = same_colour ? old->landscape()->colour_file : "";
    } else {
        plan(landscape.colour_file, same_colour ? &old->landscape()->colour_file : nullptr, "_colour",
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
        if (!fs::exists(folder / path)) return &(files[path] = std::move(bytes));
        if (read_file(folder / path) != bytes) fail("another file of that name is in the new folder");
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
    if (!old || extension_of(old->path.string()) != ".json") return {fresh_text.begin(), fresh_text.end()};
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

} // namespace

void save_scene(Document& scene, const fs::path& target, Warnings& warnings, const SaveObserver& observer) {
    if (extension_of(target.string()) != ".json") fail("a scene is saved under a name that ends in .json");
    const std::optional<Document> old = version_on_disk(scene);
    const fs::path file = fs::weakly_canonical(fs::absolute(target));
    const bool moves = scene.path.empty() || folder_of(scene.path) != file.parent_path();
    // A copy must not share a picture that saving the original would replace.
    const bool is_copy = moves || fs::weakly_canonical(fs::absolute(scene.path)) != file;

    Files files;
    plan_pictures(scene, old, file, is_copy, files);
    if (moves && scene.assets) plan_art(scene, file.parent_path(), files, warnings);
    files[file.filename().string()] = scene_file(scene, old);

    FileSet set{.contents = [&](const std::string& name) { return files.at(name); }};
    for (const auto& entry : files) set.written.push_back(entry.first);
    set.verify = [&](const fs::path& aside) {
        Warnings ignored;
        Progress progress;
        if (files.contains(scene.landscape()->heightmap_file)) {
            open_landscape(aside / file.filename(), nullptr, ignored, progress);
        } else {
            in_file("the scene would not read back", [&] { Json::parse(as_text(read_file(aside / file.filename()))); });
        }
    };
    replace_beside(file, set, observer);
}

} // namespace farsight
