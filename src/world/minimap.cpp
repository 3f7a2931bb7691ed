#include "world/minimap.h"

#include <algorithm>

#include "formats/map_info.h"
#include "storage/assets.h"
#include "world/catalogue.h"
#include "world/document.h"
#include "world/ground_looks.h"
#include "world/map_ground.h"
#include "world/owners.h"
#include "world/pathing/terrain_rules.h"
#include "world/team_colours.h"

namespace farsight {
namespace {

constexpr std::string_view minimap_signature = "Drawn by Farsight";

// The square that the minimap shows: the playable area, centred on its longer side.
struct MinimapFrame {
    explicit MinimapFrame(const Document& map) : tiles(playable_tiles_of(map)) {
        centre = map.map()->terrain.origin + vec2(tiles.min + tiles.max) * (tile_size / 2);
        side = static_cast<float>(std::max(tiles.size().x, tiles.size().y)) * tile_size;
    }

    ivec2 pixel_of(vec2 position) const {
        const vec2 pixel = glm::floor(minimap_side / 2.0f + (position - centre) * float{minimap_side} / side);
        return glm::clamp(vec2(pixel.x, minimap_side - pixel.y), -1e6f, 1e6f);
    }
    vec2 position_of(vec2 pixel) const { return centre + (pixel / float{minimap_side} - 0.5f) * vec2(side, -side); }

