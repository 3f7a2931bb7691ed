#include "core/random.h"
#include "render/swatches.h"

using namespace farsight;
using mdx::FilterMode;
using test::Swatches;
namespace flag = mdx::layer_flag;

namespace {

constexpr vec3 backdrop{51, 102, 153};
constexpr Rgba red{255, 0, 0, 255};
constexpr Rgba green{0, 255, 0, 255};
constexpr Rgba blue{0, 0, 255, 255};
constexpr Rgba white{255, 255, 255, 255};
constexpr vec3 player_blue{0x00, 0x42, 0xFF};
constexpr std::array strategies{Submit::naive, Submit::instanced, Submit::indirect, Submit::merged};

// The fixed-function blend of each filter mode, before any clamping. The source is in 0..1, the target in 0..255.
vec3 blended(FilterMode mode, vec4 source, vec3 target) {
    const vec3 colour = vec3(source) * 255.0f;
    if (mode != FilterMode::opaque && source.a < (mode == FilterMode::alpha_test ? 0.75f : 4 / 255.0f)) return target;
    switch (mode) {
        case FilterMode::opaque:
        case FilterMode::alpha_test: return colour;
        case FilterMode::blend: return colour * source.a + target * (1 - source.a);
        case FilterMode::additive:
        case FilterMode::add_alpha: return colour * source.a + target;
        case FilterMode::modulate: return target * vec3(source);
        case FilterMode::modulate_2x: break;
    }
    return colour * target / 255.0f + target * vec3(source);
}

vec3 stored(vec3 colour) {
    return glm::round(glm::min(colour, 255.0f));
}

vec4 unit(Rgba colour) {
    return vec4(colour) / 255.0f;
}

// Red and green over blue and white.
Bytes quadrants() {
    Image image = Image::filled(8, 8);
    for (int i = 0; i < 64; ++i) image.pixels[i] = std::array{red, green, blue, white}[i % 8 / 4 + i / 32 * 2];
    return write_tga(image);
}

void with_each_strategy(Swatches& swatches, const std::function<void()>& check) {
    swatches.options.background = backdrop / 255.0f;
    swatches.load();
    for (const Submit submit : strategies) {
        INFO(submit_names[static_cast<int>(submit)]);
        swatches.options.submit = submit;
        swatches.draw();
        check();
    }
}

} // namespace

TEST_CASE("layers: each filter mode follows its blend equation") {
    Swatches swatches;
    std::vector<vec3> wanted;
    const auto next_cell = [&] { return static_cast<int>(wanted.size()); };
    for (u32 number = 0; number < 7; ++number) {
        const auto mode = static_cast<FilterMode>(number);
        for (const int alpha : {0, 3, 5, 128, 190, 193, 255}) {
            const Rgba colour(200, 140, 60, alpha);
            swatches.square(next_cell(), {swatches.layer(mode, colour)});
            wanted.push_back(stored(blended(mode, unit(colour), backdrop)));

            const Rgba base(90, 30, 120, 255);
            swatches.square(next_cell(), {swatches.layer(FilterMode::opaque, base), swatches.layer(mode, colour)});
            wanted.push_back(stored(blended(mode, unit(colour), base)));
        }
        // Layer and geoset alpha multiply in, with no cut-off of their own; at zero they hide even an opaque layer.
        for (const vec2 alphas : {vec2(0.8f, 0.5f), vec2(1, 0.8f), vec2(0, 1), vec2(1, 0)}) {
            mdx::Layer layer = swatches.layer(mode, white);
            layer.alpha.value = alphas.x;
            const vec3 tint(0.9f, 0.5f, 0.2f);
            swatches.square(next_cell(), {layer}).animation = static_cast<int>(swatches.model.geoset_animations.size());
            swatches.model.geoset_animations.push_back({{alphas.y}, {tint}});
            const float alpha = alphas.x * alphas.y;
            wanted.push_back(alpha == 0 ? backdrop : stored(blended(mode, {tint, alpha}, backdrop)));
        }
    }
    with_each_strategy(swatches, [&] {
        for (int cell = 0; cell < next_cell(); ++cell) CHECK(swatches.shows(cell, wanted[cell]));
    });
}

