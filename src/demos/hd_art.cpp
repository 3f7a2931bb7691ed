#include "demos/hd_art.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/parallel.h"
#include "stand_ins/kit/pattern.h"
#include "storage/source.h"

namespace farsight {
namespace {

using enum Paint;

struct Finish {
    std::string_view name;
    Substance substance;
    float repeat; // units that the texture spans
    float roughness;
    float metalness = 0;
    bool team_mask = false;
};

constexpr Finish masonry_finish{"Masonry", Substance::masonry, 120, 0.85f};
constexpr Finish rock_finish{"Rock", Substance::rock, 170, 0.9f};
constexpr Finish plank_finish{"Planks", Substance::planks, 100, 0.7f};
constexpr Finish bark_finish{"Bark", Substance::bark, 130, 0.95f};
constexpr Finish shingle_finish{"Shingles", Substance::shingles, 128, 0.5f};
constexpr Finish thatch_finish{"Thatch", Substance::thatch, 110, 0.95f};
constexpr Finish plaster_finish{"Plaster", Substance::plaster, 128, 0.9f};
constexpr Finish metal_finish{"Metal", Substance::metal, 64, 0.38f, 0.8f};
constexpr Finish livery_finish{"Livery", Substance::cloth, 64, 0.8f, 0, true};
constexpr std::array finishes{&masonry_finish, &rock_finish,    &plank_finish, &bark_finish,  &shingle_finish,
                              &thatch_finish,  &plaster_finish, &metal_finish, &livery_finish};

// Null for the paints that keep the palette's ramp.
const Finish* finish_of(Paint paint) {
    switch (paint) {
        case stone: return &masonry_finish;
        case rock: return &rock_finish;
        case wood:
        case pale_wood: return &plank_finish;
        case bark: return &bark_finish;
        case tile:
        case slate: return &shingle_finish;
        case thatch: return &thatch_finish;
        case plaster:
        case canvas: return &plaster_finish;
        case steel:
        case gold: return &metal_finish;
        case team: return &livery_finish;
        default: return nullptr;
    }
}

constexpr std::array crown_paints{leaf, autumn, amber};
constexpr int texture_side = 256;

std::string path_of(std::string_view name, std::string_view map) {
    return fmt::format("Island\\{}_{}.dds", name, map);
}
std::string foliage_path(Paint paint) {
    return path_of(fmt::format("Foliage{}", static_cast<int>(paint)), "Diffuse");
}

struct Maps {
    std::string diffuse;
    std::string_view finish = "Plain";
    bool glows = false;
};

mdx::Layer hd_layer(mdx::Model& model, const Maps& maps) {
    const auto repeating = [&](const std::string& path) {
        return add_texture(model, {.path = path, .repeat_u = true, .repeat_v = true});
    };
    mdx::Layer layer{.shader = mdx::Shader::hd};
    layer.textures[mdx::slot::diffuse].value = repeating(maps.diffuse);
    layer.textures[mdx::slot::normal].value = repeating(path_of(maps.finish, "Normal"));
    layer.textures[mdx::slot::orm].value = repeating(path_of(maps.finish, "ORM"));
    layer.textures[mdx::slot::emissive].value = repeating(maps.glows ? maps.diffuse : path_of("Plain", "Emissive"));
    layer.textures[mdx::slot::team_colour].value = add_texture(model, {.replaceable_id = mdx::team_colour_id});
    return layer;
}

// Lays the texture flat on each triangle with its rows level, splitting vertices where triangles disagree.
mdx::Geoset projected(const mdx::Geoset& source, float repeat) {
    mdx::Geoset result;
    result.groups = source.groups;
    result.uv_sets.resize(1);
    std::map<std::array<int, 3>, u16> known;
    for (std::size_t i = 0; i < source.indices.size(); i += 3) {
        const auto corner = [&](int n) { return source.positions[source.indices[i + n]]; };
        const vec3 normal = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        const vec3 across = std::abs(normal.z) < 0.98f ? glm::normalize(vec3(-normal.y, normal.x, 0)) : vec3(1, 0, 0);
        const vec3 down = glm::cross(across, normal);
        for (int n = 0; n < 3; ++n) {
            const u16 index = source.indices[i + n];
            const vec2 place(glm::dot(corner(n), across), glm::dot(corner(n), down));
            const auto [entry, added] = known.try_emplace({index, static_cast<int>(place.x), static_cast<int>(place.y)},
                                                          result.positions.size());
            result.indices.push_back(entry->second);
            if (!added) continue;
            result.positions.push_back(corner(n));
            result.normals.push_back(source.normals[index]);
            result.uv_sets[0].push_back(place / repeat);
            result.vertex_groups.push_back(source.vertex_groups[index]);
        }
    }
    return result;
}

// A foliage texture holds one cut-out in four tones, two by two. The card's top edge is at `centre + up`.
void add_card(mdx::Geoset& cards, const MeshBuilder::Vertex& at, vec3 right, vec3 up) {
    const int tone = std::clamp(static_cast<int>(at.shade * 4), 0, 3);
    const ivec2 cell(tone % 2, tone / 2);
    const auto first = static_cast<u16>(cards.positions.size());
    for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)}) {
        cards.positions.push_back(at.position + right * corner.x + up * corner.y);
        cards.normals.push_back(at.normal);
        cards.uv_sets[0].push_back((vec2(cell) + 0.5f + corner * vec2(0.49f, -0.49f)) / 2.0f);
        cards.vertex_groups.push_back(at.joint);
    }
    for (const int corner : {0, 1, 2, 0, 2, 3}) cards.indices.push_back(first + corner);
}

