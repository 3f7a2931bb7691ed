#include <algorithm>
#include <map>

#include "audit/audit.h"
#include "core/parallel.h"
#include "scene/effects.h"
#include "scene/scene.h"
#include "world/document.h"

namespace farsight {
namespace {

// The real model may be far taller than its stand-in.
constexpr float stand_in_allowance = 512;

std::string subject_of(const Scene& scene, const Instance& instance) {
    const Appearance& look = scene.appearance(instance);
    const std::string name = without_colour_codes(look.name);
    return !look.type || name == look.type.text() ? name : fmt::format("{} ({})", name, look.type.text());
}

// Equal for objects that cannot be told apart: the same look, and transforms that agree to a hundredth, at the same
// place to the nearest unit.
using StackKey = std::array<i64, 15>;

StackKey stack_key(const Instance& instance, const Placement& placement, float unit) {
    StackKey key{instance.model, placement.type.value, instance.team};
    for (int i = 0; i < 12; ++i) key[3 + i] = std::llround(instance.transform[i / 3][i % 3] * (i < 9 ? 100 : 1 / unit));
    return key;
}

void find_stacked(const Scene& scene, std::vector<Finding>& findings) {
    const Document& document = scene.document();
    const float unit = document.ground.empty() ? 1 : document.ground.spacing / tile_size;
    // Variations that share a stand-in are different models in the game.
    std::map<std::pair<StackKey, i32>, std::vector<PlacementId>> stacks;
    for (const Placement& placement : document.placements) {
        const Instance* instance = scene.find(placement.id);
        if (!instance) continue;
        const i32 variation = scene.model(*instance).stand_in ? placement.variation : 0;
        stacks[{stack_key(*instance, placement, unit), variation}].push_back(placement.id);
    }
    const std::size_t first = findings.size();
    for (auto& [key, ids] : stacks) {
        if (ids.size() < 2) continue;
        findings.push_back({.kind = FindingKind::stacked,
                            .subject = subject_of(scene, *scene.find(ids[0])),
                            .message = fmt::format("{} copies with the same place, facing and scale", ids.size()),
                            .placements = std::move(ids)});
    }
    std::ranges::sort(std::span(findings).subspan(first), {}, [](const Finding& finding) {
        return std::pair(-static_cast<i64>(finding.placements.size()), finding.placements[0]);
    });
}

// How far below the ground the object's highest part is. Stops at zero, and gives zero for what shows nothing.
float depth_of(const Heightfield& ground, const Instance& instance, const ArtModel& model) {
    // Torches and the like are sunk on purpose, to show only their flame.
    if (model.helper || model.bounds.empty() || (!model.stand_in && has_effects(*model.source))) return 0;
    float depth = std::numeric_limits<float>::infinity();
    const auto under = [&](vec3 local) {
        const vec3 point = instance.transform * vec4(local, 1);
        depth =
            std::min(depth, std::isfinite(point.x + point.y + point.z) ? ground_height(ground, point) - point.z : 0);
        return depth > 0;
    };
    if (model.stand_in || model.skeleton->moves(model.stand) || model.skeleton->has_billboards()) {
        for (int corner = 0; corner < 8; ++corner) {
            if (!under(model.reach.corner(corner))) return 0;
        }
    }
    for (std::size_t layer = 0; layer < model.mesh.layers.size(); ++layer) {
        if (model.stand_alpha[layer] <= 0) continue;
        const MeshPart& part = model.mesh.parts[model.mesh.layers[layer].part];
        const auto corner = [&](u32 index) {
            return model.stand_positions[part.first_vertex + model.mesh.indices[part.lods[0].first + index]];
        };
        for (u32 i = 0; i + 2 < part.lods[0].count; i += 3) {
            const vec3 a = corner(i);
            const vec3 b = corner(i + 1);
            const vec3 c = corner(i + 2);
            // A wide face, such as a pool's, may surface between its corners.
            for (const vec3 point : {a, b, c, (a + b) / 2.0f, (b + c) / 2.0f, (a + c) / 2.0f, (a + b + c) / 3.0f}) {
                if (!under(point)) return 0;
            }
        }
    }
    return std::isfinite(depth) ? depth : 0;
}

bool is_off_map(const Heightfield& ground, vec2 position) {
    const vec2 inside = position - ground.origin;
    return !ground.wrap &&
           !(inside.x >= 0 && inside.y >= 0 && inside.x <= ground.period().x && inside.y <= ground.period().y);
}

void find_misplaced(const Scene& scene, std::vector<Finding>& findings) {
    const Document& document = scene.document();
    const std::span<const Instance> instances = scene.instances();
    std::vector<float> depths(instances.size());
    parallel_runs(instances.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            depths[i] = depth_of(document.ground, instances[i], scene.model(instances[i]));
    });
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const Instance& instance = instances[i];
        const Placement& placement = *document.find(instance.placement);
        if (placement.kind == PlacementKind::terrain_doodad) continue;
        const bool stand_in = scene.model(instance).stand_in;
        if (is_off_map(document.ground, placement.position)) {
            findings.push_back({.kind = FindingKind::off_map,
                                .subject = subject_of(scene, instance),
                                .message = "placed outside the terrain",
                                .placements = {placement.id}});
        } else if (depths[i] > (stand_in ? stand_in_allowance * instance.scale : 0)) {
            findings.push_back({.kind = FindingKind::buried,
                                .subject = subject_of(scene, instance),
                                .message = fmt::format("{} top is {:.1f} below the ground",
                                                       stand_in ? "its stand-in's" : "its", depths[i]),
                                .stand_in = stand_in,
                                .placements = {placement.id}});
        }
    }
}

} // namespace

std::vector<Finding> audit_placements(const Scene& scene) {
    std::vector<Finding> findings;
    find_stacked(scene, findings);
    if (!scene.document().ground.empty()) find_misplaced(scene, findings);
    std::ranges::stable_sort(findings, {}, &Finding::kind);
    return findings;
}

} // namespace farsight