TEST_CASE("layers: stacks match an 8-bit target, unless they overflow after a modulate 2x layer") {
    Swatches swatches;
    Random random(11);
    struct Stack {
        vec3 eight_bit = backdrop;
        vec3 unclamped = backdrop;
        bool doubled = false;
        bool overflows = false;
    };
    std::vector<Stack> stacks(144);
    for (int cell = 0; cell < 144; ++cell) {
        std::vector<mdx::Layer> layers;
        Stack& stack = stacks[cell];
        for (int count = 2 + random.below(4); count > 0; --count) {
            const auto mode = static_cast<FilterMode>(random.below(7));
            const Rgba colour(random.below(200), random.below(200), random.below(200), random.below(256));
            layers.push_back(swatches.layer(mode, colour));
            stack.overflows |= stack.doubled && glm::any(glm::greaterThan(stack.unclamped, vec3(255)));
            stack.doubled |= mode == FilterMode::modulate_2x;
            stack.unclamped = blended(mode, unit(colour), stack.unclamped);
            stack.eight_bit = stored(blended(mode, unit(colour), stack.eight_bit));
        }
        swatches.square(cell, layers);
    }
    CHECK(std::ranges::count(stacks, false, &Stack::overflows) > 100);
    CHECK(std::ranges::count(stacks, true, &Stack::overflows) > 0);
    with_each_strategy(swatches, [&] {
        for (int cell = 0; cell < 144; ++cell) {
            const Stack& stack = stacks[cell];
            const vec3 brightest = stack.overflows ? stored(stack.unclamped) : stack.eight_bit;
            CHECK(swatches.shows(cell, glm::clamp(swatches.at(cell), stack.eight_bit, brightest), {4, 4},
                                 stack.doubled ? 3 : 2));
        }
    });
}

TEST_CASE("layers: forty modulate 2x layers end as on an 8-bit target, and can still be covered") {
    Swatches swatches;
    const std::array colours{Rgba(120, 120, 120, 255), Rgba(200, 100, 200, 255), white};
    std::vector<vec3> wanted;
    for (const Rgba colour : colours) {
        std::vector<mdx::Layer> layers(40, swatches.layer(FilterMode::modulate_2x, colour));
        vec3 game = backdrop;
        for (int i = 0; i < 40; ++i) game = stored(blended(FilterMode::modulate_2x, unit(colour), game));
        swatches.square(static_cast<int>(wanted.size()), layers);
        wanted.push_back(game);
        layers.push_back(swatches.layer(FilterMode::blend, Rgba(40, 200, 120, 255)));
        swatches.square(static_cast<int>(wanted.size()), layers);
        wanted.emplace_back(40, 200, 120);
    }
    // Half a step of the least scale.
    with_each_strategy(swatches, [&] {
        for (int cell = 0; cell < std::ssize(wanted); ++cell) CHECK(swatches.shows(cell, wanted[cell], {4, 4}, 16));
    });
}

