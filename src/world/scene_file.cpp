#include <algorithm>
#include <cmath>

#include "core/json_fields.h"
#include "core/limits.h"
#include "core/progress.h"
#include "core/text.h"
#include "platform/paths.h"
#include "storage/assets.h"
#include "world/document.h"
#include "world/heightmap_file.h"

namespace farsight {
namespace {

// A scene's `files` keep its text under this name, where the model with id N is the Nth.
constexpr std::string_view scene_as_opened = "scene.json";
constexpr std::string_view known_model_fields[] = {"file", "position", "facing", "scale", "team"};

std::string file_field(JsonFields& fields, const char* key, bool needed) {
    const Json* value = fields.find(key);
    if (!value && !needed) return {};
    if (!value || !value->is_string() || value->text().empty()) fail("\"{}\" must be a file name", key);
    return value->text();
}

void warn_of_others(const JsonFields& fields, std::string_view prefix, Warnings& warnings) {
    for (const std::string& key : fields.others()) warnings.add("{}the unknown field \"{}\" was ignored", prefix, key);
}

std::filesystem::path beside(const std::filesystem::path& scene, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return scene.parent_path() / name;
}

Placement read_scene_model(JsonFields& fields, const Heightfield& ground) {
    Placement placement;
    placement.kind = PlacementKind::model;
    placement.model = file_field(fields, "file", true);
    const std::vector<float> at = fields.numbers("position", 2, 3).value_or(std::vector<float>());
    if (at.empty()) fail("\"position\" must be given, as [x, y] or [x, y, z]");
    placement.position = {at[0], at[1], at.size() == 3 ? at[2] : ground_height(ground, {at[0], at[1]})};
    if (ground.wrap)
        placement.position -=
            vec3(glm::floor((vec2(placement.position) - ground.origin) / ground.period()) * ground.period(), 0);
    placement.facing = glm::radians(fields.number("facing", -36000, 36000).value_or(0));
    placement.scale = fields.scale("scale").value_or(placement.scale);
    placement.owner = static_cast<i32>(fields.number("team", 0, 27).value_or(0));
    return placement;
}

void read_models(Document& document, JsonFields& scene, Warnings& warnings) {
    const Json* models = scene.find("models");
    if (!models) return;
    if (!models->is_array()) fail("\"models\" must be a list of at most {} objects", limits::placements);
    for (const Json& model : models->values()) {
        const std::string label = fmt::format("model {}", document.placements.size() + 1);
        in_file(label, [&] {
            JsonFields fields(model);
            document.add(read_scene_model(fields, document.ground));
            warn_of_others(fields, label + ": ", warnings);
        });
    }
}

void read_scene(Document& document, Warnings& warnings) {
    Bytes text = read_file(document.path);
    const Json json = Json::parse(as_text(text), limits::placements);
    const auto files = std::make_shared<MemorySource>();
    files->add(scene_as_opened, std::move(text));
    document.files = files;
    JsonFields scene(json);
    const Json* version = scene.find("version");
    if (!version || *version != scene_version)
        fail("\"version\" must be the number {}, the only scene version this program reads", scene_version);

    Landscape& landscape = *document.landscape();
    const float spacing = scene.number("spacing", 1e-3f, 1e4f).value_or(1);
    landscape.heightmap_file = file_field(scene, "heightmap", true);
    landscape.colour_file = file_field(scene, "colour", false);
    landscape.height_scale = scene.number("height_scale", 1e-3f, 1e6f).value_or(landscape.height_scale);
    landscape.water_level = scene.number("water_level");
    landscape.view_distance = scene.number("view_distance", 1e-3f).value_or(landscape.view_distance * spacing);
    if (const Json* object = scene.find("sun")) {
        in_file("sun", [&] {
            JsonFields sun(*object);
            landscape.sun_bearing = sun.number("azimuth", -360, 360).value_or(landscape.sun_bearing);
            landscape.sun_elevation = sun.number("elevation", 0, 90).value_or(landscape.sun_elevation);
            warn_of_others(sun, "sun: ", warnings);
        });
    }

    const std::vector<float> raw_size = scene.numbers("heightmap_size", 2, 2).value_or(std::vector<float>());
    if (std::ranges::any_of(raw_size, [](float side) { return side < 2 || side > limits::heightmap_side; }))
        fail("\"heightmap_size\" must be two numbers from 2 to {}", limits::heightmap_side);
    const bool wrap = scene.flag("wrap").value_or(false);
    document.ground = in_file(landscape.heightmap_file, [&] {
        return ground_of(read_heightmap(beside(document.path, landscape.heightmap_file), raw_size), spacing,
                         landscape.height_scale, wrap, warnings);
    });
    read_models(document, scene, warnings);
    warn_of_others(scene, "", warnings);

    if (landscape.colour_file.empty()) return;
    try {
        landscape.colour = read_image(read_file(beside(document.path, landscape.colour_file)));
    } catch (const InputError& error) {
        warnings.add("{}: {}; colour comes from height and slope instead", landscape.colour_file, error.what());
    }
}

void read_bare_heightmap(Document& document, Warnings& warnings) {
    const GreyImage heightmap = read_heightmap(document.path, {});
    const auto side = static_cast<float>(std::max(heightmap.width, heightmap.height));
    Landscape& landscape = *document.landscape();
    landscape.heightmap_file = document.path.filename().string();
    landscape.height_scale = side / 8;
    landscape.view_distance = side * 4;
    document.ground = ground_of(heightmap, 1, landscape.height_scale, false, warnings);
}

Json short_numbers(vec3 values) {
    return Json::array({Json::shortest(values.x), Json::shortest(values.y), Json::shortest(values.z)});
}

} // namespace

Document open_landscape(const std::filesystem::path& path, std::shared_ptr<const GameData> game, Warnings& warnings,
                        Progress& progress) {
    progress.begin("Reading the heightmap");
    Document document;
    document.path = path;
    document.name = path.stem().string();
    document.body.emplace<Landscape>();
    in_file(path.string(), [&] {
        extension_of(path.string()) == ".json" ? read_scene(document, warnings)
                                               : read_bare_heightmap(document, warnings);
        document.assets = std::make_shared<Assets>(std::filesystem::absolute(path).parent_path(), std::move(game));
    });
    return document;
}

std::string scene_json(const Document& document) {
    const Landscape& landscape = *document.landscape();
    Json scene;
    scene["version"] = scene_version;
    scene["heightmap"] = landscape.heightmap_file;
    if (is_raw_heightmap(to_path(landscape.heightmap_file)))
        scene["heightmap_size"] = Json::array({document.ground.width, document.ground.height});
    scene["spacing"] = Json::shortest(document.ground.spacing);
    scene["height_scale"] = Json::shortest(landscape.height_scale);
    scene["wrap"] = document.ground.wrap;
    if (!landscape.colour_file.empty()) scene["colour"] = landscape.colour_file;
    if (landscape.water_level) scene["water_level"] = Json::shortest(*landscape.water_level);
    scene["view_distance"] = Json::shortest(landscape.view_distance);
    scene["sun"]["azimuth"] = Json::shortest(landscape.sun_bearing);
    scene["sun"]["elevation"] = Json::shortest(landscape.sun_elevation);
    const std::optional<Bytes> text = document.files ? document.files->read(scene_as_opened) : std::nullopt;
    const Json opened = text ? Json::parse(as_text(*text)) : Json();
    Json& models = scene["models"] = Json::array();
    for (const Placement& placement : document.placements) {
        if (placement.kind != PlacementKind::model) continue;
        Json model;
        model["file"] = placement.model;
        model["position"] = short_numbers(placement.position);
        model["facing"] = Json::shortest(std::fmod(glm::degrees(placement.facing), 360.0f));
        model["scale"] = placement.scale == vec3(placement.scale.x) ? Json::shortest(placement.scale.x)
                                                                    : short_numbers(placement.scale);
        model["team"] = placement.owner;
        if (placement.id > 0 && placement.id <= opened["models"].size()) {
            for (const Json::Member& field : opened["models"].at(placement.id - 1).members()) {
                if (!std::ranges::count(known_model_fields, field.key)) model.append(field.key, field.value);
            }
        }
        models.push_back(std::move(model));
    }
    return scene.dump(2) + "\n";
}

} // namespace farsight
