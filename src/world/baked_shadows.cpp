#include "world/baked_shadows.h"

#include <algorithm>
#include <bit>
#include <map>

#include "formats/mdx.h"
#include "storage/assets.h"
#include "world/catalogue.h"
#include "world/document.h"
#include "world/map_ground.h"
#include "world/pathing/footprint.h"

namespace farsight {
namespace {

constexpr float shadow_drop_per_cell = cell_size; // along the diagonal: the sun is 35 degrees high
constexpr float least_shading_height = 8;
constexpr int longest_shadow = 48; // cells; the limit of what an edit redoes
constexpr float column_side = 16;
constexpr float farthest_column = 2048;

// A model as upright columns: where each stands, and its top.
using Columns = std::vector<vec3>;

Columns columns_of_model(const mdx::Model& model) {
    std::map<std::pair<int, int>, float> tops;
    for (const mdx::Geoset& geoset : model.geosets) {
        if (!geoset.drawn()) continue;
        const auto stops_light = [](const mdx::Layer& layer) { return layer.filter <= mdx::FilterMode::blend; };
        if (std::ranges::none_of(model.materials[geoset.material].layers, stops_light)) continue;
        for (std::size_t i = 0; i + 2 < geoset.indices.size(); i += 3) {
            const vec3 first = geoset.positions[geoset.indices[i]];
            const vec3 across = geoset.positions[geoset.indices[i + 1]] - first;
            const vec3 along = geoset.positions[geoset.indices[i + 2]] - first;
            const float size = std::max(glm::length(vec2(across)), glm::length(vec2(along)));
            if (!(size + glm::length(first) < farthest_column)) continue;
            const int steps = std::min(static_cast<int>(size / column_side) + 1, 48);
            for_each_in({{0, 0}, ivec2(steps + 1)}, [&](ivec2 step) {
                if (step.x + step.y > steps) return;
                const vec2 share = vec2(step) / static_cast<float>(steps);
                const vec3 point = first + across * share.x + along * share.y;
                const ivec2 column = glm::round(vec2(point) / column_side);
                float& top = tops.try_emplace({column.x, column.y}, point.z).first->second;
                top = std::max(top, point.z);
            });
        }
    }
    Columns columns;
    for (const auto& [place, top] : tops) columns.emplace_back(vec2(place.first, place.second) * column_side, top);
    return columns;
}

// Without its model, a doodad is a mound on its footprint.
Columns columns_of_footprint(const Footprint* footprint) {
    const PathingMap lone_post{.width = 2, .height = 2, .cells = Bytes(4, solid_cell)};
    const PathingMap& grid = footprint && !footprint->grid.cells.empty() ? footprint->grid : lone_post;
    const vec2 half = vec2(grid.width, grid.height) / 2.0f;
    const float height = std::min(std::sqrt(half.x * half.y) * 1.5f * cell_size, 320.0f);
    Columns columns;
    for_each_in({{0, 0}, ivec2(grid.width, grid.height) * 2}, [&](ivec2 part) {
        const vec2 at = (vec2(part) + 0.5f) / 2.0f - half;
        if ((grid.at(part.x / 2, part.y / 2) & PathingMap::no_walk) == 0 || glm::length(at / half) > 1.1f) return;
        // A footprint is drawn for a model that faces south.
        columns.emplace_back(vec2(-at.y, at.x) * cell_size, height * (1 - 0.4f * glm::length(at / half)));
    });
    return columns;
}

const Appearance* caster_look(const Document& map, const Placement& placement) {
    if (placement.kind != PlacementKind::doodad || !map.catalogue) return nullptr;
    const Appearance& look =
        map.catalogue->appearance(placement.kind, placement.type, placement.skin, placement.variation, ArtMode::sd);
    return look.bakes_shadow && !look.invisible ? &look : nullptr;
}

class ShadowCaster {
public:
    // One byte for each cell of `area`, which sees only what stands in it.
    Bytes cast(const Document& map, Rect area) {
        const MapTerrain& terrain = map.map()->terrain;
        const auto index = [&](ivec2 cell) {
            return static_cast<std::size_t>(cell.y - area.min.y) * area.size().x + cell.x - area.min.x;
        };
        std::vector<float> ground(static_cast<std::size_t>(area.size().x) * area.size().y);
        for_each_in(tiles_of_cells(area), [&](ivec2 tile) {
            const bool cliff = tile_kind(terrain, tile) == TileKind::cliff;
            for_each_in(cells_of_tiles({tile, tile + 1}).clipped(area), [&](ivec2 cell) {
                const ivec2 corner = (cell + cells_per_tile / 2) / cells_per_tile;
                ground[index(cell)] = cliff ? map.ground.at(corner.x, corner.y)
                                            : ground_height(map.ground, middle_of_cell(terrain, cell));
            });
        });

        std::vector<float> tops = ground;
        for (const Placement& placement : map.placements) {
            const Appearance* look =
                area.contains(cell_at(terrain, placement.position)) ? caster_look(map, placement) : nullptr;
            if (!look) continue;
            const mat4 transform = transform_of(map, placement, *look);
            const float scale = std::min(std::max(glm::length(transform[0]), glm::length(transform[1])), 16.0f);
            const vec2 spread(std::max(scale * column_side - cell_size, 0.0f) / 2);
            for (const vec3 column : columns_of(map, placement, *look)) {
                const vec3 top = transform * vec4(column, 1);
                const Rect cells{cell_at(terrain, vec2(top) - spread), cell_at(terrain, vec2(top) + spread) + 1};
                for_each_in(cells.clipped(area),
                            [&](ivec2 cell) { tops[index(cell)] = std::max(tops[index(cell)], top.z); });
            }
        }

        Bytes shadow(ground.size());
        for_each_in(area, [&](ivec2 cell) {
            float& top = tops[index(cell)];
            if (area.contains(cell - 1)) top = std::max(top, tops[index(cell - 1)] - shadow_drop_per_cell);
            shadow[index(cell)] = top > ground[index(cell)] + least_shading_height ? 255 : 0;
        });
        return shadow;
    }

private:
    const Columns& columns_of(const Document& map, const Placement& placement, const Appearance& look) {
        const auto [entry, fresh] = shapes_.try_emplace({look.models, look.pathing_texture});
        if (!fresh) return entry->second;
        try {
            Warnings reported_when_drawn;
            if (const auto asset =
                    map.assets ? map.assets->find_first(look.models, AssetKind::model, ArtMode::sd) : std::nullopt)
                return entry->second = columns_of_model(mdx::read(asset->read(), reported_when_drawn));
        } catch (const InputError&) {
            return entry->second; // the game draws nothing for it either
        }
        return entry->second = columns_of_footprint(Footprints().stamp_of(map, placement).footprint.get());
    }

