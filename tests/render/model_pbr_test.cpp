#include "render/swatches.h"

using namespace farsight;
using mdx::FilterMode;
using test::Swatches;

namespace {

constexpr Rgba rough{255, 230, 0, 0};
constexpr Rgba clay{180, 140, 100, 255};

mdx::Layer hd_layer(Swatches& swatches, Rgba diffuse, Rgba orm = rough, FilterMode filter = FilterMode::opaque) {
    mdx::Layer layer = swatches.layer(filter, diffuse, 0);
    layer.shader = mdx::Shader::hd;
    layer.textures[mdx::slot::orm].value = swatches.texture(orm);
    return layer;
}

mdx::Layer bumped(Swatches& swatches, u8 red, u8 green) {
    mdx::Layer layer = hd_layer(swatches, clay);
    const TextureData map = with_mips(Image::filled(4, 4, {red, green, 0, 255}), TextureFormat::bc5);
    layer.textures[mdx::slot::normal].value = swatches.texture(write_dds(map));
    layer.flags |= mdx::layer_flag::two_sided;
    return layer;
}

vec3 encoded(vec3 normal) {
    return (normal * 0.5f + 0.5f) * 255.0f;
}

} // namespace

TEST_CASE("pbr: normal maps go through the skinned tangent frame") {
    Swatches swatches;
    constexpr u8 tilted = 204; // 0.6
    swatches.square(0, {bumped(swatches, tilted, 128)});
    swatches.square(1, {bumped(swatches, 128, tilted)});
    swatches.square(2, {bumped(swatches, 128, tilted)}).tangents.assign(4, {1, 0, 0, -1});
    swatches.square(3, {bumped(swatches, tilted, 128)}).tangents.clear();

    swatches.model.nodes.resize(2);
    swatches.model.nodes[0].pivot = Swatches::centre(4);
    swatches.model.nodes[0].rotation.add(0, glm::angleAxis(pi / 2, vec3(0, 0, 1)));
    swatches.square(4, {bumped(swatches, tilted, 128)}).groups = {{0}};
    // Turned over about Y, a sheet shows the reverse of its normal.
    swatches.model.nodes[1].pivot = Swatches::centre(5);
    swatches.model.nodes[1].rotation.add(0, glm::angleAxis(pi, vec3(0, 1, 0)));
    swatches.square(5, {bumped(swatches, tilted, tilted)}).groups = {{1}};

    swatches.options.channel = Channel::normal;
    swatches.load();
    swatches.draw();
    const std::array<vec3, 6> normals{
        {{0.6f, 0, 0.8f}, {0, 0.6f, 0.8f}, {0, -0.6f, 0.8f}, {0, 0, 1}, {0, 0.6f, 0.8f}, {0.6f, -0.6f, 0.529f}}};
    for (int cell = 0; cell < 6; ++cell) CHECK(swatches.shows(cell, encoded(normals[cell]), {4, 4}, 2));

    swatches.options.channel = Channel::shaded;
    swatches.options.sun = Sun{.azimuth = 0, .elevation = 30};
    swatches.draw();
    CHECK(swatches.at(0).r > swatches.at(3).r + 10);
    swatches.options.sun->azimuth = 180;
    swatches.draw();
    CHECK(swatches.at(0).r < swatches.at(3).r - 10);
}

TEST_CASE("pbr: the back of a blended triangle has one handedness in every strategy") {
    Swatches swatches;
    mdx::Layer layer = bumped(swatches, 128, 204);
    layer.filter = FilterMode::blend;
    mdx::Geoset& square = swatches.square(0, {layer});
    square.indices = {0, 2, 1, 0, 3, 2};
    square.tangents[2].w = -1;
    swatches.options.channel = Channel::normal;
    swatches.options.submit = Submit::naive;
    swatches.load();
    swatches.draw();
    const vec3 upper = swatches.at(0, {1, 1}), lower = swatches.at(0, {6, 6});
    CHECK(upper != lower);
    swatches.options.submit = Submit::merged;
    swatches.draw();
    CHECK(swatches.shows(0, upper, {1, 1}));
    CHECK(swatches.shows(0, lower, {6, 6}));
}

TEST_CASE("pbr: maps stay sharp along the edges of triangles") {
    Swatches swatches;
    Image stripes = Image::filled(Swatches::side, Swatches::side);
    for (std::size_t i = 0; i < stripes.pixels.size(); ++i) stripes.pixels[i] = Rgba(i % 2 * 255);
    mdx::Layer layer = hd_layer(swatches, clay);
    layer.textures[mdx::slot::orm].value = swatches.texture(write_tga(stripes));
    swatches.square(0, {layer});
    swatches.options.channel = Channel::roughness;
    swatches.load();
    swatches.draw();
    // The border is left out, because clamping moves its samples a little inwards.
    for (int x = 2; x < Swatches::side - 2; ++x) {
        for (int y = 2; y < Swatches::side - 2; ++y) CHECK(swatches.shows(0, vec3(x % 2 * 255), {x, y}, 8));
    }
}

