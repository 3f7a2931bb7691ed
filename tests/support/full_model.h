#pragma once

#include "core/error.h"
#include "formats/mdx.h"

namespace farsight::mdx {

inline Model read_quietly(ByteView bytes) {
    Warnings warnings;
    return mdx::read(bytes, warnings);
}

// One record of every kind.
inline Model full_model(u32 version) {
    Model model{.version = version, .name = "Sample"};
    model.sequences = {{"Stand", 100, 1100}, {"Death", 2000, 2500, false}};
    model.global_sequences = {700};
    model.textures = {{"a.blp", 0, true, false}, {"", team_colour_id}, {"n.dds"}};
    model.texture_animations.emplace_back().translation.add(100, {1, 2, 0});

    Layer layer{.filter = FilterMode::blend, .flags = layer_flag::unshaded, .texture_animation = 0};
    layer.textures[slot::diffuse].value = 0;
    layer.textures[slot::diffuse].add(100, 2);
    layer.alpha.add(200, 0.5f);
    if (version >= 900) {
        layer.shader = Shader::hd;
        layer.textures[slot::normal].value = 2;
        layer.textures[slot::emissive].add(300, 1);
        layer.emissive_gain.value = 3;
    }
    if (version >= 1000) layer.fresnel_opacity.value = 0.25f;
    model.materials = {{{layer}, -2}};

    Geoset geoset{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}, .material = 0, .animation = 0};
    if (version >= 900) {
        geoset.skin.assign(3, {{0, 1, 0, 0}, {200, 55, 0, 0}});
        geoset.tangents.assign(3, {1, 0, 0, -1});
    } else {
        geoset.groups = {{0}, {0, 1}};
        geoset.vertex_groups = {0, 1, 1};
    }
    model.geosets = {geoset};
    model.geoset_animations.emplace_back().colour.add(100, {0.1f, 0.2f, 0.3f});

    model.nodes.resize(11);
    model.nodes[0] = {.name = "Child", .parent = 1, .pivot = {1, 2, 3}};
    model.nodes[1].rotation = {quat(1, 0, 0, 0),   Interpolation::hermite, 0, {0}, {quat(0, 1, 0, 0)},
                               {quat(0, 0, 1, 0)}, {quat(0, 0, 0, 1)}};
    model.nodes[2].kind = NodeKind::helper;
    model.lights = {{.node = 3, .intensity = {7}}};
    model.attachments = {{.node = 4, .path = "hat.mdx"}};
    model.model_emitters = {{.node = 5, .path = "gut.mdx"}};
    model.particle_emitters = {{.node = 6, .filter = FilterMode::alpha_test, .texture = 0, .priority_plane = 5}};
    model.ribbons = {{.node = 7, .gravity = 9, .material = 0}};
    model.popcorn_emitters = {{.node = 8, .path = "fx.pkfx"}};
    model.events = {{9, none, {150}}};
    model.collision_shapes = {{.node = 10, .shape = 2, .radius = 40}};
    model.cameras = {{.name = "Portrait", .target = {4, 5, 6}}};
    mend(model);
    return model;
}

} // namespace farsight::mdx
