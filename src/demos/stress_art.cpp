#include "demos/stress_art.h"

#include <algorithm>

#include "core/parallel.h"
#include "stand_ins/kit/model_parts.h"
#include "stand_ins/kit/pattern.h"
#include "storage/source.h"

namespace farsight {
namespace {

using mdx::FilterMode;

// Colour textures come first, then normal maps, then ORM maps. A colour texture's family follows from its number as
// a model's does.
constexpr int colour_textures = 1000;
constexpr int maps_of_a_kind = 50;
constexpr int texture_count = colour_textures + 2 * maps_of_a_kind;
static_assert(colour_textures % stress_orb_stride == 0);

enum class Family { orb, tree, rock, tower };

Family family_of(int number) {
    const int place = number % stress_orb_stride;
    return place == 0 ? Family::orb : place <= 4 ? Family::tree : place <= 6 ? Family::rock : Family::tower;
}

enum class Container { bc1, bc2, bc3, bc5, plain_dds, tga, png };

Container container_of(int number) {
    using enum Container;
    if (number >= colour_textures) return number < colour_textures + maps_of_a_kind ? bc5 : bc3;
    constexpr std::array mix{bc1, bc3, tga, bc1, bc3, bc2, bc1, png, bc3, plain_dds, tga};
    const Container container = mix[number % mix.size()];
    return container == bc1 && family_of(number) == Family::orb ? bc3 : container;
}

std::string texture_path(int number) {
    const Container container = container_of(number);
    return fmt::format("Stress\\Texture{}.{}", number,
                       container == Container::tga   ? "tga"
                       : container == Container::png ? "png"
                                                     : "dds");
}

using Reliefs = std::array<ReliefMap, 4>; // by family

vec3 colour_for(Family family, Random& random) {
    using enum Paint;
    constexpr std::array<std::array<Paint, 5>, 4> paints{{{red, yellow, blue, fel, arcane},
                                                          {leaf, pine, olive, jungle, autumn},
                                                          {rock, moss_rock, sandstone, rock, red_rock},
                                                          {stone, marble, plaster, tile, slate}}};
    const vec3 jitter{random.between(0.9f, 1.1f), random.between(0.9f, 1.1f), random.between(0.9f, 1.1f)};
    return colour_of(paints[static_cast<int>(family)][random.below(5)], 0.85f) * jitter;
}

Image texture_image(int number, const Reliefs& reliefs) {
    Random random(number);
    const Family family = family_of(number);
    const ReliefMap& relief = reliefs[static_cast<int>(family)];
    if (container_of(number) == Container::bc5) {
        Image normals = relief.normal_map();
        std::ranges::rotate(normals.pixels, normals.pixels.begin() + number % maps_of_a_kind * normals.width);
        return normals;
    }
    constexpr std::array<ivec2, 12> sizes{{{32, 32},
                                           {64, 64},
                                           {64, 64},
                                           {64, 64},
                                           {128, 128},
                                           {128, 128},
                                           {64, 128},
                                           {128, 64},
                                           {16, 16},
                                           {96, 48},
                                           {100, 100},
                                           {32, 64}}};
    const ivec2 size = number % 41 == 0 ? ivec2(number % 5 == 0 ? 512 : 256) : sizes[random.below(sizes.size())];
    const vec3 colour = colour_for(family, random);
    const vec2 shift{random.unit(), random.unit()};
    const vec4 orm{1, random.between(0.3f, 1), random.chance(0.2f), random.chance(0.3f)};
    Image image = Image::filled(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Relief here = relief.at(vec2(x, y) / vec2(size) + shift);
            const float alpha = family == Family::orb ? 0.4f + here.height : here.tone > 0.62f;
            image.at(x, y) =
                to_pixel(number < colour_textures ? vec4(colour * here.tone, alpha) : orm * vec4(here.tone, 1, 1, 1));
        }
    }
    return image;
}

Bytes texture_file(int number, const Reliefs& reliefs) {
    Image image = texture_image(number, reliefs);
    switch (container_of(number)) {
        case Container::bc1:
            for (Rgba& pixel : image.pixels) pixel.a = 255;
            return write_dds(with_mips(image, TextureFormat::bc1));
        case Container::bc2: return write_dds(with_mips(image, TextureFormat::bc2));
        case Container::bc3: return write_dds(with_mips(image, TextureFormat::bc3));
        case Container::bc5: return write_dds(with_mips(image, TextureFormat::bc5));
        case Container::plain_dds: return write_dds(with_mips(image, TextureFormat::rgba8));
        case Container::tga: return write_tga(image);
        case Container::png: break;
    }
    return write_png(image);
}

// The paints only tell the two geosets apart.
constexpr Paint body = Paint::leaf;
constexpr Paint trim = Paint::bark;

void sculpt(MeshBuilder& m, Family family) {
    constexpr auto smooth = MeshBuilder::Edges::smooth;
    const float height = m.between(0.8f, 1.25f);
    switch (family) {
        case Family::orb: m.blob(body, {}, vec3(1, 1, height) * 32.0f, 15, 0.02f); break;
        case Family::tree:
            m.limb(trim, {0, 0, -20}, {0, 0, 130 * height}, 18, 10, 6);
            m.blob(body, {0, 0, 190 * height}, {85, 85, 80 * height}, 12, 0.1f);
            m.blob(body, m.around(45, 60) + vec3(0, 0, 130 * height), vec3(56), 9, 0.1f);
            break;
        case Family::rock:
            m.blob(body, {0, 0, 20}, {80, 64, 60 * height}, 13, 0.09f);
            m.blob(trim, m.around(70, 85), vec3(34), 8, 0.12f);
            break;
        case Family::tower:
            m.lathe(body, {0, 0, -20},
                    {{70, 0}, {58, 40}, {52, 110}, {50, 200 * height}, {64, 215 * height}, {64, 240 * height}}, 16,
                    smooth);
            m.lathe(trim, {0, 0, 240 * height - 22}, {{78, 0}, {42, 44}, {0, 120}}, 16, smooth);
            break;
    }
}

class ModelMaker {
public:
    explicit ModelMaker(int number)
        : number_(number), family_(family_of(number)), hd_(number % 5 == 3), random_(number) {}

