#include "render/water_pass.h"

#include <cmath>

#include "render/terrain_textures.h"
#include "scene/environment.h"
#include "scene/scene.h"
#include "terrain/tessellator.h"
#include "world/document.h"

namespace farsight {
namespace {

constexpr GLuint water_block_binding = 3;
constexpr GLuint water_depth_unit = 10;

// Mirrors shaders/water.frag.
struct WaterBlock {
    std::array<vec4, 2> shallow{};
    std::array<vec4, 2> deep{};
    vec4 tint{1};
    vec2 ripples_per_cell{0};
    float per_depth = 1;
    float picture = 0;
    vec4 light{1, 1, 1, 0};
};
static_assert(sizeof(WaterBlock) == 112);

vec3 hd_deep_colour(char tileset) {
    constexpr std::array<std::pair<std::string_view, vec3>, 9> colours{{{"A", {0, 39, 71}},
                                                                        {"B", {6, 31, 27}},
                                                                        {"NI", {0, 39, 21}},
                                                                        {"Y", {36, 48, 126}},
                                                                        {"X", {6, 34, 51}},
                                                                        {"Z", {0, 91, 171}},
                                                                        {"K", {5, 11, 4}},
                                                                        {"J", {20, 22, 7}},
                                                                        {"CDGO", {0, 0, 0}}}};
    for (const auto& [tilesets, colour] : colours) {
        if (tilesets.find(tileset) != std::string_view::npos) return colour / 255.0f;
    }
    return vec3(0, 48, 69) / 255.0f;
}

bool has_hd_water(const Frame& frame) {
    return frame.atmosphere.game_light && frame.scene.library().art() != ArtMode::sd;
}

// The game's HD water has no frames.
bool plays_frames(const Frame& frame, const MapArt& art) {
    return !art.water_frames().layers.empty() && !frame.atmosphere.hd_rules;
}

// For water that has no pictures from the game.
WaterBlock stand_in_water(char tileset, vec3 tint = vec3(1), bool hd = false) {
    std::array<vec3, 2> colours{{{0.24f, 0.64f, 0.72f}, {0.06f, 0.25f, 0.44f}}};
    if (tileset == 'C') colours = {{{0.30f, 0.58f, 0.36f}, {0.07f, 0.24f, 0.18f}}};
    if (tileset == 'O') colours = {{{0.22f, 0.16f, 0.28f}, {0.04f, 0.03f, 0.10f}}};
    if (std::string_view("NWI").find(tileset) != std::string_view::npos)
        colours = {{{0.36f, 0.58f, 0.70f}, {0.08f, 0.20f, 0.35f}}};
    if (hd) colours[1] = hd_deep_colour(tileset);
    // A strong tint replaces the hue: red times blue would leave black.
    const auto brightest = [](vec3 colour) { return std::max({colour.r, colour.g, colour.b}); };
    const float strength = brightest(tint) + brightest(-tint);
    tint = glm::mix(tint, vec3(brightest(tint)), 0.3f);
    for (vec3& colour : colours) colour = glm::mix(colour, vec3(brightest(colour) * 0.75f), strength) * tint;

    const auto [near, far] = colours;
    const vec4 between(glm::mix(near, far, 0.45f), 0.6f);
    return {.shallow = {vec4(near, 0.2f), between},
            .deep = {between, vec4(far, 1)},
            .tint = vec4(0.2f + 0.8f * near / std::max(brightest(near), 0.01f), 1)};
}

WaterBlock map_water(const Frame& frame, const MapArt& art) {
    const Document& document = frame.scene.document();
    const vec3 tint = frame.scene.environment().asked().water_tint.value_or(vec3(1));
    WaterBlock block = stand_in_water(document.tileset(), tint, has_hd_water(frame));
    if (plays_frames(frame, art)) {
        const auto frames = static_cast<double>(art.water_frames().layers.size());
        const double turns = frame.options.time_ms / 1000 * art.water().frames_per_second / frames;
        block = {.shallow = art.water().shallow,
                 .deep = art.water().deep,
                 .tint = vec4(tint, 1),
                 .picture = static_cast<float>(std::floor((turns - std::floor(turns)) * frames))};
    }
    if (frame.atmosphere.game_light && art.water().lit) block.light = vec4(frame.atmosphere.objects.on({0, 0, 1}), 1);
    block.ripples_per_cell = vec2(1 / 5.0f);
    block.per_depth = 1 / 64.0f;
    return block;
}

WaterBlock landscape_water(const Heightfield& ground) {
    WaterBlock block = stand_in_water('L');
    // A whole number of ripples to the period, or the wrap would show.
    const vec2 cells(ground.cells());
    block.ripples_per_cell = glm::ceil(cells / 32.0f) / cells;
    block.per_depth = 1 / (2.2f * ground.spacing);
    return block;
}

std::vector<WaterQuad> visible_water(const Frame& frame) {
    std::vector<WaterQuad> quads;
    const Document& document = frame.scene.document();
    const Heightfield& ground = document.ground;
    const vec2 eye(frame.view.eye);
    if (const MapParts* map = frame.scene.terrain().map()) {
        for (const Water::Block& block : map->water.blocks()) {
            if (!block.quads.empty() && frame.view.frustum.touches(block.bounds))
                quads.insert(quads.end(), block.quads.begin(), block.quads.end());
        }
        if (quads.empty()) return quads;
        const auto level_at = [&](ivec2 at) {
            return document.map()->terrain.at(at.x, at.y).water_z(map->art.water().offset);
        };
        std::ranges::copy(water_sides(ground, eye, level_at), std::back_inserter(quads));
    } else if (document.landscape() && document.landscape()->water_level) {
        const vec4 level(*document.landscape()->water_level);
        const float reach = frame.view.view_distance > 0 && !frame.view.orthographic ? frame.view.view_distance
                                                                                     : wrapped_reach * ground.spacing;
        quads.push_back(ground.wrap ? WaterQuad{eye - reach, eye + reach, level}
                                    : WaterQuad{ground.origin, ground.origin + ground.period(), level});
        if (!ground.wrap)
            std::ranges::copy(water_sides(ground, eye, [&](ivec2) { return level.x; }), std::back_inserter(quads));
    }
    return quads;
}

} // namespace

void draw_water_pass(const Frame& frame, const TerrainTextures& textures) {
    const std::vector<WaterQuad> quads = visible_water(frame);
    if (quads.empty()) return;
    const MapParts* map = frame.scene.terrain().map();
    const WaterBlock block = map ? map_water(frame, map->art) : landscape_water(frame.scene.document().ground);
    const bool has_pictures = map != nullptr && plays_frames(frame, map->art);
    const bool mirrors = !frame.atmosphere.game_light || has_hd_water(frame);

    gl::Device& device = frame.device;
    textures.bind(false);
    glBindTextureUnit(water_depth_unit, frame.depth);
    device.stream(std::span(&block, 1)).bind(GL_UNIFORM_BUFFER, water_block_binding);
    device.local_copy(device.stream(quads)).bind(GL_SHADER_STORAGE_BUFFER, 0);
    device.use(device.program("water.vert", "water.frag",
                              {map ? "MAP 1" : "MAP 0", has_pictures ? "PICTURES 1" : "PICTURES 0",
                               mirrors ? "MIRROR 1" : "MIRROR 0"}),
               {.blend = gl::Blend::dual_source, .cull = false, .depth_write = false});
    glTextureBarrier();
    device.draw_arrays(GL_TRIANGLES, 0, static_cast<u32>(6 * quads.size()));
}

} // namespace farsight