TEST_CASE("layers: sides, depth flags and order") {
    Swatches swatches;
    std::vector<vec3> wanted;
    const auto add = [&](FilterMode mode, Rgba colour, u32 flags, float height, int plane = 0) -> mdx::Geoset& {
        const int cell = static_cast<int>(wanted.size());
        return swatches.square(cell, {swatches.layer(mode, colour, flags | flag::unshaded)}, height, plane);
    };
    for (const FilterMode mode : {FilterMode::opaque, FilterMode::alpha_test, FilterMode::blend}) {
        std::ranges::reverse(add(mode, red, 0, 0).indices);
        wanted.emplace_back(backdrop);
        std::ranges::reverse(add(mode, red, flag::two_sided, 0).indices);
        wanted.emplace_back(red);
        for (const u32 flags : {0u, u32{flag::no_depth_test}}) {
            add(FilterMode::opaque, green, 0, 10);
            add(mode, red, flags, 0);
            wanted.emplace_back(flags == 0 ? green : red);
        }
        // Something behind, drawn later, shows only if no depth was written.
        for (const u32 flags : {0u, u32{flag::no_depth_write}}) {
            add(mode, red, flags, 10);
            add(FilterMode::additive, blue, 0, 0);
            wanted.emplace_back(255, 0, flags == 0 && mode != FilterMode::blend ? 0 : 255);
        }
    }
    for (const int plane : {-1, 0, 1}) {
        add(FilterMode::blend, red, 0, 0, plane);
        add(FilterMode::blend, green, 0, 0);
        wanted.emplace_back(plane > 0 ? red : green);
    }
    // Layer 0 alone makes a material transparent: its opaque second layer is then drawn late, and writes no depth.
    swatches.square(static_cast<int>(wanted.size()),
                    {swatches.layer(FilterMode::blend, green), swatches.layer(FilterMode::opaque, red)}, 10);
    add(FilterMode::additive, blue, 0, 0);
    wanted.emplace_back(255, 0, 255);

    with_each_strategy(swatches, [&] {
        for (int cell = 0; cell < std::ssize(wanted); ++cell) CHECK(swatches.shows(cell, wanted[cell]));
    });
}

TEST_CASE("layers: light and fog reach all but the layers that refuse them") {
    Swatches swatches;
    const Rgba grey(200, 200, 200, 255);
    const std::array<u32, 4> flags{0, flag::unshaded, flag::unlit, flag::unshaded | flag::unfogged};
    for (int cell = 0; cell < 4; ++cell) {
        swatches.square(cell, {swatches.layer(FilterMode::opaque, grey, flags[cell])});
        swatches.square(cell + 4, {swatches.layer(FilterMode::blend, grey, flags[cell])});
    }
    swatches.square(8, {swatches.layer(FilterMode::additive, grey)});
    swatches.options.background = backdrop / 255.0f;
    swatches.options.sun = Sun{.elevation = 90};
    swatches.load();
    swatches.draw();
    const float in_sun = swatches.at(0).r;
    swatches.options.sun = Sun{.elevation = 5};
    swatches.draw();
    CHECK(in_sun == 200);
    CHECK(swatches.at(0).r < 160);
    CHECK(swatches.shows(4, swatches.at(0)));
    for (const int cell : {1, 2, 3, 5, 6, 7}) CHECK(swatches.shows(cell, vec3(200)));

    // The same framing in perspective: a parallel view has no fog.
    swatches.camera.fov = glm::degrees(2 * std::atan(std::exchange(swatches.camera.ortho_half, vec2(0)).y / 1000));
    swatches.options.view_distance = 1020;
    swatches.draw();
    for (const int cell : {1, 5, 8}) CHECK(swatches.shows(cell, backdrop));
    for (const int cell : {3, 7}) CHECK(swatches.shows(cell, vec3(200)));
}

