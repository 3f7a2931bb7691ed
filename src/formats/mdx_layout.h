#pragma once

#include <algorithm>
#include <concepts>
#include <type_traits>

#include "core/error.h"
#include "formats/mdx.h"

// The MDX records whose layout is the same walk for reading and writing. An `Io` offers io(values...) for plain
// fields, io.text(string, size) and io.version.
namespace farsight::mdx {

inline constexpr std::size_t name_size = 80;
inline constexpr std::size_t path_size = 260;
inline constexpr u32 material_two_sided = 0x2;
inline constexpr u32 geoset_uses_colour = 0x2;
inline constexpr u32 triangle_list = 4;
inline constexpr u32 node_kind_bits = 0x7F00;
inline constexpr u32 sphere_shape = 2;
inline constexpr std::size_t groups_in_a_byte = 256;
// Far beyond any real coordinate, and small enough that products of a few stay finite.
inline constexpr float largest_float = 1e9f;
inline constexpr std::string_view tamed_numbers =
    "numbers past a billion, which stop there, or not finite, which become 0";

// Unlike other damage, this is never worked around.
struct PastLimit : InputError {
    using InputError::InputError;
};

// Particle emitters number their filter modes in their own way.
inline constexpr std::array particle_filters{FilterMode::blend, FilterMode::additive, FilterMode::modulate,
                                             FilterMode::modulate_2x, FilterMode::alpha_test};

// Matches T and what extends it, const or not.
template <class Given, class T>
concept Is = std::derived_from<Given, T>;

// Stores `value` when reading; when writing, the record is const and nothing happens.
template <class T, class Value>
void assign(T& field, const Value& value) {
    if constexpr (!std::is_const_v<T>) field = static_cast<T>(value);
}

// Keys of these tracks are stored blue first, although their static values are not.
constexpr bool stored_as_bgr(FourCC tag) {
    return tag == "KGAC" || tag == "KRCO" || tag == "KLAC" || tag == "KLBC";
}

inline bool has_tangents(Interpolation interpolation) {
    return interpolation >= Interpolation::hermite;
}

// Phrases for what was mended, each kept once.
struct Faults {
    std::vector<std::string> phrases;

