#include <algorithm>
#include <utility>

#include "app/commands.h"
#include "app/model_info.h"
#include "app/object_list.h"
#include "app/open.h"
#include "core/json.h"
#include "core/text.h"
#include "core/unicode.h"
#include "formats/colour_codes.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "platform/paths.h"
#include "storage/campaign.h"
#include "storage/file_kind.h"
#include "storage/map_names.h"
#include "world/catalogue.h"

namespace farsight {
namespace {

std::string for_people(const Json& value) {
    return value.is_null() ? "none" : terminal_safe(value.is_string() ? value.text() : value.dump());
}

Json ids_of(const std::vector<FourCC>& ids) {
    Json list = Json::array();
    for (const FourCC id : ids) list.push_back(id.text());
    return list;
}

Json map_facts(const Document& map) {
    const MapTerrain& terrain = map.map()->terrain;
    const MapNames files = names_in_map(*map.files);
    const auto count_if_present = [&](std::string_view file, PlacementKind kind) {
        return map.files->contains(file) ? Json(map.count(kind)) : Json();
    };
    Json facts;
    facts["kind"] = "map";
    facts["name"] = map.name;
    facts["author"] = map.info() ? Json(map.text(map.info()->author)) : Json();
    facts["container"] = map.path.empty() ? "demo" : std::filesystem::is_directory(map.path) ? "folder" : "archive";
    facts["w3e_version"] = terrain.version;
    facts["w3i_version"] = map.info() ? Json(map.info()->version) : Json();
    facts["corner_width"] = terrain.width;
    facts["corner_height"] = terrain.height;
    facts["tileset"] = std::string(1, terrain.tileset);
    facts["tileset_name"] = map.catalogue->tileset_name(terrain.tileset);
    facts["ground_tiles"] = terrain.ground_ids.size();
    facts["ground_ids"] = ids_of(terrain.ground_ids);
    facts["cliff_ids"] = ids_of(terrain.cliff_ids);
    facts["players"] = map.info() ? Json(map.info()->players.size()) : Json();
    facts["doodads"] = count_if_present("war3map.doo", PlacementKind::doodad);
    facts["special_doodads"] = count_if_present("war3map.doo", PlacementKind::terrain_doodad);
    facts["units"] = count_if_present("war3mapUnits.doo", PlacementKind::unit);
    facts["regions"] = map.regions().size();
    facts["cameras"] = map.cameras().size();
    facts["files"] = files.names.size() + files.unnamed;
    facts["unnamed_files"] = files.unnamed;
    facts["imported_models"] = std::ranges::count(files.names, FileKind::model, file_kind_of);
    return facts;
}

Json scene_facts(const Document& scene) {
    const Box bounds = scene.ground.bounds();
    Json facts;
    facts["kind"] = "scene";
    facts["name"] = scene.name;
    facts["width"] = scene.ground.width;
    facts["height"] = scene.ground.height;
    facts["spacing"] = scene.ground.spacing;
    facts["wrap"] = scene.ground.wrap;
    facts["lowest"] = bounds.min.z;
    facts["highest"] = bounds.max.z;
    facts["objects"] = scene.placements.size();
    return facts;
}

void print_facts(const Json& facts, bool as_json) {
    if (as_json) return fmt::print("{}\n", facts.dump(2));
    std::size_t width = 0;
    for (const auto& fact : facts.members()) width = std::max(width, fact.key.size());
    for (const auto& fact : facts.members()) {
        std::string label = fact.key;
        std::ranges::replace(label, '_', ' ');
        fmt::print("{:<{}}  {}\n", label, width, for_people(fact.value));
    }
}

void print_campaign(const InfoOptions& options) {
    Warnings warnings;
    const Campaign campaign = in_file(options.path, [&] { return read_campaign(to_path(options.path), warnings); });
    print_warnings(warnings);
    Json facts{{"kind", "campaign"},
               {"name", without_colour_codes(campaign.name)},
               {"author", without_colour_codes(campaign.author)},
               {"files", campaign.files},
               {"maps", Json::array()}};
    for (const CampaignMap& map : campaign.maps) {
        facts["maps"].push_back({{"file", map.file},
                                 {"path", to_utf8(map.path)},
                                 {"chapter", without_colour_codes(map.chapter)},
                                 {"title", without_colour_codes(map.title)}});
    }
    if (options.json) return print_facts(facts, true);
    const Json maps = std::exchange(facts["maps"], campaign.maps.size());
    print_facts(facts, false);
    for (const Json& map : maps.values()) {
        const std::string label = fmt::format("{}  {}", for_people(map["chapter"]), for_people(map["title"]));
        fmt::print("  {}\n", trim(fmt::format("{}  {}", for_people(map["path"]), trim(label))));
    }
}

} // namespace

void run_info(const InfoOptions& options) {
    if (is_campaign(to_path(options.path))) return print_campaign(options);
    if (is_model_or_texture(options.path)) return print_model_or_texture_info(options);
    const Document document = open_for_command(options.path, options.common);
    if (options.sequence) fail("{}: --sequence is for models", options.path);
    Json facts = document.map() ? map_facts(document) : scene_facts(document);
    if (options.objects && options.json) facts["objects"] = objects_json(document);
    print_facts(facts, options.json);
    if (options.objects && !options.json) print_objects(document);
}

} // namespace farsight