TEST_CASE("layers: texture coordinates, team colour and animated surfaces") {
    Swatches swatches;
    mdx::Model& model = swatches.model;
    const mdx::Layer clamped = Swatches::layer(FilterMode::opaque, swatches.texture(quadrants()));
    const mdx::Layer repeated = Swatches::layer(FilterMode::opaque, swatches.texture(quadrants(), true));
    const auto changed = [](mdx::Layer layer, auto&& change) {
        change(layer);
        return layer;
    };
    swatches.square(0, {clamped});
    for (vec2& uv : swatches.square(1, {clamped}).uv_sets[0]) uv.x += 1;
    for (vec2& uv : swatches.square(2, {repeated}).uv_sets[0]) uv.x += 1;
    swatches.square(3, {changed(clamped, [](mdx::Layer& layer) { layer.uv_set = 1; })})
        .uv_sets.emplace_back(4, vec2(0.25f, 0.75f));
    swatches.square(4, {changed(clamped, [](mdx::Layer& layer) { layer.flags |= flag::sphere_map; })})
        .normals.assign(4, vec3(0.6f, 0.6f, 0.53f));

    model.texture_animations.emplace_back().translation.add(0, vec3(0));
    model.texture_animations[0].translation.add(1000, {0, 1, 0});
    swatches.square(5, {changed(repeated, [](mdx::Layer& layer) { layer.texture_animation = 0; })});
    swatches.square(6, {changed(clamped, [&](mdx::Layer& layer) {
                        layer.textures[0].add(0, swatches.texture(red));
                        layer.textures[0].add(400, swatches.texture(write_tga(Image::filled(32, 16, green))));
                    })});
    swatches.square(7, {changed(swatches.layer(FilterMode::blend, red), [](mdx::Layer& layer) {
                        layer.alpha.add(0, 1);
                        layer.alpha.add(1000, 0);
                    })});
    model.geoset_animations.emplace_back().colour.add(0, {1, 0.4f, 0});
    swatches.square(8, {swatches.layer(FilterMode::opaque, white)}).animation = 0;

    const Rgba skin(255, 0, 0, 102);
    swatches.square(9, {Swatches::layer(FilterMode::opaque, swatches.replaceable(mdx::team_colour_id)),
                        swatches.layer(FilterMode::blend, skin)});
    swatches.square(10, {swatches.layer(FilterMode::opaque, Rgba(0)),
                         Swatches::layer(FilterMode::additive, swatches.replaceable(mdx::team_glow_id))});

    swatches.options.time_ms = 500;
    swatches.options.team = 1;
    with_each_strategy(swatches, [&] {
        CHECK(swatches.shows(0, red, {1, 1}));
        CHECK(swatches.shows(0, green, {6, 1}));
        CHECK(swatches.shows(0, blue, {1, 6}));
        CHECK(swatches.shows(1, green, {1, 1}));
        CHECK(swatches.shows(2, red, {1, 1}));
        CHECK(swatches.shows(3, blue, {6, 1}));
        CHECK(swatches.shows(4, green, {1, 6}));
        CHECK(swatches.shows(5, blue, {1, 1}));
        CHECK(swatches.shows(6, green));
        CHECK(swatches.shows(7, blended(FilterMode::blend, {1, 0, 0, 0.5f}, backdrop)));
        CHECK(swatches.shows(8, {255, 102, 0}));
        CHECK(swatches.shows(9, blended(FilterMode::blend, unit(skin), player_blue)));
        CHECK(swatches.at(10).b > 100);
        CHECK(swatches.shows(10, player_blue * swatches.at(10).b / 255.0f));
        CHECK(swatches.shows(10, vec3(0), {0, 0}, 4));
    });
}

TEST_CASE("layers: the GPU skins by groups, weights and billboards") {
    Swatches swatches;
    mdx::Model& model = swatches.model;
    model.version = 1400;
    model.nodes.resize(300);
    constexpr float row = Swatches::side;
    const auto square = [&](int cell, u32 flags = flag::unshaded) -> mdx::Geoset& {
        return swatches.square(cell, {swatches.layer(FilterMode::opaque, red, flags)});
    };
    // Each square ends up one row further north.
    model.nodes[299].translation.add(0, {0, 10 * row, 0});
    square(0).groups = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 299}};
    model.nodes[298].translation.add(0, {0, 5 * row, 0});
    square(1).skin.assign(4, {{1, 298, 2, 3}, {100, 51, 100, 4}});

    // These two stand on edge, facing +X, until their bones turn them upwards.
    for (const int cell : {2, 3}) {
        mdx::Geoset& geoset = square(cell, 0);
        const vec3 pivot = model.nodes[10 + cell].pivot = Swatches::centre(cell);
        for (vec3& position : geoset.positions) position = pivot + vec3(0, position.x - pivot.x, position.y - pivot.y);
        geoset.normals.assign(4, vec3(1, 0, 0));
        geoset.groups = {{10 + cell}};
    }
    model.nodes[12].flags = mdx::node_flag::billboard;
    model.nodes[13].rotation.add(0, glm::angleAxis(-pi / 2, vec3(0, 1, 0)));
    square(4, 0);

    with_each_strategy(swatches, [&] {
        for (const int cell : {0, 1}) {
            CHECK(swatches.shows(cell, backdrop));
            for (const ivec2 pixel : {ivec2(0), ivec2(7)}) CHECK(swatches.shows(cell + Swatches::columns, red, pixel));
        }
        CHECK(swatches.shows(2, swatches.at(4)));
        CHECK(swatches.shows(3, swatches.at(4)));
    });
}