TEST_CASE("pbr: each map and factor has its effect") {
    Swatches swatches;
    enum Cell {
        plain,
        classic,
        occluded,
        masked,
        glowing,
        brighter,
        rimmed,
        mirror,
        tinted_mirror,
        glossy,
        layered,
        unshaded
    };
    const auto add = [&](Cell cell, mdx::Layer layer, auto&& change) -> mdx::Geoset& {
        change(layer);
        return swatches.square(cell, {layer});
    };
    const auto glow = [&](float gain) {
        return [&swatches, gain](mdx::Layer& layer) {
            layer.textures[mdx::slot::emissive].value = swatches.texture(Rgba(0, 128, 0, 255));
            layer.emissive_gain.value = gain;
        };
    };
    const Rgba black(0, 0, 0, 255);
    const Rgba polished_metal(255, 20, 255, 0);
    swatches.square(plain, {hd_layer(swatches, clay)});
    swatches.square(classic, {swatches.layer(FilterMode::opaque, clay, 0)});
    swatches.square(occluded, {hd_layer(swatches, clay, {60, 230, 0, 0})});
    swatches.square(masked, {hd_layer(swatches, Rgba(200, 200, 200, 255), {255, 230, 0, 255})});
    add(glowing, hd_layer(swatches, black), glow(1));
    add(brighter, hd_layer(swatches, black), glow(2));
    add(rimmed, hd_layer(swatches, clay), [](mdx::Layer& layer) {
        layer.fresnel_colour.value = {0, 1, 0};
        layer.fresnel_opacity.value = 1;
    }).normals.assign(4, vec3(1, 0, 0.02f));
    swatches.square(mirror, {hd_layer(swatches, Rgba(255), polished_metal)});
    add(tinted_mirror, hd_layer(swatches, Rgba(255), polished_metal), [&](mdx::Layer& layer) {
        layer.textures[mdx::slot::environment].value = swatches.texture(Rgba(200, 0, 0, 255));
    });
    swatches.square(glossy, {hd_layer(swatches, clay, {255, 70, 0, 0})});
    swatches.square(layered,
                    {hd_layer(swatches, clay), hd_layer(swatches, Rgba(0, 0, 0, 128), rough, FilterMode::blend)});
    add(unshaded, hd_layer(swatches, clay), [](mdx::Layer& layer) { layer.flags = mdx::layer_flag::unshaded; });

    swatches.options.team = 1;
    swatches.load();
    swatches.draw();
    CHECK(swatches.shows(plain, swatches.at(classic), {4, 4}, 12));
    CHECK(swatches.at(occluded).r < swatches.at(plain).r - 10);
    CHECK(swatches.at(masked).b > swatches.at(masked).r + 100);
    // 128 is 0.216 in linear light, and twice that is 176.
    CHECK(swatches.at(glowing).g == Approx(128).margin(8));
    CHECK(swatches.at(brighter).g == Approx(176).margin(8));
    CHECK(swatches.at(rimmed).g > swatches.at(rimmed).r + 120);
    CHECK(swatches.at(mirror).b > swatches.at(mirror).r + 10); // the built-in sky
    CHECK(swatches.shows(tinted_mirror, {200, 0, 0}, {4, 4}, 20));
    CHECK(swatches.at(layered).r == Approx(swatches.at(plain).r / 2).margin(20));
    CHECK(swatches.shows(unshaded, clay));

    swatches.options.sun = Sun{.elevation = 90};
    swatches.draw();
    CHECK(swatches.at(glossy).b > swatches.at(plain).b + 60);

    const std::array<std::tuple<Channel, Cell, vec3>, 6> channels{{{Channel::diffuse, plain, clay},
                                                                   {Channel::occlusion, occluded, vec3(60)},
                                                                   {Channel::roughness, glossy, vec3(70)},
                                                                   {Channel::metalness, mirror, vec3(255)},
                                                                   {Channel::team_mask, masked, vec3(255)},
                                                                   {Channel::emissive, glowing, {0, 128, 0}}}};
    for (const auto& [channel, cell, colour] : channels) {
        swatches.options.channel = channel;
        swatches.draw();
        CHECK(swatches.shows(cell, colour));
    }

    // With SD art, an HD layer keeps only its diffuse map and team colour.
    swatches.options.channel = Channel::shaded;
    swatches.options.art = ArtMode::sd;
    swatches.load();
    swatches.draw();
    CHECK(swatches.shows(glossy, swatches.at(classic)));
    CHECK(swatches.shows(glowing, vec3(0)));
    CHECK(swatches.shows(masked, vec3(0x00, 0x42, 0xFF) * (200 / 255.0f)));
}
