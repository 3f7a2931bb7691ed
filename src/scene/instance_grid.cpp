#include "scene/instance_grid.h"

#include <cmath>

#include "scene/scene.h"
#include "world/document.h"

namespace farsight {
namespace {

bool is_upright(const mat4& transform) {
    const vec3 scale(glm::length(transform[0]), glm::length(transform[1]), glm::length(transform[2]));
    return glm::determinant(mat3(transform)) > 0 && transform[2].z > 0.999f * scale.z &&
           scale.z <= 1.15f * std::min(scale.x, scale.y);
}

} // namespace

InstanceGrid::InstanceGrid(const Scene& scene)
    : origin_(scene.document().ground.origin),
      cell_size_(glm::max(scene.document().ground.period() / float{side}, vec2(1))),
      cell_of_(scene.instances().size()) {
    for (u32 index = 0; index < cell_of_.size(); ++index) insert(scene, index);
}

void InstanceGrid::update(const Scene& scene, std::span<const u32> changed) {
    const std::size_t count = scene.instances().size();
    for (const u32 index : changed) {
        if (index < cell_of_.size()) remove(index);
    }
    for (std::size_t index = count; index < cell_of_.size(); ++index) remove(static_cast<u32>(index));
    cell_of_.resize(count);
    for (const u32 index : changed) insert(scene, index);
}

void InstanceGrid::insert(const Scene& scene, u32 index) {
    const Instance& instance = scene.instances()[index];
    // A damaged record can put an object nowhere.
    if (!std::isfinite(glm::dot(instance.centre, instance.centre) + instance.radius)) return;
    // A model on its own may show nothing in its stand, but something in another sequence.
    const bool alone = scene.document().is_lone_model();
    if (instance.radius <= 0 && !alone) return;
    const ivec2 at(glm::clamp((vec2(instance.centre) - origin_) / cell_size_, vec2(0), vec2(side - 1)));
    cell_of_[index] = at.y * side + at.x;
    Cell& cell = cells_[cell_of_[index]];
    cell.box.add(Box{instance.centre - instance.radius, instance.centre + instance.radius});
    cell.entries.push_back({instance.centre, instance.radius, instance.scale, index, instance.model,
                            static_cast<u16>(scene.salt(instance)), is_upright(instance.transform)});
}

void InstanceGrid::remove(u32 index) {
    std::erase_if(cells_[cell_of_[index]].entries, [&](const Entry& entry) { return entry.instance == index; });
}

} // namespace farsight