    std::map<std::pair<std::vector<std::string>, std::string>, Columns> shapes_;
};

// The cells under the ground and the shadow-casting doodads that differ.
Rect changed_casters(const Document& before, const Document& now) {
    const MapTerrain& terrain = now.map()->terrain;
    Rect changed;
    for_each_in(terrain.all_corners(), [&](ivec2 at) {
        if (before.ground.at(at.x, at.y) != now.ground.at(at.x, at.y))
            changed = changed.joined(cells_of_tiles({at - 1, at + 1}));
    });
    // The two states need not agree on ids, so doodads are told apart by how they stand.
    std::map<std::array<u32, 9>, std::pair<int, vec2>> balance;
    for (const Document* map : {&before, &now}) {
        for (const Placement& doodad : map->placements) {
            if (!caster_look(*map, doodad)) continue;
            const auto bits = [](float value) { return std::bit_cast<u32>(value); };
            auto& [count, position] =
                balance[{doodad.type.value, static_cast<u32>(doodad.variation), bits(doodad.position.x),
                         bits(doodad.position.y), bits(doodad.position.z), bits(doodad.facing), bits(doodad.scale.x),
                         bits(doodad.scale.y), bits(doodad.scale.z)}];
            count += map == &now ? 1 : -1;
            position = doodad.position;
        }
    }
    for (const auto& [key, entry] : balance) {
        const ivec2 cell = cell_at(terrain, entry.second);
        if (entry.first != 0) changed = changed.joined({cell, cell + 1});
    }
    return changed;
}

} // namespace

BakedShadow cast_shadows(const Document& map) {
    const Rect cells = all_cells(map.map()->terrain);
    return {cells.max.x, cells.max.y, ShadowCaster().cast(map, cells), true};
}

void redo_shadows(BakedShadow& shadow, const Document& before, const Document& now) {
    // A traced shadow is not quite ours, and what sticks out must go too.
    constexpr int margin = 2;
    const Rect changed = changed_casters(before, now);
    const Rect area = changed.grown(longest_shadow).clipped(all_cells(now.map()->terrain));
    if (changed.empty() || area.empty()) return;
    ShadowCaster caster;
    const Bytes old_light = caster.cast(before, area);
    const Bytes light = caster.cast(now, area);
    const auto index = [&](ivec2 cell) { return (cell.y - area.min.y) * area.size().x + cell.x - area.min.x; };
    for_each_in(area, [&](ivec2 differing) {
        if (old_light[index(differing)] == light[index(differing)]) return;
        const int reach = light[index(differing)] == 0 ? margin : 0;
        for_each_in(Rect{differing, differing + 1}.grown(reach).clipped(area), [&](ivec2 cell) {
            shadow.cells[static_cast<std::size_t>(cell.y) * shadow.width + cell.x] = light[index(cell)];
        });
    });
}

} // namespace farsight