    mdx::Model make() {
        const bool animated = number_ % 7 == 0;
        MeshBuilder mesh(number_);
        if (animated) {
            mesh.animate(
                {.motion = Joint::Motion::swing, .axis = {1, 0.4f, 0}, .amount = 5, .cycles = 1 + number_ % 3});
            mesh.animate({.motion = Joint::Motion::pulse, .amount = 0.06f, .cycles = 2, .phase = random_.unit()});
        }
        sculpt(mesh, family_);
        model_ = rigged_model(mesh, "Stress");
        model_.version = hd_ ? std::array{900, 1000, 1100}[number_ / 5 % 3] : 800;
        if (animated && family_ == Family::orb) model_.nodes.back().flags = mdx::node_flag::billboard;

        std::vector<mdx::Layer> layers = body_layers();
        if (animated && number_ % 3 == 0) animate_surface(layers.back());
        add_part(mesh, body, std::move(layers));
        if (family_ == Family::orb) {
            model_.materials.back().priority_plane = random_.below(3) - 1;
        } else {
            // Each trim shows a rock's texture.
            add_part(mesh, trim, {layer(FilterMode::opaque, number_ - number_ % stress_orb_stride + 5)});
        }
        return std::move(model_);
    }

private:
    int texture(int number) {
        return add_texture(model_, {.path = texture_path(number), .repeat_u = true, .repeat_v = number % 9 != 0});
    }

    mdx::Layer layer(FilterMode filter, int colour) {
        mdx::Layer result = sd_layer(texture(colour % colour_textures), filter);
        if (!hd_) return result;
        const int maps = colour_textures + number_ / 5 % maps_of_a_kind;
        result.shader = mdx::Shader::hd;
        result.textures[mdx::slot::normal].value = texture(maps);
        result.textures[mdx::slot::orm].value = texture(maps + maps_of_a_kind);
        result.textures[mdx::slot::team_colour].value = add_texture(model_, {.replaceable_id = mdx::team_colour_id});
        result.fresnel_opacity.value = random_.chance(0.2f) ? 0.4f : 0;
        return result;
    }

    FilterMode blending_mode() {
        using enum FilterMode;
        constexpr std::array modes{blend, blend,    blend,     blend,    blend,
                                   blend, additive, add_alpha, modulate, modulate_2x};
        return modes[random_.below(modes.size())];
    }

