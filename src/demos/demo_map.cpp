#include "demos/demo_map.h"

#include <algorithm>

#include "core/random.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"

namespace farsight {
namespace {

bool is_scenery(FourCC type) {
    return type[0] == 'B' || type[0] == 'D';
}

MapInfo info_of(const DemoMap& map, std::string_view name) {
    const vec2 reach = -map.terrain.origin;
    MapInfo info;
    info.name = name;
    info.author = "Farsight";
    info.camera_bounds = {-reach, reach, vec2(-reach.x, reach.y), vec2(reach.x, -reach.y)};
    info.playable_size = map.terrain.all_tiles().size();
    info.tileset = map.terrain.tileset;
    info.players.push_back({.name = "Player 1"});
    info.forces.push_back({.name = "Force 1"});
    for (const Placement& placement : map.placements) {
        if (placement.type == FourCC("sloc"))
            info.players[0] = {.slot = placement.owner,
                               .name = fmt::format("Player {}", placement.owner + 1),
                               .start = placement.position};
    }
    return info;
}

} // namespace

u16 terrain_level(float z) {
    return static_cast<u16>(std::clamp<float>(std::round(z * 4) + Corner::zero_level, 0, Corner::highest_level));
}

void add_summer_sky(MemorySource& files) {
    const std::string_view extra =
        "[MapExtraInfo]\r\n"
        "SkyModel=Environment\\Sky\\LordaeronSummerSky\\LordaeronSummerSky.mdl\r\n";
    files.add("war3mapExtra.txt", Bytes(extra.begin(), extra.end()));
}

DemoMap::DemoMap(int tiles, std::vector<FourCC> ground_ids, std::vector<FourCC> cliff_ids)
    : terrain{.custom_tileset = 1,
              .ground_ids = std::move(ground_ids),
              .cliff_ids = std::move(cliff_ids),
              .width = tiles + 1,
              .height = tiles + 1,
              .origin = vec2(-tiles * tile_size / 2)} {
    terrain.corners.resize(static_cast<std::size_t>(terrain.width) * terrain.height);
    Random random(tiles);
    constexpr std::array<u8, 6> common_variations{0, 4, 8, 12, 16, 17};
    for (Corner& corner : terrain.corners) {
        corner.ground_variation = random.chance(0.85f) ? common_variations[random.below(6)] : random.below(16);
        corner.cliff_variation = random.below(3);
        corner.cliff = 0;
    }
}

ObjectDefinition& DemoMap::define(FourCC id, FourCC base, std::string_view name, std::string_view model,
                                  int variations) {
    const std::string prefix(1, id[0] == 'B' ? 'b' : id[0] == 'D' ? 'd' : 'u');
    ObjectDefinition definition{base, id, {{FourCC(prefix + "nam"), std::string(name)}}};
    if (is_scenery(id)) {
        definition.changes.push_back({FourCC(prefix + "fil"), std::string(model)});
        definition.changes.push_back({FourCC(prefix + "var"), variations});
    } else {
        definition.changes.push_back({"umdl", std::string(model)});
        definition.changes.push_back({"usca", 1.0f});
    }
    return (id[0] == 'B' ? destructibles : id[0] == 'D' ? doodads : units).custom.emplace_back(std::move(definition));
}

Placement& DemoMap::place(FourCC type, vec3 position, float facing) {
    Placement& placement = placements.emplace_back();
    placement.kind = is_scenery(type) ? PlacementKind::doodad : PlacementKind::unit;
    placement.type = type;
    placement.position = position;
    placement.facing = facing;
    placement.creation_number = static_cast<i32>(placements.size());
    return placement;
}

void DemoMap::write(std::string_view name, MemorySource& files) const {
    ImportFile imports;
    for (const std::string& path : files.list()) imports.list.push_back({.kind = 13, .path = path});
    files.add("war3map.imp", write_imports(imports));
    files.add("war3map.w3e", write_terrain(terrain));
    files.add("war3map.w3i", write_map_info(info_of(*this, name)));
    files.add("war3map.doo", write_doodads({}, placements));
    files.add("war3mapUnits.doo", write_units({}, placements));
    files.add("war3map.w3u", write_object_data(units, ObjectFile::units));
    files.add("war3map.w3b", write_object_data(destructibles, ObjectFile::destructibles));
    files.add("war3map.w3d", write_object_data(doodads, ObjectFile::doodads));
}

} // namespace farsight
