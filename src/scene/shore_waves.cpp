#include "scene/shore_waves.h"

#include <algorithm>
#include <map>

#include "formats/map_info.h"
#include "scene/environment.h"
#include "scene/scene.h"
#include "terrain/terrain.h"
#include "world/document.h"

namespace farsight {
namespace {

constexpr u32 waves_on_cliffs_flag = 0x800;
constexpr u32 waves_on_slopes_flag = 0x1000;
constexpr float wave_reach = 6000; // from the eye
constexpr float wave_radius = 3 * tile_size;
constexpr std::size_t most_wave_vertices = 300000;

std::vector<const Shore*> shores_in_view(const Water& water, const View& view, u32 flags) {
    std::vector<const Shore*> shores;
    for (const Water::Block& block : water.blocks()) {
        for (const Shore& shore : block.shores) {
            if ((flags & (shore.on_cliff ? waves_on_cliffs_flag : waves_on_slopes_flag)) != 0 &&
                glm::distance(shore.position, view.eye) < wave_reach &&
                view.frustum.touches(shore.position, wave_radius))
                shores.push_back(&shore);
        }
    }
    std::ranges::sort(shores, {}, [&](const Shore* shore) { return glm::distance(shore->position, view.eye); });
    return shores;
}

} // namespace

void add_shore_waves(const Scene& scene, const View& view, const Atmosphere& air, double time_ms,
                     std::vector<BlendedVertex>& triangles) {
    const auto& models = scene.environment().waves();
    const MapInfo* info = scene.document().info();
    if (info == nullptr || std::ranges::none_of(models, [](const auto& model) { return model.has_value(); })) return;

    std::map<std::pair<Shore::Shape, int>, std::vector<BlendedVertex>> poses;
    for (const Shore* shore : shores_in_view(scene.terrain().map()->water, view, info->flags)) {
        const std::optional<BlendedModel>& model = models[static_cast<std::size_t>(shore->shape)];
        if (!model || triangles.size() > most_wave_vertices) continue;
        const auto [pose, is_new] = poses.try_emplace({shore->shape, shore->degrees});
        if (is_new) {
            const auto now = static_cast<float>(time_ms);
            const quat turn = glm::angleAxis(glm::radians(static_cast<float>(shore->degrees)), vec3(0, 0, 1));
            pose->second =
                model->triangles({choose_stand(model->source()), now, now}, glm::mat3_cast(turn), view, &air.objects);
        }
        for (BlendedVertex vertex : pose->second) {
            vertex.position += shore->position;
            triangles.push_back(vertex);
        }
    }
}

} // namespace farsight
