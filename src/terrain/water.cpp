#include "terrain/water.h"

#include <cmath>

#include "terrain/cliffs.h"

namespace farsight {
namespace {

constexpr int most_side_quads = 1024;
constexpr float least_wave_depth = 25;

std::optional<Shore> shore_at(const MapTerrain& terrain, const MapSurface& surface, float offset, ivec2 tile) {
    int wet = 0;
    ivec2 seaward(0);
    float level = 0;
    for (const ivec2 step : tile_corners) {
        const Corner& corner = terrain.at(tile.x + step.x, tile.y + step.y);
        if (!corner.water || corner.water_z(offset) - corner.ground_z() <= least_wave_depth) continue;
        ++wet;
        seaward += 2 * step - 1;
        level += corner.water_z(offset);
    }
    // None is wet, or all, or two opposite ones.
    if (seaward == ivec2(0)) return std::nullopt;
    const auto bearing = static_cast<int>(std::lround(glm::degrees(std::atan2(seaward.y, seaward.x))));
    // With three wet corners, the dry one lies opposite: its bearing + 225.
    constexpr std::array<int, 3> turns{-135, 0, 180 + 225};
    return Shore{.position = {terrain.origin + (vec2(tile) + 0.5f) * tile_size, level / static_cast<float>(wet)},
                 .degrees = (bearing + turns[wet - 1] + 360) % 360,
                 .shape = static_cast<Shore::Shape>(wet - 1),
                 .on_cliff = !surface.is_ground(tile)};
}

// Whether both are level at one height, and `next` adjoins `run` in the east.
bool continues(const WaterQuad& run, const WaterQuad& next) {
    return next.min == vec2(run.max.x, run.min.y) && run.heights == vec4(next.heights[0]) &&
           next.heights == run.heights;
}

Water::Block block_of(const MapTerrain& terrain, const MapSurface& surface, float offset, Rect tiles) {
    const auto position = [&](ivec2 corner) { return terrain.origin + vec2(corner) * tile_size; };
    const auto level = [&](int x, int y) { return terrain.at(x, y).water_z(offset); };
    Water::Block block;
    for (int y = tiles.min.y; y < tiles.max.y; ++y) {
        for (int x = tiles.min.x; x < tiles.max.x; ++x) {
            if (surface.wet[{x, y}] == 0) continue;
            const WaterQuad quad{position({x, y}),
                                 position({x + 1, y + 1}),
                                 {level(x, y), level(x + 1, y), level(x, y + 1), level(x + 1, y + 1)}};
            for (int i = 0; i < 4; ++i) block.bounds.add(vec3(i == 0 ? quad.min : quad.max, quad.heights[i]));
            if (!block.quads.empty() && continues(block.quads.back(), quad)) {
                block.quads.back().max = quad.max;
            } else {
                block.quads.push_back(quad);
            }
            if (const auto shore = shore_at(terrain, surface, offset, {x, y})) block.shores.push_back(*shore);
        }
    }
    if (!block.quads.empty() && block.bounds.size().z == 0)
        block.quads = {{vec2(block.bounds.min), vec2(block.bounds.max), vec4(block.bounds.min.z)}};
    return block;
}

} // namespace

Water::Water(const MapTerrain& terrain) : blocks_(blocks_of(terrain.all_tiles()).size()) {}

void Water::update(const MapTerrain& terrain, const MapSurface& surface, float offset, Rect tiles) {
    const Rect blocks = blocks_of(tiles.clipped(terrain.all_tiles()));
    for (int row = blocks.min.y; row < blocks.max.y; ++row) {
        for (int column = blocks.min.x; column < blocks.max.x; ++column) {
            const ivec2 first = ivec2(column, row) * block_side;
            blocks_[{column, row}] =
                block_of(terrain, surface, offset, Rect{first, first + block_side}.clipped(terrain.all_tiles()));
        }
    }
}

std::vector<WaterQuad> water_sides(const Heightfield& ground, vec2 eye, const std::function<float(ivec2)>& level_at) {
    std::vector<WaterQuad> sides;
    const ivec2 cells = ground.cells();
    // The ground's drawn edge strays from its samples by a pixel or two.
    const float overlap = std::max(ground.period().x, ground.period().y) / 512;
    for (int axis = 0; axis < 2; ++axis) {
        const int along = 1 - axis;
        const float across = (eye[axis] - ground.origin[axis]) / ground.period()[axis];
        if (across >= 0 && across <= 1) continue;
        ivec2 from(0);
        from[axis] = across < 0 ? 0 : cells[axis];
        for (ivec2 to = from; from[along] < cells[along]; from = to) {
            to[along] = std::min(from[along] + 1 + cells[along] / most_side_quads, cells[along]);
            const vec2 top(level_at(from), level_at(to));
            vec2 bed(ground.sample(from), ground.sample(to));
            bed += glm::sign(bed - top) * glm::min(glm::abs(bed - top), overlap);
            sides.push_back({ground.position_of(from), ground.position_of(to),
                             axis == 0 ? vec4(top.x, bed.x, top.y, bed.y) : vec4(top, bed)});
        }
    }
    return sides;
}

} // namespace farsight