    Rect tiles;
    vec2 centre;
    float side;
};

std::vector<MinimapIcon> icons_in_frame(const Document& map, const MinimapFrame& frame) {
    std::vector<MinimapIcon> icons;
    for (const Placement& unit : map.placements) {
        if (unit.kind != PlacementKind::unit || !map.catalogue || glm::any(glm::isnan(unit.position))) continue;
        const Appearance& look = map.catalogue->appearance(unit.kind, unit.type, {}, 0, ArtMode::sd);
        if (look.gold_mine) {
            icons.push_back({MinimapIcon::gold_mine, frame.pixel_of(unit.position)});
        } else if (look.minimap_icon && unit.owner == owner_of_team(map, passive_team)) {
            icons.push_back({MinimapIcon::neutral_building, frame.pixel_of(unit.position)});
        }
    }
    for (const auto& [player, position] : start_locations(map))
        icons.push_back(
            {MinimapIcon::start, frame.pixel_of(position), {glm::round(team_colour(player) * 255.0f), 255}});
    return icons;
}

// The World Editor's own are up to a pixel from ours.
constexpr float same_icon_distance = 2;
constexpr float no_icon_distance = 1e9f;

float icon_distance(const MinimapIcon& a, const MinimapIcon& b) {
    return a.kind == b.kind ? glm::distance(vec2(a.pixel), vec2(b.pixel)) : no_icon_distance;
}

std::optional<vec3> mean_of_ground_image(const Document& map, FourCC id) {
    const std::optional<GroundArt> art = map.catalogue && map.assets ? map.catalogue->ground(id) : std::nullopt;
    try {
        const auto asset = art ? map.assets->find(art->texture, AssetKind::texture, ArtMode::sd) : std::nullopt;
        if (!asset) return std::nullopt;
        vec4 sum(0);
        for (const Rgba pixel : thumbnail(read_texture(asset->read()), 128).pixels)
            sum += vec4(vec3(pixel), 1) * static_cast<float>(pixel.a);
        return sum.a > 0 ? std::optional(vec3(sum) / sum.a) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

class MinimapPainter {
public:
    explicit MinimapPainter(const Document& map)
        : map_(map), terrain_(map.map()->terrain), water_offset_(water_offset_of(map)) {
        for (const FourCC id : terrain_.ground_ids)
            grounds_.push_back(mean_of_ground_image(map, id).value_or(ground::look_of_ground(id).colour));
        if (grounds_.empty()) grounds_.push_back(ground::look_of_ground("Ldrt").colour);
        // Slopes are lit from the south-west, as the baked shadows are.
        for_each_in({{0, 0}, {terrain_.width, terrain_.height}}, [&](ivec2 corner) {
            const vec3 normal = ground_normal(map.ground, terrain_.origin + vec2(corner) * tile_size);
            corner_light_.push_back(1 - 0.3f * (normal.x + normal.y));
        });
    }

    // `at` is in tiles, and on the map.
    vec3 colour_at(vec2 at) const {
        constexpr vec3 cliff_colour(112);
        const ivec2 tile = at;
        const ivec2 nearest = glm::round(at);
        const Corner& corner = terrain_.at(nearest.x, nearest.y);
        const vec2 position = terrain_.origin + at * tile_size;
        const float depth = corner.water ? corner.water_z(water_offset_) - ground_height(map_.ground, position) : 0;
        const TileKind kind = tile_kind(terrain_, tile);

        vec3 colour = corner.blight ? ground::look_of_blight(terrain_.tileset).colour
                                    : grounds_[corner.ground < grounds_.size() ? corner.ground : 0];
        if (kind == TileKind::cliff || kind == TileKind::ramp_side) colour = cliff_colour;
        if (depth >= PathingRules::least_deep_water) return colour * 0.25f + vec3(8, 36, 104);
        if (depth > 0) return colour * 0.55f + vec3(8, 36, 76);
        return colour * light_at(tile, at - vec2(tile)) * (terrain_.at(tile.x, tile.y).boundary ? 0.3f : 1);
    }

private:
    float light_at(ivec2 tile, vec2 part) const {
        const float* south = &corner_light_[tile.y * terrain_.width + tile.x];
        const float* north = south + terrain_.width;
        return std::lerp(std::lerp(south[0], south[1], part.x), std::lerp(north[0], north[1], part.x), part.y);
    }

    const Document& map_;
    const MapTerrain& terrain_;
    float water_offset_;
    std::vector<vec3> grounds_;
    std::vector<float> corner_light_;
};

} // namespace

Rect playable_tiles_of(const Document& map) {
    const Rect all = map.map()->terrain.all_tiles();
    if (!map.info()) return all;
    const auto border = [&](int side) { return std::clamp(map.info()->border[side], 0, all.max[side / 2]); };
    const Rect playable{{border(0), border(2)}, all.max - ivec2(border(1), border(3))};
    return playable.empty() ? all : playable;
}

std::vector<MinimapIcon> minimap_icons(const Document& map) {
    return icons_in_frame(map, MinimapFrame(map));
}

std::vector<MinimapIcon> reframe_minimap_icons(std::vector<MinimapIcon>& icons, const Document& before,
                                               const Document& now) {
    const MinimapFrame from(before);
    const MinimapFrame to(now);
    const std::vector<MinimapIcon> ours = icons_in_frame(before, from);
    std::vector<MinimapIcon> carried = icons_in_frame(before, to);
    const auto is_on = [](const Document& map, vec2 position) {
        const MapTerrain& terrain = map.map()->terrain;
        const vec2 tile = glm::clamp(glm::floor((position - terrain.origin) / tile_size), -1e6f, 1e6f);
        return terrain.all_tiles().contains(ivec2(tile));
    };
    std::vector<MinimapIcon> kept;
    std::vector<bool> taken(ours.size());
    for (MinimapIcon icon : icons) {
        const auto nearest = std::ranges::min_element(ours, {}, [&](const MinimapIcon& own) {
            return taken[&own - ours.data()] ? no_icon_distance : icon_distance(own, icon);
        });
        const std::size_t index = nearest - ours.begin();
        if (nearest != ours.end() && !taken[index] && icon_distance(*nearest, icon) < same_icon_distance) {
            taken[index] = true;
            icon.pixel += carried[index].pixel - nearest->pixel;
        } else {
            const vec2 position = from.position_of(vec2(icon.pixel) + vec2(0.5f, -0.5f));
            if (is_on(before, position) && !is_on(now, position)) continue;
            icon.pixel = to.pixel_of(position);
        }
        kept.push_back(icon);
    }
    icons = std::move(kept);
    return carried;
}

void patch_minimap_icons(std::vector<MinimapIcon>& icons, const std::vector<MinimapIcon>& before,
                         const std::vector<MinimapIcon>& now) {
    std::vector<MinimapIcon> added = now;
    for (const MinimapIcon& old : before) {
        if (const auto same = std::ranges::find(added, old); same != added.end()) {
            added.erase(same);
            continue;
        }
        const auto stored =
            std::ranges::min_element(icons, {}, [&](const auto& icon) { return icon_distance(icon, old); });
        if (stored != icons.end() && icon_distance(*stored, old) < same_icon_distance) icons.erase(stored);
    }
    icons.insert(icons.end(), added.begin(), added.end());
    std::ranges::stable_partition(icons, [](const MinimapIcon& icon) { return icon.kind != MinimapIcon::start; });
}

Image minimap_picture(const Document& map) {
    const MinimapFrame frame(map);
    const MinimapPainter painter(map);
    Image picture = Image::filled(minimap_side, minimap_side);
    const bool tiles_span_pixels = frame.side / tile_size <= minimap_side / 4.0f;
    const std::vector<vec2> parts =
        tiles_span_pixels ? std::vector{vec2(0.5f)}
                          : std::vector<vec2>{{0.25f, 0.25f}, {0.75f, 0.25f}, {0.25f, 0.75f}, {0.75f, 0.75f}};
    for_each_in({{0, 0}, ivec2(minimap_side)}, [&](ivec2 pixel) {
        vec4 sum(0);
        for (const vec2 part : parts) {
            const vec2 at = (frame.position_of(vec2(pixel) + part) - map.map()->terrain.origin) / tile_size;
            const bool shown = at.x >= frame.tiles.min.x && at.y >= frame.tiles.min.y && at.x < frame.tiles.max.x &&
                               at.y < frame.tiles.max.y;
            if (shown) sum += vec4(painter.colour_at(at), 255);
        }
        picture.at(pixel.x, pixel.y) = glm::clamp(glm::round(sum / static_cast<float>(parts.size())), 0.0f, 255.0f);
    });
    return picture;
}

// The signature goes after the pixels, where every reader of the format allows more. A paint program drops it.
Bytes minimap_picture_file(const Document& map) {
    Bytes file = write_tga(minimap_picture(map));
    file.insert(file.end(), minimap_signature.begin(), minimap_signature.end());
    return file;
}

bool is_own_minimap_picture(ByteView file) {
    if (as_text(file).ends_with(minimap_signature)) return true;
    // New maps from version 0.1 have a plain brown square.
    return std::ranges::equal(file, write_tga(Image::filled(minimap_side, minimap_side, {104, 88, 60, 255})));
}

} // namespace farsight
