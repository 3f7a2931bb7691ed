#include "ui/tools/tool.h"

#include <cmath>

#include "scene/scene.h"
#include "world/heightfield.h"

namespace farsight::ui {

float ToolInput::px(float length) const {
    return std::round(length * scale);
}

vec2 ToolInput::snapped(const Heightfield& ground, vec2 position) const {
    const float step = ground.spacing / 2;
    return snap ? ground.origin + glm::round((position - ground.origin) / step) * step : position;
}

float ToolInput::snapped(float radians) const {
    constexpr float step = pi / 12;
    return snap ? std::round(radians / step) * step : radians;
}

vec3 ToolInput::seen_at(const Heightfield& ground, vec3 point) const {
    if (!ground.wrap) return point;
    return point + vec3(glm::round(vec2(camera_target - point) / ground.period()) * ground.period(), 0);
}

PlacementId ToolInput::pick(const Scene& scene, vec2 pixel) const {
    if (hidden.models) return 0;
    const Ray ray = view.ray_through(pixel);
    if (const auto hit = scene.pick(ray, !hidden.helpers)) return *hit;
    // A start location is a ring, and people aim at its middle.
    for (const Instance& instance : scene.instances()) {
        if (scene.appearance(instance).category != Category::start_location ||
            (hidden.helpers && scene.model(instance).helper))
            continue;
        if (ray.hit(scene.model(instance).bounds.transformed(instance.transform))) return instance.placement;
    }
    return 0;
}

bool ToolInput::on_knob(vec2 pixel) const {
    return pointer.over && glm::distance(pointer.pixel, pixel) <= px(Marks::knob_radius + 4);
}

std::optional<vec2> on_level(const Ray& ray, float height) {
    const float distance = (height - ray.origin.z) / ray.direction.z;
    if (std::abs(ray.direction.z) < 0.03f || distance <= 0) return {};
    return vec2(ray.at(distance));
}

} // namespace farsight::ui
