#pragma once

#include "formats/map_info.h"
#include "support/terrain_maps.h"

// Maps and models for the tests of light, fog, sky and weather.
namespace farsight::test {

// Where level_terrain()'s ground is found without the game's tables.
inline const std::string dirt_atlas = "TerrainArt/LordaeronSummer/Lords_Dirt.tga";

inline Rgba grey(u8 value) {
    return {value, value, value, 255};
}

inline InstallFiles with_ground(Rgba colour, InstallFiles files = {}) {
    files[dirt_atlas] = plain_tga(colour, 16);
    return files;
}

inline Bytes main_script(std::string_view body, std::string_view before = {}) {
    return text_bytes(fmt::format("{}\nfunction main takes nothing returns nothing\n{}\nendfunction\n", before, body));
}

// One light on a node of its own, and a sequence of a second.
inline mdx::Model light_model(mdx::Light light, vec3 pivot = vec3(0)) {
    light.node = 0;
    return {.sequences = {{.name = "Stand", .end = 1000}},
            .nodes = {{.name = "Light", .kind = mdx::NodeKind::light, .pivot = pivot}},
            .lights = {std::move(light)}};
}

inline PlacementId place_model(Document& map, const std::string& model, vec3 position) {
    return map.add({.kind = PlacementKind::model, .position = position, .model = model});
}

} // namespace farsight::test