TEST_CASE("layers: particles and ribbons blend as layers do, in priority order") {
    Swatches swatches;
    mdx::Model& model = swatches.model;
    std::vector<vec3> wanted;
    const Rgba texel(200, 140, 60, 255);
    const auto add_node = [&] {
        model.nodes.push_back(
            {.pivot = Swatches::centre(static_cast<int>(wanted.size())), .flags = mdx::node_flag::unshaded});
        return static_cast<int>(model.nodes.size()) - 1;
    };
    // One motionless particle.
    const auto add_particle = [&](FilterMode mode, u8 alpha, int plane) -> mdx::ParticleEmitter& {
        return model.particle_emitters.emplace_back(mdx::ParticleEmitter{.node = add_node(),
                                                                         .rate = {1},
                                                                         .filter = mode,
                                                                         .alphas = {alpha, alpha, alpha},
                                                                         .sizes = {3, 3, 3},
                                                                         .texture = swatches.texture(texel),
                                                                         .priority_plane = plane});
    };
    for (const FilterMode mode : {FilterMode::blend, FilterMode::additive, FilterMode::modulate,
                                  FilterMode::modulate_2x, FilterMode::alpha_test}) {
        for (const u8 alpha : {100, 220}) {
            add_particle(mode, alpha, 0);
            wanted.push_back(stored(blended(mode, unit({vec3(texel), alpha}), backdrop)));
        }
    }
    for (const int plane : {-1, 1}) {
        add_particle(FilterMode::blend, 255, plane);
        swatches.square(static_cast<int>(wanted.size()), {swatches.layer(FilterMode::blend, green)});
        wanted.emplace_back(plane > 0 ? texel : green);
    }
    add_particle(FilterMode::blend, 255, 0).replaceable_id = mdx::team_colour_id;
    wanted.push_back(player_blue);

    const int upright = static_cast<int>(wanted.size());
    add_particle(FilterMode::blend, 255, 0).texture = swatches.texture(quadrants());
    wanted.emplace_back(0);

    // In half a second this ribbon's node has crossed its cell.
    const int ribbon_cell = static_cast<int>(wanted.size());
    model.materials.push_back({{swatches.layer(FilterMode::blend, white)}});
    model.ribbons.push_back({.node = add_node(),
                             .above = {3},
                             .below = {3},
                             .alpha = {0.6f},
                             .colour = {{1, 0.5f, 0}},
                             .life = 0.5f,
                             .material = static_cast<int>(model.materials.size()) - 1});
    model.nodes.back().translation.add(0, {-4, 0, 0});
    model.nodes.back().translation.add(1000, {12, 0, 0});

    swatches.options.time_ms = 500;
    swatches.options.team = 1;
    with_each_strategy(swatches, [&] {
        for (int cell = 0; cell < upright; ++cell) CHECK(swatches.shows(cell, wanted[cell]));
        CHECK(swatches.shows(0, wanted[0], {1, 1}));
        CHECK(swatches.shows(0, backdrop, {0, 0}));
        CHECK(swatches.shows(upright, green, {5, 2}, 8));
        CHECK(swatches.shows(ribbon_cell, blended(FilterMode::blend, {1, 0.5f, 0, 0.6f}, backdrop)));
        CHECK(swatches.shows(ribbon_cell, backdrop, {4, 0}));
    });
}
