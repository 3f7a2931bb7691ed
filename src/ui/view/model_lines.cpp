#include "ui/view/model_lines.h"

#include <algorithm>

#include "art/animation.h"
#include "scene/pose.h"
#include "scene/scene.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"

namespace farsight::ui {
namespace {

AnimationTime shown_time(const Workspace& workspace, const Instance& instance) {
    const ArtModel& model = workspace.scene().model(instance);
    return phased_time(model, shown_sequence(model, workspace.view.options), workspace.scene().salt(instance),
                       workspace.view.options.time_ms);
}

// From the rest pose to the world, for each node.
std::vector<mat4> shown_pose(const Workspace& workspace, const Instance& instance) {
    const Skeleton& skeleton = *workspace.scene().model(instance).skeleton;
    const Viewer viewer = viewer_for(workspace.view.projection, instance.transform);
    std::vector<mat4> matrices(skeleton.size());
    skeleton.pose(shown_time(workspace, instance), &viewer, matrices);
    for (mat4& matrix : matrices) matrix = instance.transform * matrix;
    return matrices;
}

} // namespace

int shown_sequence(const ArtModel& model, const ViewOptions& options) {
    return options.sequence >= 0 && options.sequence < std::ssize(model.source->sequences) ? options.sequence
                                                                                           : model.stand;
}

void add_wireframe(Workspace& workspace, const Instance& instance) {
    constexpr Rgba edge_colour{120, 220, 255, 110};
    const mdx::Model& model = *workspace.scene().model(instance).source;
    const AnimationTime time = shown_time(workspace, instance);
    const std::vector<mat4> matrices = shown_pose(workspace, instance);
    const auto layer_shows = [&](const mdx::Layer& layer) { return sample_layer(model, layer, time).alpha > 0; };
    for (int index = 0; index < std::ssize(model.geosets); ++index) {
        const mdx::Geoset& geoset = model.geosets[index];
        if (!geoset.drawn() || std::ranges::count(workspace.view.options.hidden_geosets, index) > 0 ||
            sample_geoset(model, index, time).a <= 0 ||
            std::ranges::none_of(model.materials[geoset.material].layers, layer_shows))
            continue;
        std::vector<vec3> points(geoset.positions.size());
        for (std::size_t i = 0; i < points.size(); ++i) points[i] = skinned_position(geoset, i, matrices);
        for (std::size_t i = 0; i < geoset.indices.size(); ++i) {
            const std::size_t next = i % 3 == 2 ? i - 2 : i + 1;
            workspace.view.overlays.lines.push_back(
                {points[geoset.indices[i]], edge_colour, points[geoset.indices[next]], px(1)});
        }
    }
}

void add_skeleton(Workspace& workspace, const Instance& instance) {
    constexpr Rgba bone_colour{255, 196, 64, 255};
    constexpr Rgba joint_colour{255, 255, 255, 255};
    const ArtModel& model = workspace.scene().model(instance);
    const std::vector<mdx::Node>& nodes = model.source->nodes;
    const std::vector<mat4> matrices = shown_pose(workspace, instance);
    const auto joint = [&](std::size_t node) { return vec3(matrices[node] * vec4(nodes[node].pivot, 1)); };

    auto& lines = workspace.view.overlays.lines_on_top;
    const float arm = model.bounds.radius() * instance.scale * 0.008f;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (nodes[node].kind != mdx::NodeKind::bone && nodes[node].kind != mdx::NodeKind::helper) continue;
        const vec3 position = joint(node);
        if (nodes[node].parent != mdx::none) lines.push_back({joint(nodes[node].parent), bone_colour, position, 1.5f});
        for (int axis = 0; axis < 3; ++axis) {
            const vec3 reach = mat3(arm)[axis];
            lines.push_back({position - reach, joint_colour, position + reach, 1.5f});
        }
    }
}

} // namespace farsight::ui