mdx::Geoset cards_over(const MeshBuilder& mesh, Paint paint, Foliage foliage) {
    mdx::Geoset cards = geoset_of(mesh, [](Paint) { return false; });
    Random random(mesh.indices().size());
    for (std::size_t i = 0; i < mesh.indices().size(); i += 3) {
        const auto corner = [&](int n) { return mesh.vertices()[mesh.indices()[i + n]]; };
        MeshBuilder::Vertex card = corner(0);
        if (card.paint != paint || card.normal.z < -0.45f) continue;
        if (foliage == Foliage::boughs) {
            // A skirt's triangles run from its hem to its apex.
            const vec3 apex = corner(2).position;
            const vec3 reach = (card.position - apex) * vec3(1.2f, 1.2f, random.between(0.8f, 1));
            const vec3 right = glm::normalize(glm::cross(reach, vec3(0, 0, 1)));
            card.position = apex + reach * 0.58f + vec3(0, 0, 3);
            card.normal = glm::normalize(glm::normalize(glm::cross(right, reach)) + vec3(0, 0, 0.5f));
            card.shade += random.between(-0.45f, 0.1f);
            add_card(cards, card, right * glm::length(reach) * 0.27f, reach * 0.46f);
        } else {
            const float size = 0.66f * glm::distance(corner(0).position, corner(1).position);
            const vec3 tilt{random.between(-0.4f, 0.4f), random.between(-0.4f, 0.4f), random.between(0.2f, 0.7f)};
            card.position =
                (corner(0).position + corner(1).position + corner(2).position) / 3.0f + card.normal * size * 0.2f;
            card.normal = glm::normalize(card.normal + tilt);
            card.shade += random.between(-0.15f, 0.2f);
            const vec3 right = glm::normalize(glm::cross(polar(random.between(0, 360), 1), card.normal));
            add_card(cards, card, right * size, glm::cross(card.normal, right) * size);
        }
    }
    return cards;
}

struct NamedTexture {
    std::string path;
    Bytes bytes;
};

NamedTexture compressed(std::string path, const Image& image, TextureFormat format) {
    return {std::move(path), write_dds(with_mips(image, format))};
}

std::vector<NamedTexture> textures_of(const Finish& finish) {
    const ReliefMap relief(finish.substance, texture_side);
    const Image diffuse = painted(texture_side, [&](vec2 uv) {
        const vec3 warmth = glm::mix(vec3(0.93f, 0.98f, 1), vec3(1, 0.97f, 0.9f), value_noise(uv, {5, 5}, 41));
        return vec4(warmth * relief.at(uv).tone, 1);
    });
    const Image orm = painted(texture_side / 2, [&](vec2 uv) {
        const Relief here = relief.at(uv);
        return vec4(0.35f + 0.75f * here.tone, finish.roughness + 0.4f * (0.85f - here.tone), finish.metalness,
                    finish.team_mask);
    });
    return {compressed(path_of(finish.name, "Diffuse"), diffuse, TextureFormat::bc1),
            compressed(path_of(finish.name, "Normal"), relief.normal_map(), TextureFormat::bc5),
            compressed(path_of(finish.name, "ORM"), orm, TextureFormat::bc3)};
}

