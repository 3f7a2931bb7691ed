#include "ui/view/outlines.h"

#include <algorithm>
#include <cmath>

#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "scene/viewpoint.h"
#include "ui/kit/widgets.h"
#include "ui/view/map_overlays.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr Rgba camera_colour{255, 214, 110, 255};
constexpr Rgba playable_colour{110, 190, 255, 255};

void add_camera(std::vector<Line>& lines, const Camera& camera) {
    const View view(camera, {16, 9});
    const std::array<vec2, 4> screen = corners_of({0, 0}, view.size);
    const auto corner = [&](std::size_t i) { return view.ray_through(screen[i % 4]).at(220); };
    for (std::size_t i = 0; i < 4; ++i) {
        lines.push_back({camera.eye, camera_colour, corner(i), px(1.5f)});
        lines.push_back({corner(i), camera_colour, corner(i + 1), px(1.5f)});
    }
    lines.push_back({camera.eye, Rgba(camera_colour.r, camera_colour.g, camera_colour.b, 130), camera.target, px(1)});
}

class RegionOverlay final : public BuiltOverlay {
    Built build(const Document& document) override {
        Built built;
        for (const Region& region : document.regions()) {
            add_outline(built.lines_on_top, document.ground, corners_of(region.min, region.max),
                        Rgba(glm::u8vec3(region.colour), 255), px(2));
            const vec2 centre = (region.min + region.max) / 2.0f;
            if (std::isfinite(centre.x + centre.y))
                built.labels.push_back({{centre, ground_height(document.ground, centre)}, document.text(region.name)});
        }
        return built;
    }
};

class CameraOverlay final : public BuiltOverlay {
    Built build(const Document& document) override {
        Built built;
        for (const MapCamera& stored : document.cameras()) {
            const Camera camera = camera_of(document, stored);
            add_camera(built.lines_on_top, camera);
            built.labels.push_back({camera.eye, document.text(stored.name)});
        }
        return built;
    }
};

class MapBoundsOverlay final : public BuiltOverlay {
    Built build(const Document& document) override {
        const Heightfield& ground = document.ground;
        const MapInfo* info = document.info();
        const std::array<i32, 4> border = info ? info->border : std::array<i32, 4>{};
        const vec2 min = ground.origin + vec2(border[0], border[2]) * ground.spacing;
        const vec2 max = ground.origin + ground.period() - vec2(border[1], border[3]) * ground.spacing;
        Built built;
        add_outline(built.lines_on_top, ground, corners_of(min, max), playable_colour, px(2));
        if (!info) return built;
        const auto& limits = info->camera_bounds; // south-west, north-east, north-west, south-east
        add_outline(built.lines_on_top, ground, {limits[0], limits[3], limits[1], limits[2]}, camera_colour, px(2));
        return built;
    }

    void draw_options(Workspace&) override {
        key_row(playable_colour, "Playable area");
        key_row(camera_colour, "Camera bounds");
    }
};

} // namespace

std::array<vec2, 4> corners_of(vec2 min, vec2 max) {
    return {min, vec2(max.x, min.y), max, vec2(min.x, max.y)};
}

void add_outline(std::vector<Line>& lines, const Heightfield& ground, const std::array<vec2, 4>& corners, Rgba colour,
                 float width) {
    const auto on_ground = [&ground](vec2 place) { return vec3(place, ground_height(ground, place)); };
    for (std::size_t side = 0; side < 4; ++side) {
        const vec2 from = corners[side];
        const vec2 to = corners[(side + 1) % 4];
        const float length = glm::distance(from, to);
        if (!std::isfinite(length)) continue;
        const int pieces = static_cast<int>(std::clamp(std::ceil(length / ground.spacing), 1.0f, 256.0f));
        const auto point = [&](int i) { return on_ground(glm::mix(from, to, static_cast<float>(i) / pieces)); };
        for (int i = 0; i < pieces; ++i) lines.push_back({point(i), colour, point(i + 1), width});
    }
}

Camera camera_of(const Document& document, const MapCamera& stored) {
    const float sum = stored.target.x + stored.target.y + stored.z_offset + stored.distance + stored.rotation +
                      stored.angle_of_attack + stored.field_of_view;
    const MapCamera& sound = std::isfinite(sum) ? stored : MapCamera();
    const vec3 target(sound.target, ground_height(document.ground, sound.target) + sound.z_offset);
    Camera camera = Camera::orbit(target, std::max(sound.distance, 1.0f), sound.rotation, -sound.angle_of_attack);
    camera.fov = std::clamp(sound.field_of_view / stored_fov_ratio, 5.0f, 120.0f);
    return camera;
}

std::unique_ptr<MapOverlay> make_region_overlay() {
    return std::make_unique<RegionOverlay>();
}

std::unique_ptr<MapOverlay> make_camera_overlay() {
    return std::make_unique<CameraOverlay>();
}

std::unique_ptr<MapOverlay> make_map_bounds_overlay() {
    return std::make_unique<MapBoundsOverlay>();
}

} // namespace farsight::ui
