#include "scene/blended.h"

#include <algorithm>

#include "core/text.h"
#include "scene/pose.h"

namespace farsight {
namespace {

vec3 unit_or(vec3 vector, vec3 fallback) {
    const float length = glm::length(vector);
    return length > 1e-12f ? vector / length : fallback;
}

bool is_shaded(u32 layer_flags) {
    return (layer_flags & (mdx::layer_flag::unshaded | mdx::layer_flag::unlit)) == 0;
}

} // namespace

std::optional<i32> PictureShelf::add(const std::string& name, ArtReader& reader) {
    const auto [entry, is_new] = layers_.try_emplace(fold_name(name));
    if (!is_new || stack_.layers.size() == most_pictures) return entry->second;
    if (const auto image = reader.image(name, ArtReader::Need::expected)) {
        entry->second = static_cast<i32>(stack_.layers.size());
        stack_.add(*image);
    }
    return entry->second;
}

void add_quad(const EffectQuad& quad, BlendedVertex style, const View& view, std::vector<BlendedVertex>& triangles) {
    std::array<vec3, 4> corners = quad.corners;
    if (quad.kind != QuadKind::fixed) {
        const bool head = quad.kind == QuadKind::head;
        const vec3 top = head ? corners[0] + view.up * quad.half_size : corners[0];
        const vec3 bottom = head ? corners[0] - view.up * quad.half_size : corners[1];
        const vec3 side =
            (head ? view.right : unit_or(glm::cross(bottom - top, view.forward), view.right)) * quad.half_size;
        corners = {top - side, bottom - side, top + side, bottom + side};
    }
    style.colour = quad.colour;
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
        style.position = corners[corner];
        style.uv = {corner < 2 ? quad.uv.x : quad.uv.z, corner % 2 == 0 ? quad.uv.y : quad.uv.w};
        triangles.push_back(style);
    }
}

BlendedModel::BlendedModel(std::shared_ptr<const mdx::Model> model, PictureShelf& shelf, ArtReader& reader)
    : model_(std::move(model)), skeleton_(std::make_shared<Skeleton>(*model_)), pictures_(model_->textures.size()) {
    // Normal and ORM maps would only fill the shelf.
    std::vector<bool> drawn(pictures_.size());
    const auto use = [&](int texture) {
        if (texture != mdx::none) drawn[texture] = true;
    };
    for (const mdx::Material& material : model_->materials) {
        for (const mdx::Layer& layer : material.layers) {
            use(layer.textures[mdx::slot::diffuse].value);
            std::ranges::for_each(layer.textures[mdx::slot::diffuse].keys, use);
        }
    }
    for (const mdx::ParticleEmitter& emitter : model_->particle_emitters) use(emitter.texture);
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
        const std::string& path = model_->textures[i].path;
        pictures_[i] = !drawn[i] || path.empty() ? BlendedVertex::plain
                                                 : shelf.add(path, reader).value_or(BlendedVertex::soft_disc);
    }

    std::size_t count = 0;
    for (int i = 0; i < std::ssize(model_->geosets); ++i) {
        const mdx::Geoset& geoset = model_->geosets[i];
        if (!geoset.drawn()) continue;
        count += geoset.indices.size() / 3 * model_->materials[geoset.material].layers.size();
        if (count <= most_triangles) geosets_.push_back(i);
    }
    std::ranges::stable_sort(geosets_, {}, [&](int geoset) {
        const mdx::Material& material = model_->materials[model_->geosets[geoset].material];
        return std::pair(material.transparent(), material.priority_plane);
    });
}

BlendedVertex BlendedModel::style_of(int texture, mdx::FilterMode filter, u32 layer_flags) const {
    BlendedVertex style{.flags = static_cast<u32>(filter)};
    if ((layer_flags & mdx::layer_flag::unfogged) != 0) style.flags |= BlendedVertex::unfogged;
    if (texture == mdx::none) return style;
    style.picture = pictures_[texture];
    if (model_->textures[texture].repeat_u) style.flags |= BlendedVertex::repeat_u;
    if (model_->textures[texture].repeat_v) style.flags |= BlendedVertex::repeat_v;
    return style;
}

std::vector<BlendedVertex> BlendedModel::triangles(const AnimationTime& time, const mat3& turn, const View& view,
                                                   const Daylight* light) const {
    const mdx::Model& model = *model_;
    const Daylight own = model.lights.empty() ? Daylight{.ambient = vec3(1)} : daylight_of(model, *skeleton_, time);
    const Daylight& day = light != nullptr ? *light : own;
    const Viewer viewer = viewer_for(view, mat4(turn));
    std::vector<mat4> matrices(skeleton_->size());
    skeleton_->pose(time, &viewer, matrices);

    std::vector<BlendedVertex> triangles;
    std::vector<vec3> positions;
    for (const int index : geosets_) {
        const mdx::Geoset& geoset = model.geosets[index];
        const vec4 tint = sample_geoset(model, index, time);
        if (tint.a <= 0) continue;
        positions.resize(geoset.positions.size());
        for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = turn * skinned_position(geoset, i, matrices);
        for (const mdx::Layer& layer : model.materials[geoset.material].layers) {
            const LayerSample sample = sample_layer(model, layer, time);
            if (sample.alpha <= 0) continue;
            const std::vector<vec2>& uvs = geoset.uv_sets[layer.uv_set < std::ssize(geoset.uv_sets) ? layer.uv_set : 0];
            BlendedVertex vertex = style_of(sample.textures[mdx::slot::diffuse], layer.filter, layer.flags);
            for (const u16 corner : geoset.indices) {
                const vec3 lit =
                    is_shaded(layer.flags) ? day.on(unit_or(turn * geoset.normals[corner], {0, 0, 1})) : vec3(1);
                const vec3 uv(uvs[corner], 1);
                vertex.position = positions[corner];
                vertex.colour = glm::packUnorm4x8(tint * vec4(lit, sample.alpha));
                vertex.uv = {glm::dot(sample.u_row, uv), glm::dot(sample.v_row, uv)};
                triangles.push_back(vertex);
            }
        }
    }

    std::vector<EffectQuad> quads;
    std::vector<EffectBatch> batches;
    build_effects(model, *skeleton_, time, 0, quads, batches);
    for (const EffectBatch& batch : batches) {
        const vec4 lit(is_shaded(batch.flags) ? day.on({0, 0, 1}) : vec3(1), 1);
        for (EffectQuad quad : std::span(quads).subspan(batch.first, batch.count)) {
            for (vec3& corner : quad.corners) corner = turn * corner;
            quad.colour = glm::packUnorm4x8(glm::unpackUnorm4x8(quad.colour) * lit);
            add_quad(quad, style_of(batch.texture, batch.filter, batch.flags), view, triangles);
        }
    }
    return triangles;
}

} // namespace farsight
