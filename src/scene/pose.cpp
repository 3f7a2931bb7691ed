#include "scene/pose.h"

#include <algorithm>

#include "art/mesh.h"
#include "art/texture_store.h"

namespace farsight {
namespace {

// Below this a layer is hidden, whatever its filter mode.
constexpr float least_alpha = 0.002f;

u32 flags_of(mdx::FilterMode filter, u32 layer_flags) {
    namespace layer = mdx::layer_flag;
    // The two additive modes draw alike, so they share a state.
    u32 flags = static_cast<u32>(filter == mdx::FilterMode::add_alpha ? mdx::FilterMode::additive : filter);
    if (layer_flags & layer::two_sided) flags |= surface_flag::two_sided;
    if (layer_flags & layer::no_depth_test) flags |= surface_flag::no_depth_test;
    if (layer_flags & (layer::unshaded | layer::unlit)) flags |= surface_flag::unshaded;
    if (layer_flags & layer::unfogged) flags |= surface_flag::unfogged;
    if (layer_flags & layer::sphere_map) flags |= surface_flag::sphere_map;
    return flags;
}

u32 word_of(const TextureUse& use) {
    return use.id | (use.repeat_u ? texture_word::repeat_u : 0U) | (use.repeat_v ? texture_word::repeat_v : 0U);
}

void set_diffuse(SurfaceRecord& surface, const TextureUse& use) {
    surface.diffuse = word_of(use);
    if (use.team) surface.flags |= surface_flag::team;
}

TextureUse use_of(const ArtModel& model, int texture) {
    return texture == mdx::none ? TextureUse{.missing = true} : model.textures[texture];
}

SurfaceRecord surface_of(const PoseRequest& request, const mdx::Layer& layer, vec4 geoset_colour) {
    const LayerSample sample = sample_layer(*request.model.source, layer, request.time);
    SurfaceRecord surface{.colour = geoset_colour * vec4(1, 1, 1, sample.alpha),
                          .u_row = sample.u_row,
                          .flags = flags_of(layer.filter, layer.flags),
                          .v_row = sample.v_row};
    set_diffuse(surface, use_of(request.model, sample.textures[mdx::slot::diffuse]));
    if (layer.shader != mdx::Shader::hd) return surface;

    surface.flags |= surface_flag::hd | (request.art == ArtMode::sd ? surface_flag::classic : 0U);
    constexpr std::array slots{mdx::slot::normal, mdx::slot::orm, mdx::slot::emissive, mdx::slot::environment};
    for (int i = 0; i < 4; ++i) {
        const TextureUse use = use_of(request.model, sample.textures[slots[i]]);
        const bool dark = use.black && slots[i] == mdx::slot::emissive;
        if (!use.missing && !use.team && !dark) surface.maps[i] = word_of(use);
    }
    surface.fresnel = vec4(sample.fresnel_colour, sample.fresnel_opacity);
    surface.emissive_gain = sample.emissive_gain;
    surface.fresnel_team = sample.fresnel_team_colour;
    return surface;
}

void add_layers(const PoseRequest& request, Pose& pose) {
    const mdx::Model& source = *request.model.source;
    vec4 geoset_colour(1);
    u32 depth = 0;
    bool covered = false; // a layer below this one wrote no depth
    for (const MeshLayer& entry : request.model.mesh.layers) {
        if (entry.layer == 0) {
            const bool hidden = std::ranges::find(request.hidden_geosets, entry.geoset) != request.hidden_geosets.end();
            geoset_colour = hidden ? vec4(0) : sample_geoset(source, entry.geoset, request.time);
            depth = 0;
            covered = false;
        }
        if (geoset_colour.a < least_alpha) continue;
        const mdx::Layer& layer = source.materials[entry.material].layers[entry.layer];
        const SurfaceRecord surface = surface_of(request, layer, geoset_colour);
        if (surface.colour.a < least_alpha) continue;

        Pose::Piece piece{.surface = static_cast<u32>(pose.surfaces.size()),
                          .state = surface.flags & surface_flag::state_mask,
                          .stage = Stage::transparent,
                          .depth_in_material = depth++,
                          .priority = entry.priority,
                          .part = &request.model.mesh.parts[entry.part]};
        const bool writes_depth =
            !entry.transparent && layer.filter <= mdx::FilterMode::alpha_test &&
            (layer.flags & (mdx::layer_flag::no_depth_test | mdx::layer_flag::no_depth_write)) == 0;
        pose.surfaces.push_back(surface);
        if (!writes_depth) pose.surfaces.back().flags |= surface_flag::lifted;
        if (entry.transparent) {
            pose.transparent.push_back(piece);
            continue;
        }
        if (writes_depth) {
            piece.stage = piece.depth_in_material == 0 ? Stage::base : Stage::upper_solid;
            pose.opaque.push_back(piece);
        }
        covered |= !writes_depth;
        if (covered) {
            piece.stage = Stage::upper_blend;
            pose.opaque.push_back(piece);
        }
    }
}

void add_effects(const PoseRequest& request, Pose& pose) {
    std::vector<EffectBatch> batches;
    build_effects(*request.model.source, *request.model.skeleton, request.time, request.seed, pose.quads, batches);
    for (const EffectBatch& batch : batches) {
        SurfaceRecord surface{.flags = flags_of(batch.filter, batch.flags | mdx::layer_flag::two_sided) |
                                       surface_flag::effect | surface_flag::lifted};
        const bool team = batch.replaceable_id == mdx::team_colour_id || batch.replaceable_id == mdx::team_glow_id;
        const TextureId team_texture =
            batch.replaceable_id == mdx::team_colour_id ? TextureStore::white : TextureStore::glow;
        set_diffuse(surface,
                    team ? TextureUse{.id = team_texture, .team = true} : use_of(request.model, batch.texture));
        pose.transparent.push_back({.surface = static_cast<u32>(pose.surfaces.size()),
                                    .state = surface.flags & surface_flag::state_mask,
                                    .stage = Stage::transparent,
                                    .priority = batch.priority_plane,
                                    .quads = {batch.first, std::min(batch.count, quads_per_draw)}});
        pose.surfaces.push_back(surface);
    }
    std::ranges::stable_sort(pose.transparent, {}, &Pose::Piece::priority);
}

} // namespace

Motion motion_of(const ArtModel& model, int sequence) {
    if (sequence < 0 || sequence >= static_cast<int>(model.source->sequences.size())) sequence = model.stand;
    return {.sequence = sequence,
            .joints = model.skeleton->moves(sequence),
            .surfaces = surfaces_change(*model.source, sequence),
            .effects = has_effects(*model.source),
            .billboards = model.skeleton->has_billboards()};
}

AnimationTime phased_time(const ArtModel& model, int sequence, u32 salt, double time_ms) {
    const i32 length = sequence < 0 ? 0 : model.source->sequences[sequence].length();
    const double lead = static_cast<double>(length) * (salt % phase_count) / phase_count;
    return {sequence, static_cast<float>(time_ms + lead), static_cast<float>(time_ms)};
}

Viewer viewer_for(const View& view, const mat4& transform) {
    const mat3 to_model = glm::transpose(mat3(glm::normalize(vec3(transform[0])), glm::normalize(vec3(transform[1])),
                                              glm::normalize(vec3(transform[2]))));
    return {to_model * -view.forward, to_model * view.right, to_model * view.up};
}

void make_pose(const PoseRequest& request, Pose& pose) {
    pose.surfaces.clear();
    pose.quads.clear();
    pose.opaque.clear();
    pose.transparent.clear();
    pose.joints.resize(request.model.mesh.joints.size());
    if (request.motion.billboards || !pose_affines(request.model, request.time, nullptr, pose.joints.data()))
        pose.joints.clear();
    add_layers(request, pose);
    if (request.motion.effects && request.with_effects) add_effects(request, pose);
}

bool pose_affines(const ArtModel& model, const AnimationTime& time, const Viewer* viewer, Affine* joints) {
    const std::size_t node_count = model.skeleton->size();
    const std::size_t count = node_count + model.mesh.joints.size();
    // Most skeletons fit on the stack.
    std::array<mat4, 320> usual;
    std::vector<mat4> larger(count > usual.size() ? count : 0);
    const std::span<mat4> scratch = larger.empty() ? std::span<mat4>(usual) : larger;
    const std::span<mat4> nodes = scratch.first(node_count);
    const std::span<mat4> matrices = scratch.subspan(node_count, model.mesh.joints.size());
    model.skeleton->pose(time, viewer, nodes);
    pose_joints(model.mesh, nodes, matrices);
    std::ranges::transform(matrices, joints, affine_of);
    return std::ranges::any_of(matrices, [](const mat4& matrix) { return matrix != mat4(1); });
}

} // namespace farsight
