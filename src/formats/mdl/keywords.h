#pragma once

#include <string_view>

#include "formats/mdx_stored.h"

// The statements of a text model's blocks, listed once for reading and writing. An `io` offers:
//
//   flag(keyword, bits, mask)        the keyword alone, which sets a bit, or a bool
//   choice(keywords, value)          one of several keywords alone, numbered from 0
//   value(keyword, value[, usual])   left out if it has the usual value
//   track(keyword, track, usual, style)   "static" and a value, a block of keys, or both
//   block(keyword, statements)
//
// Lists and meshes differ too much between tools for this, and are in read.cpp and write.cpp.
namespace farsight::mdx {

// A track's style.
inline constexpr u32 when_unusual = 0;
inline constexpr u32 always = 1;     // the static value is written even if usual, unless there are keys
inline constexpr u32 blue_first = 2; // as colours are in text, static ones too

inline constexpr std::array<std::string_view, 4> interpolation_keywords{"DontInterp", "Linear", "Hermite", "Bezier"};
inline constexpr std::array<std::string_view, 7> filter_keywords{"None",     "Transparent", "Blend",     "Additive",
                                                                 "AddAlpha", "Modulate",    "Modulate2x"};
inline constexpr std::array<std::string_view, slot::count> slot_keywords{
    "TextureID", "NormalTextureID", "ORMTextureID", "EmissiveTextureID", "TeamColorTextureID", "ReflectionsTextureID"};
inline constexpr std::array<std::pair<std::string_view, u32>, 3> inherited_keywords{{
    {"Translation", node_flag::own_translation},
    {"Rotation", node_flag::own_rotation},
    {"Scaling", node_flag::own_scale},
}};
inline constexpr u32 unselectable = 0x4;

void statements(auto& io, Extent& extent) {
    io.value("MinimumExtent", extent.min);
    io.value("MaximumExtent", extent.max);
    io.value("BoundsRadius", extent.radius, 0.0f);
}

void statements(auto& io, Sequence& sequence) {
    std::array interval{sequence.start, sequence.end};
    bool once = !sequence.loops;
    io.value("Interval", interval);
    io.flag("NonLooping", once);
    io.value("MoveSpeed", sequence.move_speed, 0.0f);
    io.value("Rarity", sequence.rarity, 0.0f);
    statements(io, sequence.extent);
    sequence.start = interval[0];
    sequence.end = interval[1];
    sequence.loops = !once;
}

void statements(auto& io, Texture& texture) {
    io.value("Image", texture.path);
    io.value("ReplaceableId", texture.replaceable_id, 0U);
    io.flag("WrapWidth", texture.repeat_u);
    io.flag("WrapHeight", texture.repeat_v);
}

// Without its filter mode, shader and textures.
void statements(auto& io, StoredLayer& layer) {
    io.flag("Unshaded", layer.flags, layer_flag::unshaded);
    io.flag("SphereEnvMap", layer.flags, layer_flag::sphere_map);
    io.flag("WrapWidth", layer.flags, 0x4);
    io.flag("WrapHeight", layer.flags, 0x8);
    io.flag("TwoSided", layer.flags, layer_flag::two_sided);
    io.flag("Unfogged", layer.flags, layer_flag::unfogged);
    io.flag("NoDepthTest", layer.flags, layer_flag::no_depth_test);
    io.flag("NoDepthSet", layer.flags, layer_flag::no_depth_write);
    io.flag("Unlit", layer.flags, layer_flag::unlit);
    io.value("TVertexAnimId", layer.texture_animation, none);
    io.value("CoordId", layer.uv_set, 0);
    io.track("Alpha", layer.alpha, 1.0f);
    io.track("EmissiveGain", layer.emissive_gain, 1.0f);
    io.track("FresnelColor", layer.fresnel_colour, vec3(1));
    io.track("FresnelOpacity", layer.fresnel_opacity, 0.0f);
    io.track("FresnelTeamColor", layer.fresnel_team_colour, 0.0f);
}

// Without its layers, and without the flags that some readers refuse.
void statements(auto& io, StoredMaterial& material) {
    io.flag("ConstantColor", material.flags, 0x1);
    io.flag("SortPrimsFarZ", material.flags, 0x10);
    io.flag("FullResolution", material.flags, 0x20);
    io.value("PriorityPlane", material.priority_plane, 0);
    io.value("Shader", material.shader, std::string());
}

void motion_statements(auto& io, auto& record) {
    io.track("Translation", record.translation, vec3(0));
    io.track("Rotation", record.rotation, quat(1, 0, 0, 0));
    io.track("Scaling", record.scale, vec3(1));
}

void statements(auto& io, TextureAnimation& animation) {
    motion_statements(io, animation);
}

// Without its mesh.
void statements(auto& io, StoredGeoset& geoset) {
    io.value("MaterialID", geoset.material);
    io.value("SelectionGroup", geoset.selection_group);
    io.flag("Unselectable", geoset.selection_flags, unselectable);
    io.value("LevelOfDetail", geoset.lod, 0);
    io.value("Name", geoset.name, std::string());
}

void statements(auto& io, StoredGeosetAnimation& animation) {
    io.flag("DropShadow", animation.flags, 0x1);
    io.track("Alpha", animation.alpha, 1.0f, always);
    const bool coloured = (animation.flags & geoset_uses_colour) != 0;
    if (io.track("Color", animation.colour, vec3(1), coloured ? always | blue_first : blue_first))
        animation.flags |= geoset_uses_colour;
    io.value("GeosetId", animation.geoset);
}

// Without DontInherit and its motion.
void statements(auto& io, StoredNode& node) {
    io.value("ObjectId", node.object_id);
    io.value("Parent", node.parent, none);
    io.flag("Billboarded", node.flags, node_flag::billboard);
    io.flag("BillboardedLockX", node.flags, node_flag::billboard_x);
    io.flag("BillboardedLockY", node.flags, node_flag::billboard_y);
    io.flag("BillboardedLockZ", node.flags, node_flag::billboard_z);
    io.flag("CameraAnchored", node.flags, 0x80);
}

// The records from here on keep some of their flags on their node.

void statements(auto& io, Light& light, u32& /*node_flags*/) {
    static constexpr std::array<std::string_view, 3> types{"Omnidirectional", "Directional", "Ambient"};
    io.choice(types, light.type);
    io.track("AttenuationStart", light.attenuation_start, 0.0f, always);
    io.track("AttenuationEnd", light.attenuation_end, 0.0f, always);
    io.track("Intensity", light.intensity, 0.0f, always);
    io.track("Color", light.colour, vec3(1), always | blue_first);
    io.track("AmbIntensity", light.ambient_intensity, 0.0f, always);
    io.track("AmbColor", light.ambient_colour, vec3(1), always | blue_first);
    io.value("ShadowIntensity", light.shadow_intensity, 0.0f);
    io.flag("ShadowCasting", light.casts_shadows, 0x1);
    io.track("ShadowCastingStart", light.shadow_start, 0.0f);
    io.track("ShadowCastingEnd", light.shadow_end, 0.0f);
    io.track("QuadraticFalloff", light.quadratic_falloff, 0.0f);
    io.track("LinearFalloff", light.linear_falloff, 0.0f);
    io.track("Damping", light.damping, 0.0f);
    io.track("Visibility", light.visibility, 1.0f);
}

void statements(auto& io, Attachment& attachment, u32& /*node_flags*/) {
    io.value("AttachmentID", attachment.id);
    io.value("Path", attachment.path, std::string());
    io.track("Visibility", attachment.visibility, 1.0f);
}

void statements(auto& io, ModelEmitter& emitter, u32& node_flags) {
    io.flag("EmitterUsesMDL", node_flags, 0x8000);
    io.flag("EmitterUsesTGA", node_flags, 0x10000);
    io.track("EmissionRate", emitter.rate, 0.0f, always);
    io.track("Gravity", emitter.gravity, 0.0f, always);
    io.track("Longitude", emitter.longitude, 0.0f, always);
    io.track("Latitude", emitter.latitude, 0.0f, always);
    io.track("Visibility", emitter.visibility, 1.0f);
    const auto particle = [&](auto& inner) {
        inner.track("LifeSpan", emitter.life, 0.0f, always);
        inner.track("InitVelocity", emitter.speed, 0.0f, always);
        inner.value("Path", emitter.path);
    };
    io.block("Particle", particle);
    if (io.reading) particle(io);
}

// Without its colours.
void statements(auto& io, ParticleEmitter& emitter, u32& node_flags) {
    static constexpr std::array<std::string_view, 5> filters{"Blend", "Additive", "Modulate", "Modulate2x", "AlphaKey"};
    static constexpr std::array<std::string_view, 3> parts{"Head", "Tail", "Both"};
    io.flag("SortPrimsFarZ", node_flags, 0x10000);
    io.flag("Unshaded", node_flags, node_flag::unshaded);
    io.flag("LineEmitter", node_flags, node_flag::line_emitter);
    io.flag("Unfogged", node_flags, node_flag::unfogged);
    io.flag("ModelSpace", node_flags, node_flag::model_space);
    io.flag("XYQuad", node_flags, node_flag::xy_quad);
    io.track("Speed", emitter.speed, 0.0f, always);
    io.track("Variation", emitter.variation, 0.0f, always);
    io.track("Latitude", emitter.latitude, 0.0f, always);
    io.track("Gravity", emitter.gravity, 0.0f, always);
    io.track("Visibility", emitter.visibility, 1.0f);
    io.flag("Squirt", emitter.squirt);
    io.value("LifeSpan", emitter.life);
    io.track("EmissionRate", emitter.rate, 0.0f, always);
    io.track("Width", emitter.width, 0.0f, always);
    io.track("Length", emitter.length, 0.0f, always);
    auto filter = static_cast<u32>(std::ranges::find(particle_filters, emitter.filter) - particle_filters.begin());
    io.choice(filters, filter);
    emitter.filter = particle_filters.at(filter);
    io.value("Rows", emitter.rows);
    io.value("Columns", emitter.columns);
    io.choice(parts, emitter.parts);
    io.value("TailLength", emitter.tail_length);
    io.value("Time", emitter.middle);
    io.value("Alpha", emitter.alphas);
    io.value("ParticleScaling", emitter.sizes);
    io.value("LifeSpanUVAnim", emitter.head_cells[0]);
    io.value("DecayUVAnim", emitter.head_cells[1]);
    io.value("TailUVAnim", emitter.tail_cells[0]);
    io.value("TailDecayUVAnim", emitter.tail_cells[1]);
    io.value("TextureID", emitter.texture);
    io.value("ReplaceableId", emitter.replaceable_id, 0U);
    io.value("PriorityPlane", emitter.priority_plane, 0);
}

void statements(auto& io, Ribbon& ribbon, u32& /*node_flags*/) {
    io.track("HeightAbove", ribbon.above, 0.0f, always);
    io.track("HeightBelow", ribbon.below, 0.0f, always);
    io.track("Alpha", ribbon.alpha, 1.0f, always);
    io.track("Color", ribbon.colour, vec3(1), always | blue_first);
    io.track("TextureSlot", ribbon.cell, 0, always);
    io.track("Visibility", ribbon.visibility, 1.0f);
    io.value("EmissionRate", ribbon.rate);
    io.value("LifeSpan", ribbon.life);
    io.value("Gravity", ribbon.gravity, 0.0f);
    io.value("Rows", ribbon.rows);
    io.value("Columns", ribbon.columns);
    io.value("MaterialID", ribbon.material);
}

void statements(auto& io, PopcornEmitter& emitter, u32& node_flags) {
    io.flag("SortPrimsFarZ", node_flags, 0x10000);
    io.flag("Unshaded", node_flags, 0x8000);
    io.flag("Unfogged", node_flags, 0x20000);
    io.flag("PopcornScaling", node_flags, 0x40000);
    io.track("LifeSpan", emitter.life, 1.0f, always);
    io.track("EmissionRate", emitter.rate, 1.0f, always);
    io.track("Speed", emitter.speed, 1.0f, always);
    io.track("Color", emitter.colour, vec3(1), always);
    io.track("Alpha", emitter.alpha, 1.0f, always);
    io.track("Visibility", emitter.visibility, 1.0f);
    io.value("ReplaceableId", emitter.replaceable_id, 0U);
    io.value("Path", emitter.path);
    io.value("AnimVisibilityGuide", emitter.visibility_guide, std::string());
}

// Without its times.
void statements(auto& io, Event& event, u32& /*node_flags*/) {
    if (io.reading) io.value("GlobalSeqId", event.global_sequence);
}

// Without its points and radius.
void statements(auto& io, CollisionShape& shape, u32& /*node_flags*/) {
    static constexpr std::array<std::string_view, 4> shapes{"Box", "Plane", "Sphere", "Cylinder"};
    io.choice(shapes, shape.shape);
}

void statements(auto& io, Camera& camera) {
    io.value("Position", camera.position);
    io.track("Translation", camera.translation, vec3(0));
    io.track("Rotation", camera.roll, 0.0f);
    io.value("FieldOfView", camera.field_of_view);
    io.value("FarClip", camera.far_clip);
    io.value("NearClip", camera.near_clip);
    io.block("Target", [&](auto& inner) {
        inner.value("Position", camera.target);
        inner.track("Translation", camera.target_translation, vec3(0));
    });
}

} // namespace farsight::mdx