    u32 some_flags(FilterMode filter) {
        using namespace mdx::layer_flag;
        u32 flags = 0;
        for (const u32 flag : {unshaded, sphere_map, two_sided, unfogged, unlit})
            flags |= random_.chance(0.08f) ? flag : 0;
        if (filter < FilterMode::blend) return flags;
        if (family_ == Family::orb && random_.chance(0.04f)) flags |= no_depth_test;
        return flags | (random_.chance(0.3f) ? u32{no_depth_write} : 0);
    }

    // Up to five for an orb and four for the others, whose trim is one more. Before version 1100 an HD material has
    // one.
    std::vector<mdx::Layer> body_layers() {
        const bool orb = family_ == Family::orb;
        const int most = hd_ && model_.version < 1100 ? 1 : orb ? 5 : 4;
        const int count = random_.chance(0.75f) ? 1 : 1 + random_.below(most);
        std::vector<mdx::Layer> layers;
        for (int i = 0; i < count; ++i) {
            const bool cut_out = family_ == Family::tree && number_ % 3 == 1;
            const FilterMode filter = orb || i > 0 ? blending_mode()
                                      : cut_out    ? FilterMode::alpha_test
                                                   : FilterMode::opaque;
            mdx::Layer& added = layers.emplace_back(layer(filter, number_ + i * stress_orb_stride));
            added.flags = some_flags(filter);
            if (filter >= FilterMode::blend) added.alpha.value = filter == FilterMode::blend && i == 0 ? 0.9f : 0.4f;
        }
        if (family_ == Family::tower && count > 1 && !hd_) {
            layers[1] = sd_layer(layers[0].textures[mdx::slot::diffuse].value, FilterMode::blend);
            layers[0] = sd_layer(add_texture(model_, {.replaceable_id = mdx::team_colour_id}));
        }
        return layers;
    }

    // Scrolling, a flip-book or a fade.
    void animate_surface(mdx::Layer& layer) {
        const int kind = random_.below(3);
        if (kind == 0) {
            layer.texture_animation = 0;
            mdx::Track<vec3>& scroll = model_.texture_animations.emplace_back().translation;
            scroll.add(0, vec3(0));
            scroll.add(stand_length, {1, 0, 0});
        } else if (kind == 1) {
            mdx::Track<i32>& pages = layer.textures[mdx::slot::diffuse];
            pages.interpolation = mdx::Interpolation::step;
            for (int page = 0; page < 3; ++page)
                pages.add(page * stand_length / 3, texture((number_ + page * stress_orb_stride) % colour_textures));
        } else {
            for (int key = 0; key <= 2; ++key)
                layer.alpha.add(key * stand_length / 2, layer.alpha.value * (key == 1 ? 0.8f : 1));
        }
    }

    void add_part(const MeshBuilder& mesh, Paint paint, std::vector<mdx::Layer> layers) {
        mdx::Geoset geoset = geoset_of(mesh, [&](Paint other) { return other == paint; });
        // An oblique projection has no seam, so vertices stay shared.
        for (std::size_t i = 0; i < geoset.positions.size(); ++i) {
            const vec3 p = geoset.positions[i] / 160.0f;
            geoset.uv_sets[0][i] = {p.x + 0.5f * p.y, 0.5f + 0.4f * p.y - p.z};
        }
        if (hd_) make_hd(geoset);
        add_geoset(model_, std::move(geoset), std::move(layers));
    }

    int number_;
    Family family_;
    bool hd_;
    Random random_;
    mdx::Model model_;
};

} // namespace

std::string stress_model_path(int number) {
    return fmt::format("Stress\\Model{}.mdx", number);
}

void add_stress_art(MemorySource& files) {
    constexpr int side = 128;
    const Reliefs reliefs{
        {{Substance::water, side}, {Substance::leaves, side}, {Substance::rock, side}, {Substance::masonry, side}}};
    std::vector<Bytes> made(texture_count + stress_model_count);
    parallel_for(made.size(), [&](std::size_t i) {
        const auto number = static_cast<int>(i);
        made[i] = number < texture_count ? texture_file(number, reliefs)
                                         : mdx::write(ModelMaker(number - texture_count).make());
    });
    for (int i = 0; i < std::ssize(made); ++i) {
        files.add(i < texture_count ? texture_path(i) : stress_model_path(i - texture_count), std::move(made[i]));
    }
}

} // namespace farsight
