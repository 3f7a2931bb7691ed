#include "stand_ins/kit/model_parts.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "stand_ins/kit/pattern.h"

namespace farsight {
namespace {

constexpr std::string_view glow_path = "Farsight\\Glow.tga";
constexpr std::string_view puff_path = "Farsight\\Puff.tga";
constexpr std::string_view bubble_path = "Farsight\\Bubble.tga";
constexpr std::string_view trail_path = "Farsight\\Trail.tga";
constexpr std::array texture_paths{palette_path, glow_path, puff_path, bubble_path, trail_path};

mdx::Node bone_of(const Joint& joint, int index) {
    mdx::Node node{
        .name = "Joint" + std::to_string(index), .parent = index == 0 ? mdx::none : joint.parent, .pivot = joint.pivot};
    const int steps = 8 * joint.cycles;
    for (int step = 0; step <= steps; ++step) {
        const int time = stand_length * step / steps;
        const float angle = 2 * pi * (step / 8.0f + joint.phase);
        const float wave = joint.amount * std::sin(angle);
        switch (joint.motion) {
            case Joint::Motion::spin: node.rotation.add(time, glm::angleAxis(angle, joint.axis)); break;
            case Joint::Motion::swing: node.rotation.add(time, glm::angleAxis(glm::radians(wave), joint.axis)); break;
            case Joint::Motion::slide: node.translation.add(time, joint.axis * wave); break;
            case Joint::Motion::pulse: node.scale.add(time, vec3(1 + wave)); break;
            case Joint::Motion::none: break;
        }
    }
    return node;
}

// Speeds and sizes are in multiples of the emission's size.
struct ParticleStyle {
    std::string_view texture;
    bool additive;
    float rate, life, speed, latitude, gravity, spread;
    vec3 sizes;
    std::array<u8, 3> alphas;
};

ParticleStyle style_of(Emission::Kind kind) {
    using enum Emission::Kind;
    switch (kind) {
        case fire: return {puff_path, true, 18, 0.9f, 2.8f, 10, -1.6f, 0.7f, {0.7f, 0.75f, 0.15f}, {70, 170, 0}};
        case smoke: return {puff_path, false, 3, 3.5f, 1.5f, 12, 0, 0.4f, {0.4f, 1.1f, 2}, {0, 100, 0}};
        case sparkles: return {glow_path, true, 6, 2, 0.6f, 40, 0, 1.4f, {0.1f, 0.22f, 0.06f}, {0, 255, 0}};
        case bubbles: return {bubble_path, false, 3, 2, 1, 15, 0, 1.2f, {0.06f, 0.12f, 0.15f}, {60, 170, 0}};
        case mist: return {puff_path, false, 1.5f, 4, 0.08f, 70, 0, 1.2f, {0.5f, 0.8f, 1}, {0, 60, 0}};
        case spray: return {puff_path, false, 14, 1, 2.6f, 22, 5, 0.5f, {0.15f, 0.35f, 0.6f}, {130, 80, 0}};
        default: return {glow_path, true, 2, 1.5f, 0, 0, 0, 0, {0.9f, 1, 0.9f}, {0, 70, 0}};
    }
}

void add_particles(mdx::Model& model, const Emission& emission, int node) {
    const ParticleStyle style = style_of(emission.kind);
    const vec3 sizes = style.sizes * emission.size;
    const vec3 tone = colour_of(emission.paint);
    const bool burning = emission.kind == Emission::Kind::fire && emission.paint == Paint::flame;
    model.particle_emitters.push_back({
        .node = node,
        .speed = {style.speed * emission.size},
        .variation = {0.25f},
        .latitude = {style.latitude},
        .gravity = {style.gravity * emission.size},
        .rate = {style.rate},
        .length = {style.spread * emission.size},
        .width = {style.spread * emission.size},
        .life = style.life,
        .filter = style.additive ? mdx::FilterMode::additive : mdx::FilterMode::blend,
        .middle = 0.35f,
        .colours = burning ? std::array{vec3(1, 0.55f, 0.15f), vec3(1, 0.3f, 0.05f), vec3(0.7f, 0.1f, 0)}
                           : std::array{tone, tone, tone},
        .alphas = style.alphas,
        .sizes = {sizes.x, sizes.y, sizes.z},
        .texture = add_texture(model, {.path = std::string(style.texture)}),
    });
}

void add_ribbon(mdx::Model& model, const Emission& emission, int node) {
    const int texture = add_texture(model, {.path = std::string(trail_path)});
    const u32 flags = mdx::layer_flag::unshaded | mdx::layer_flag::two_sided;
    // Stands the strip upright: a ribbon spreads along its node's Y.
    model.nodes[node].rotation.add(0, glm::angleAxis(pi / 2, vec3(1, 0, 0)));
    model.ribbons.push_back({.node = node,
                             .above = {emission.size},
                             .below = {emission.size},
                             .colour = {colour_of(emission.paint, 0.4f)},
                             .life = 2,
                             .rate = 20,
                             .material = add_material(model, {sd_layer(texture, mdx::FilterMode::blend, flags)})});
}

// As strong as the game's torches, for a halo of their size.
void add_lamp(mdx::Model& model, const Emission& emission) {
    const vec3 colour = emission.paint == Paint::flame  ? vec3(1, 0.5f, 0.14f)
                        : emission.paint == Paint::lamp ? vec3(1, 0.62f, 0.22f)
                                                        : colour_of(emission.paint);
    const float intensity = std::clamp(emission.size / 5, 6.0f, 15.0f);
    model.lights.push_back({.node = static_cast<int>(model.nodes.size()),
                            .intensity = {intensity},
                            .ambient_intensity = {intensity / 4},
                            .colour = {colour},
                            .ambient_colour = {colour}});
    model.nodes.push_back(
        {.name = "Lamp", .kind = mdx::NodeKind::light, .parent = emission.joint, .pivot = emission.position});
}

} // namespace

int add_texture(mdx::Model& model, const mdx::Texture& texture) {
    const auto found = std::ranges::find_if(model.textures, [&](const mdx::Texture& other) {
        return other.path == texture.path && other.replaceable_id == texture.replaceable_id &&
               other.repeat_u == texture.repeat_u && other.repeat_v == texture.repeat_v;
    });
    const auto index = static_cast<int>(found - model.textures.begin());
    if (found == model.textures.end()) model.textures.push_back(texture);
    return index;
}

int add_material(mdx::Model& model, std::vector<mdx::Layer> layers) {
    model.materials.push_back({.layers = std::move(layers)});
    return static_cast<int>(model.materials.size()) - 1;
}

mdx::Layer sd_layer(int texture, mdx::FilterMode filter, u32 flags) {
    mdx::Layer layer{.filter = filter, .flags = flags};
    layer.textures[mdx::slot::diffuse].value = texture;
    return layer;
}

mdx::Geoset geoset_of(const MeshBuilder& mesh, const std::function<bool(Paint)>& wanted) {
    mdx::Geoset geoset;
    geoset.uv_sets.resize(1);
    for (int joint = 0; joint < std::ssize(mesh.joints()); ++joint) geoset.groups.push_back({joint});
    std::vector<int> renumbered(mesh.vertices().size(), mdx::none);
    for (const u32 index : mesh.indices()) {
        const MeshBuilder::Vertex& vertex = mesh.vertices()[index];
        if (!wanted(vertex.paint)) continue;
        if (renumbered[index] == mdx::none) {
            renumbered[index] = static_cast<int>(geoset.positions.size());
            geoset.positions.push_back(vertex.position);
            geoset.normals.push_back(vertex.normal);
            geoset.uv_sets[0].push_back(palette_uv(vertex.paint, vertex.shade, vertex.warmth));
            geoset.vertex_groups.push_back(vertex.joint);
        }
        geoset.indices.push_back(static_cast<u16>(renumbered[index]));
    }
    return geoset;
}

void add_geoset(mdx::Model& model, mdx::Geoset geoset, std::vector<mdx::Layer> layers, vec3 colour) {
    if (geoset.indices.empty()) return;
    geoset.material = add_material(model, std::move(layers));
    if (colour != vec3(1)) {
        geoset.animation = static_cast<int>(model.geoset_animations.size());
        model.geoset_animations.push_back({.colour = {colour}});
    }
    model.geosets.push_back(std::move(geoset));
}

void make_hd(mdx::Geoset& geoset) {
    const std::vector<vec2>& uvs = geoset.uv_sets[0];
    geoset.tangents.assign(geoset.positions.size(), vec4(1, 0, 0, 1));
    for (std::size_t i = 0; i < geoset.indices.size(); i += 3) {
        const std::span<const u16> corners(&geoset.indices[i], 3);
        const vec3 b = geoset.positions[corners[1]] - geoset.positions[corners[0]];
        const vec3 c = geoset.positions[corners[2]] - geoset.positions[corners[0]];
        const vec2 uv_b = uvs[corners[1]] - uvs[corners[0]];
        const vec2 uv_c = uvs[corners[2]] - uvs[corners[0]];
        const float sign = uv_b.x * uv_c.y < uv_c.x * uv_b.y ? -1.0f : 1.0f;
        const vec3 along_u = (b * uv_c.y - c * uv_b.y) * sign;
        const vec3 along_v = (c * uv_b.x - b * uv_c.x) * sign;
        for (const u16 corner : corners) {
            const vec3 normal = geoset.normals[corner];
            const vec3 tangent = along_u - normal * glm::dot(normal, along_u);
            if (glm::length(tangent) < 1e-6f) continue;
            geoset.tangents[corner] = {glm::normalize(tangent),
                                       glm::dot(glm::cross(normal, tangent), along_v) < 0 ? -1 : 1};
        }
    }
    for (const u16 group : geoset.vertex_groups) {
        geoset.skin.push_back({.nodes = {static_cast<u16>(geoset.groups[group].front())}, .weights = {255}});
    }
    geoset.vertex_groups.clear();
    geoset.groups.clear();
}

mdx::Model rigged_model(const MeshBuilder& mesh, std::string_view name) {
    mdx::Model model;
    model.name = name;
    for (const Joint& joint : mesh.joints())
        model.nodes.push_back(bone_of(joint, static_cast<int>(model.nodes.size())));
    for (const Emission& emission : mesh.emissions()) {
        const auto node = static_cast<int>(model.nodes.size());
        const bool ribbon = emission.kind == Emission::Kind::ribbon;
        model.nodes.push_back({.name = "Emitter" + std::to_string(node),
                               .kind = ribbon ? mdx::NodeKind::ribbon : mdx::NodeKind::particle_emitter,
                               .parent = emission.joint,
                               .pivot = emission.position,
                               .flags = ribbon ? 0 : u32{mdx::node_flag::unshaded}});
        (ribbon ? add_ribbon : add_particles)(model, emission, node);
        if (emission.kind == Emission::Kind::halo) add_lamp(model, emission);
    }
    for (int i = 0; i < std::ssize(model.nodes); ++i) model.nodes[i].object_id = i;

    Box bounds;
    for (const MeshBuilder::Vertex& vertex : mesh.vertices()) bounds.add(vertex.position);
    for (const Emission& emission : mesh.emissions())
        bounds.add({emission.position - emission.size, emission.position + emission.size});
    if (!bounds.empty()) model.extent = {bounds.radius(), bounds.min, bounds.max};
    model.sequences.push_back({.name = "Stand", .end = stand_length, .extent = model.extent});
    return model;
}

mdx::Model palette_model(const MeshBuilder& mesh, std::string_view name) {
    mdx::Model model = rigged_model(mesh, name);
    const int palette = add_texture(model, {.path = std::string(palette_path)});
    add_geoset(model, geoset_of(mesh, [](Paint paint) { return paint < Paint::flame; }), {sd_layer(palette)});
    add_geoset(model, geoset_of(mesh, is_unlit),
               {sd_layer(palette, mdx::FilterMode::opaque, mdx::layer_flag::unshaded)});
    mdx::Geoset owned = geoset_of(mesh, [](Paint paint) { return paint == Paint::team; });
    if (!owned.indices.empty()) {
        const int team = add_texture(model, {.replaceable_id = mdx::team_colour_id});
        add_geoset(model, std::move(owned), {sd_layer(team)}, vec3(0.9f));
    }
    return model;
}

std::span<const std::string_view> kit_texture_paths() {
    return texture_paths;
}

std::optional<Image> kit_texture(std::string_view path) {
    const auto is = [folded = fold_name(path)](std::string_view known) { return folded == fold_name(known); };
    if (is(palette_path)) return palette_image();
    if (is(glow_path)) return painted(64, [](vec2 uv) { return vec4(1, 1, 1, std::pow(soft_disc(uv), 1.6f)); });
    if (is(trail_path))
        return painted(64, [](vec2 uv) { return vec4(1, 1, 1, 1.5f * (1 - uv.x) * soft_disc({0.5f, uv.y})); });
    if (is(puff_path)) {
        return painted(64, [](vec2 uv) {
            const float billow = tiling_clouds(uv, {4, 4}, 21);
            return vec4(vec3(0.75f + 0.35f * billow), soft_disc(uv) * (0.4f + 1.3f * billow));
        });
    }
    if (is(bubble_path)) {
        return painted(64, [](vec2 uv) {
            const float radius = glm::length(uv - 0.5f);
            return vec4(1, 1, 1,
                        glm::smoothstep(0.48f, 0.42f, radius) * (0.2f + glm::smoothstep(0.25f, 0.42f, radius)));
        });
    }
    return std::nullopt;
}

} // namespace farsight