    void add(std::string_view phrase) {
        if (std::ranges::find(phrases, phrase) == phrases.end()) phrases.emplace_back(phrase);
    }
};

void fields(auto& io, Is<Sequence> auto& sequence) {
    u32 flags = sequence.loops ? 0 : 1;
    u32 sync_point = 0;
    io.text(sequence.name, name_size);
    io(sequence.start, sequence.end, sequence.move_speed, flags, sequence.rarity, sync_point, sequence.extent);
    assign(sequence.loops, (flags & 1) == 0);
}

void fields(auto& io, Is<Texture> auto& texture) {
    u32 flags = (texture.repeat_u ? 1 : 0) | (texture.repeat_v ? 2 : 0);
    io(texture.replaceable_id);
    io.text(texture.path, path_size);
    io(flags);
    assign(texture.repeat_u, flags & 1);
    assign(texture.repeat_v, flags & 2);
}

void fields(auto& io, Is<FaceEffect> auto& effect) {
    io.text(effect.target, name_size);
    io.text(effect.path, path_size);
}

void fields(auto& io, Is<Attachment> auto& attachment) {
    io.text(attachment.path, path_size);
    io(attachment.id);
}

void fields(auto& io, Is<Light> auto& light) {
    io(light.type);
    assign(light.type, light.type & 0xFF); // real files have stray bits above
    if (io.version >= 1300) io(light.casts_shadows);
    io(light.attenuation_start.value, light.attenuation_end.value, light.colour.value, light.intensity.value,
       light.ambient_colour.value, light.ambient_intensity.value);
    if (io.version >= 1200) io(light.shadow_intensity);
    if (io.version >= 1300) io(light.shadow_start.value, light.shadow_end.value);
    if (io.version >= 1600) io(light.quadratic_falloff.value, light.linear_falloff.value, light.damping.value);
}

void fields(auto& io, Is<ModelEmitter> auto& emitter) {
    io(emitter.rate.value, emitter.gravity.value, emitter.longitude.value, emitter.latitude.value);
    io.text(emitter.path, path_size);
    io(emitter.life.value, emitter.speed.value);
}

void fields(auto& io, Is<ParticleEmitter> auto& emitter) {
    auto filter = static_cast<u32>(std::ranges::find(particle_filters, emitter.filter) - particle_filters.begin());
    u32 squirt = emitter.squirt ? 1 : 0;
    io(emitter.speed.value, emitter.variation.value, emitter.latitude.value, emitter.gravity.value, emitter.life,
       emitter.rate.value, emitter.length.value, emitter.width.value, filter, emitter.rows, emitter.columns,
       emitter.parts, emitter.tail_length, emitter.middle, emitter.colours, emitter.alphas, emitter.sizes,
       emitter.head_cells, emitter.tail_cells, emitter.texture, squirt, emitter.priority_plane, emitter.replaceable_id);
    assign(emitter.filter, filter < particle_filters.size() ? particle_filters[filter] : FilterMode::additive);
    assign(emitter.squirt, squirt);
}

void fields(auto& io, Is<Ribbon> auto& ribbon) {
    io(ribbon.above.value, ribbon.below.value, ribbon.alpha.value, ribbon.colour.value, ribbon.life, ribbon.cell.value,
       ribbon.rate, ribbon.rows, ribbon.columns, ribbon.material, ribbon.gravity);
}

void fields(auto& io, Is<PopcornEmitter> auto& emitter) {
    io(emitter.life.value, emitter.rate.value, emitter.speed.value, emitter.colour.value, emitter.alpha.value,
       emitter.replaceable_id);
    io.text(emitter.path, path_size);
    io.text(emitter.visibility_guide, path_size);
}

void fields(auto& io, Is<CollisionShape> auto& shape) {
    io(shape.shape, shape.points[0]);
    if (shape.shape != sphere_shape) io(shape.points[1]);
    if (shape.shape >= sphere_shape) io(shape.radius);
}

// Each of these calls visit(tag, track) on the tracks that end a record.

void tracks(Is<Node> auto& node, auto&& visit) {
    visit("KGTR", node.translation);
    visit("KGRT", node.rotation);
    visit("KGSC", node.scale);
}

// Flip-book tracks are not listed: their place depends on the version.
void tracks(Is<Layer> auto& layer, auto&& visit) {
    visit("KMTA", layer.alpha);
    visit("KMTE", layer.emissive_gain);
    visit("KFC3", layer.fresnel_colour);
    visit("KFCA", layer.fresnel_opacity);
    visit("KFTC", layer.fresnel_team_colour);
}

void tracks(Is<TextureAnimation> auto& animation, auto&& visit) {
    visit("KTAT", animation.translation);
    visit("KTAR", animation.rotation);
    visit("KTAS", animation.scale);
}

void tracks(Is<GeosetAnimation> auto& animation, auto&& visit) {
    visit("KGAO", animation.alpha);
    visit("KGAC", animation.colour);
}

void tracks(Is<Attachment> auto& attachment, auto&& visit) {
    visit("KATV", attachment.visibility);
}

void tracks(Is<Light> auto& light, auto&& visit) {
    visit("KLAS", light.attenuation_start);
    visit("KLAE", light.attenuation_end);
    visit("KLAC", light.colour);
    visit("KLAI", light.intensity);
    visit("KLBC", light.ambient_colour);
    visit("KLBI", light.ambient_intensity);
    visit("KLAV", light.visibility);
    visit("KLSS", light.shadow_start);
    visit("KLSE", light.shadow_end);
    visit("KLQF", light.quadratic_falloff);
    visit("KLLF", light.linear_falloff);
    visit("KLDA", light.damping);
}

void tracks(Is<ModelEmitter> auto& emitter, auto&& visit) {
    visit("KPEE", emitter.rate);
    visit("KPEG", emitter.gravity);
    visit("KPLN", emitter.longitude);
    visit("KPLT", emitter.latitude);
    visit("KPEL", emitter.life);
    visit("KPES", emitter.speed);
    visit("KPEV", emitter.visibility);
}

void tracks(Is<ParticleEmitter> auto& emitter, auto&& visit) {
    visit("KP2S", emitter.speed);
    visit("KP2R", emitter.variation);
    visit("KP2L", emitter.latitude);
    visit("KP2G", emitter.gravity);
    visit("KP2E", emitter.rate);
    visit("KP2N", emitter.length);
    visit("KP2W", emitter.width);
    visit("KP2V", emitter.visibility);
}

void tracks(Is<Ribbon> auto& ribbon, auto&& visit) {
    visit("KRHA", ribbon.above);
    visit("KRHB", ribbon.below);
    visit("KRAL", ribbon.alpha);
    visit("KRCO", ribbon.colour);
    visit("KRTX", ribbon.cell);
    visit("KRVS", ribbon.visibility);
}

void tracks(Is<PopcornEmitter> auto& emitter, auto&& visit) {
    visit("KPPL", emitter.life);
    visit("KPPE", emitter.rate);
    visit("KPPS", emitter.speed);
    visit("KPPC", emitter.colour);
    visit("KPPA", emitter.alpha);
    visit("KPPV", emitter.visibility);
}

void tracks(Is<Camera> auto& camera, auto&& visit) {
    visit("KCTR", camera.translation);
    visit("KTTR", camera.target_translation);
    visit("KCRL", camera.roll);
}

// Calls visit(tag, kind, records) on each list of sized records that start with a node.
void node_lists(Is<Model> auto& model, auto&& visit) {
    visit("LITE", NodeKind::light, model.lights);
    visit("ATCH", NodeKind::attachment, model.attachments);
    visit("PREM", NodeKind::model_emitter, model.model_emitters);
    visit("PRE2", NodeKind::particle_emitter, model.particle_emitters);
    visit("RIBB", NodeKind::ribbon, model.ribbons);
    visit("CORN", NodeKind::popcorn, model.popcorn_emitters);
}

// Calls visit(record) on every record that has a node.
void node_records(Is<Model> auto& model, auto&& visit) {
    node_lists(model, [&](FourCC, NodeKind, auto& records) { std::ranges::for_each(records, visit); });
    std::ranges::for_each(model.events, visit);
    std::ranges::for_each(model.collision_shapes, visit);
}

} // namespace farsight::mdx
