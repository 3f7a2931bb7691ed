#include "world/open.h"

#include <algorithm>

#include "core/text.h"
#include "formats/map_info.h"
#include "formats/mdx.h"
#include "platform/paths.h"
#include "storage/assets.h"
#include "storage/file_kind.h"
#include "storage/safe_write.h"
#include "world/catalogue.h"
#include "world/derived.h"
#include "world/lni_project.h"
#include "world/map_ground.h"
#include "world/map_text.h"
#include "world/script_link.h"

namespace farsight {
namespace {

MapTerrain terrain_of(const Source& files) {
    const std::optional<Bytes> bytes = in_file("war3map.w3e", [&] { return files.read("war3map.w3e"); });
    if (!bytes) fail("not a map: it has no terrain file, war3map.w3e");
    return in_file("war3map.w3e", [&] { return read_terrain(*bytes); });
}

// Hands the file, if the map has it, to `use`. False if the file is there but of no use.
template <class Use>
bool read_optional(const Source& files, std::string_view name, Warnings& warnings, Use use) {
    Warnings damage;
    bool usable = true;
    try {
        if (const std::optional<Bytes> bytes = files.read(name)) use(*bytes, damage);
    } catch (const InputError& error) {
        damage.add("{}; the file is left as it is", error.what());
        usable = false;
    }
    warnings.add_from(name, damage);
    return usable;
}

// The form that the map's own editor would give a file it does not have yet.
PlacementLayout usual_layout(const MapInfo* info) {
    if (!info) return {};
    if (info->version >= 39) return {.version = 13, .has_skins = true};
    if (info->version <= 18) return {.version = 7, .subversion = 9};
    return {.has_skins = info->placements_have_skins()};
}

PlacementLayout add_placements(Document& map, std::string_view name, decltype(read_doodads) read, Warnings& warnings) {
    PlacementLayout layout = usual_layout(map.info());
    const bool usable = read_optional(*map.files, name, warnings, [&](ByteView bytes, Warnings& damage) {
        PlacementFile file = read(bytes, layout.has_skins, damage);
        layout = std::move(file.layout);
        for (Placement& placement : file.placements) map.add(std::move(placement));
    });
    if (!usable) layout.complete = false;
    return layout;
}

void add_pathing(Map& map, const Source& files, Warnings& warnings) {
    const ivec2 tiles = map.terrain.all_tiles().size();
    read_optional(files, "war3map.wpm", warnings, [&](ByteView in, Warnings&) {
        PathingMap pathing = read_pathing(in);
        if (ivec2(pathing.width, pathing.height) != tiles * cells_per_tile) {
            fail("its {} x {} cells do not fit the terrain", pathing.width, pathing.height);
        }
        map.pathing = std::move(pathing);
    });
}

// In tiles. It is the size of the type's pathing image, which may be missing with the rest of the game's data.
vec2 footprint_of(const Document& map, const Appearance& appearance, Warnings& warnings) {
    if (const auto asset = map.assets->find(appearance.pathing_texture, AssetKind::texture, ArtMode::sd)) {
        try {
            const TextureData image = read_texture(asset->read());
            return vec2(image.width, image.height) / static_cast<float>(cells_per_tile);
        } catch (const InputError& error) {
            warnings.add("{}: {}", asset->name, error.what());
        }
    }
    return vec2(2);
}

// Their records hold only a tile.
void locate_terrain_doodads(Document& map, Warnings& warnings) {
    std::unordered_map<FourCC, vec2> footprints;
    for (Placement& placement : map.placements) {
        if (placement.kind != PlacementKind::terrain_doodad) continue;
        const Appearance appearance = appearance_of(map, placement, ArtMode::sd);
        if (!footprints.contains(placement.type)) footprints[placement.type] = footprint_of(map, appearance, warnings);
        const vec2 centre =
            map.map()->terrain.origin + (vec2(placement.tile) + footprints[placement.type] / 2.0f) * tile_size;
        placement.position = {centre, ground_height(map.ground, centre)};
        placement.facing = std::max(appearance.fixed_facing, 0.0f);
    }
}

std::string short_name(const std::filesystem::path& path) {
    return to_utf8((path.has_filename() ? path : path.parent_path()).filename());
}

Document open_model(const std::filesystem::path& path, const std::shared_ptr<const GameData>& game) {
    Warnings reported_when_drawn;
    mdx::read(read_file(path), reported_when_drawn);
    Document model;
    model.body = LoneModel();
    model.name = short_name(path);
    model.assets = std::make_shared<Assets>(std::filesystem::absolute(path).parent_path(), game);
    model.add({.kind = PlacementKind::model, .model = model.name});
    return model;
}

Document open_map_or_model(const std::filesystem::path& path, const std::shared_ptr<const GameData>& game,
                           Warnings& warnings, Progress& progress) {
    if (document_kind_of(path) == DocumentKind::model) return open_model(path, game);
    if (std::error_code error; !is_directory(path, error) && file_kind_of(to_utf8(path)) == FileKind::texture) {
        if (extension_of(to_utf8(path)).starts_with(".tif"))
            fail("TIFF heightmaps are not read; save it as a 16-bit PNG, or as .r16");
        fail("this is a texture, not a map, model or scene; the commands info and convert read textures");
    }
    return open_map(open_map_files(path, warnings), short_name(path), game, warnings, progress);
}

} // namespace

DocumentKind document_kind_of(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) return DocumentKind::map;
    const FileKind kind = file_kind_of(to_utf8(path));
    if (kind == FileKind::model) return DocumentKind::model;
    if (kind == FileKind::scene || is_heightmap(kind)) return DocumentKind::scene;
    return DocumentKind::map;
}

Document open_document(const std::filesystem::path& path, const std::shared_ptr<const GameData>& game,
                       Warnings& warnings, Progress& progress) {
    const std::filesystem::path place = in_file(to_utf8(path), [&] { return lni_map_folder(path).value_or(path); });
    in_file(to_utf8(place), [&] { settle_interrupted_save(place, warnings); });
    const u64 stamp = disk_stamp_of(place);
    Document document =
        document_kind_of(place) == DocumentKind::scene
            ? open_landscape(place, game, warnings, progress)
            : in_file(to_utf8(place), [&] { return open_map_or_model(place, game, warnings, progress); });
    document.path = place;
    document.disk_stamp = stamp;
    return document;
}

Document open_map(const std::shared_ptr<const Source>& files, const std::string& name,
                  const std::shared_ptr<const GameData>& game, Warnings& warnings, Progress& progress) {
    progress.begin("Reading the map", 4);
    Document map;
    map.files = files;
    Map& body = map.body.emplace<Map>();
    body.terrain = terrain_of(*files);
    map.ground = ground_of(body.terrain);
    progress.step();

    body.content = MapContent(*files, body.terrain, warnings);
    progress.step();
    body.doodad_layout = add_placements(map, "war3map.doo", read_doodads, warnings);
    body.unit_layout = add_placements(map, "war3mapUnits.doo", read_units, warnings);
    add_pathing(body, *files, warnings);
    progress.step();

    warn_of_foreign_text(map, warnings);
    derive_looks(map, game, warnings);
    locate_terrain_doodads(map, warnings);
    attach_script(map, *files);
    map.name = title_of(map);
    if (map.name.empty()) map.name = name;
    progress.step();
    return map;
}

} // namespace farsight