std::vector<NamedTexture> foliage_textures() {
    const auto sheet = [](Paint paint, vec2 (*cut_out)(vec2)) {
        const Image cell = painted(texture_side / 2, [&](vec2 uv) { return vec4(cut_out(uv), 0, 0); });
        const Image image = painted(texture_side, [&](vec2 uv) {
            const ivec2 texel = uv * static_cast<float>(texture_side);
            const ivec2 quarter = texel / cell.width;
            const vec2 sample = vec2(cell.at(texel.x % cell.width, texel.y % cell.width)) / 255.0f;
            const int step = quarter.y * 2 + quarter.x;
            const float tone = (paint == pine ? 0.16f : 0.28f) + 0.22f * step;
            const float warmth = (paint == pine ? -0.8f : -0.2f) + 0.25f * step;
            return vec4(colour_of(paint, tone + (sample.x - 0.75f), warmth), sample.y);
        });
        return compressed(foliage_path(paint), image, TextureFormat::bc3);
    };
    std::vector<NamedTexture> textures{sheet(pine, fir_bough)};
    for (const Paint paint : crown_paints) textures.push_back(sheet(paint, leaf_spray));
    return textures;
}

std::vector<NamedTexture> plain_textures() {
    return {compressed(path_of("Plain", "Normal"), Image::filled(64, 64, {128, 128, 255, 255}), TextureFormat::bc5),
            compressed(path_of("Plain", "ORM"), Image::filled(64, 64, {255, 220, 0, 0}), TextureFormat::bc3),
            compressed(path_of("Plain", "Emissive"), Image::filled(64, 64, {0, 0, 0, 255}), TextureFormat::bc1)};
}

} // namespace

mdx::Model hd_model(const MeshBuilder& mesh, std::string_view name, Foliage foliage, bool sd_lights) {
    mdx::Model model = rigged_model(mesh, name);
    const auto add = [&](mdx::Geoset geoset, const Maps& maps, vec3 colour = vec3(1)) {
        if (geoset.indices.empty()) return false;
        make_hd(geoset);
        add_geoset(model, std::move(geoset), {hd_layer(model, maps)}, colour);
        return true;
    };
    const std::string palette(palette_path);
    for (int index = 0; index <= static_cast<int>(team); ++index) {
        const auto paint = static_cast<Paint>(index);
        if (const Finish* finish = finish_of(paint)) {
            add(projected(geoset_of(mesh, [&](Paint other) { return other == paint; }), finish->repeat),
                {path_of(finish->name, "Diffuse"), finish->name}, glm::min(colour_of(paint, 0.72f) * 1.15f, 1.0f));
        } else if (foliage != Foliage::plain && add(cards_over(mesh, paint, foliage), {foliage_path(paint)})) {
            model.materials.back().layers[0].filter = mdx::FilterMode::alpha_test;
            model.materials.back().layers[0].flags = mdx::layer_flag::two_sided;
        }
    }
    // Under cards, the solid leaves are the shade inside the tree.
    add(geoset_of(mesh, [](Paint paint) { return !finish_of(paint) && !is_unlit(paint); }), {palette},
        vec3(foliage == Foliage::plain ? 1 : 0.72f));
    if (sd_lights) {
        add_geoset(
            model, geoset_of(mesh, is_unlit),
            {sd_layer(add_texture(model, {.path = palette}), mdx::FilterMode::opaque, mdx::layer_flag::unshaded)});
    } else {
        add(geoset_of(mesh, is_unlit), {.diffuse = palette, .glows = true});
    }
    return model;
}

void add_hd_textures(MemorySource& files) {
    std::vector<std::vector<NamedTexture>> sets(finishes.size() + 1);
    parallel_for(sets.size(),
                 [&](std::size_t i) { sets[i] = i == 0 ? foliage_textures() : textures_of(*finishes[i - 1]); });
    sets.push_back(plain_textures());
    for (std::vector<NamedTexture>& set : sets) {
        for (NamedTexture& texture : set) files.add("_hd.w3mod\\" + texture.path, std::move(texture.bytes));
    }
}

} // namespace farsight
