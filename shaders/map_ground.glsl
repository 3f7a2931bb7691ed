// The colour and light of a Warcraft map's ground, for ground and cliffs alike.
// CLEAR   some ground is transparent
// RELIEF  the normal and ORM maps are used

#include "ground_light.glsl"
#include "shadow_mask.glsl"

// Mirrors TileCells in src/terrain/map_surface.h.
const uint no_cell = 0xFFFFu;
// The slope east and south, roughness and occlusion.
const vec4 no_relief = vec4(vec2(128.0 / 255.0), 1.0, 1.0);

struct Ground {
    vec4 colour; // multiplied by its alpha
    vec4 relief;
};

// `steep` ground is mostly hidden by rock, and is not worth filtering well.
Ground ground_at(vec2 place, bool steep) {
    ivec2 tile = cell_at(place);
    uvec4 layers = texelFetch(tile_cells, tile, 0);
    vec2 uv = vec2(place.x - tile.x, tile.y + 1 - place.y);

    // Coordinates jump at every tile, so the sampler cannot find the mipmap itself. Handing it gradients costs
    // several times a plain fetch, and only ground seen at a grazing angle gains by it.
    vec2 across = dFdx(place);
    vec2 down = dFdy(place);
    vec2 squares = vec2(dot(across, across), dot(down, down));
    float shorter = min(squares.x, squares.y);
    float longer = max(squares.x, squares.y);
    float tile_level = 0.5 * log2(max(shorter, 0.3 * longer));
    Ground ground = Ground(vec4(0.0), no_relief);
    vec4 covers = vec4(1.0);
    if (steep || longer < 8.0 * shorter) {
        float level = tile_level + terrain.cell_level;
        // A whole level reads one mipmap, not two.
        level = floor(level) + clamp(fract(level) * 2.0 - 0.5, 0.0, 1.0);
        ground.colour = textureLod(ground_cells, vec3(uv, layers[0]), level);
        for (int i = 1; i < 4; ++i) {
            if (layers[i] == no_cell) break;
            vec4 over = textureLod(ground_cells, vec3(uv, layers[i]), level);
            ground.colour = ground.colour * (1.0 - over.a) + over;
            covers[i] = over.a;
        }
    } else {
        for (int i = 0; i < 4; ++i) {
            if (layers[i] == no_cell) break;
            vec4 over = textureGrad(ground_cells, vec3(uv, layers[i]), across * vec2(1.0, -1.0), down * vec2(1.0, -1.0));
            ground.colour = ground.colour * (1.0 - over.a) + over;
            covers[i] = over.a;
        }
    }
#if RELIEF
    // It has averaged out by the time that a tile covers 16 pixels.
    float shown = clamp(-4.0 - tile_level, 0.0, 1.0);
    if (shown > 0.0) {
        float level = tile_level + terrain.relief_level;
        level = floor(level) + clamp(fract(level) * 2.0 - 0.5, 0.0, 1.0);
        vec4 relief = textureLod(ground_relief, vec3(uv, layers[0]), level);
        for (int i = 1; i < 4; ++i) {
            if (layers[i] == no_cell) break;
            if (covers[i] > 0.0) relief = mix(relief, textureLod(ground_relief, vec3(uv, layers[i]), level), covers[i]);
        }
        ground.relief = mix(no_relief, relief, shown);
    }
#endif
#if CLEAR
    ground.colour.rgb /= max(ground.colour.a, 0.01);
#endif
    return ground;
}

// `cover` is that of the shadow decals.
vec3 lit(Ground ground, vec3 world, vec2 place, vec3 normal, Shading shading, vec3 lamps, float cover) {
    vec3 colour = ground.colour.rgb * (1.0 + shading.mottle * vec3(0.34, 0.28, 0.21));
    float shadow = 0.0;
    if (terrain.baked_shadow > 0.0) {
        // The shadow map replaces the baked shadows as far as it reaches.
        shadow = texture(baked_shadow, place * terrain.per_cells).r * (1.0 - shadow_map_share(world));
        colour = mix(colour, frame.game_light != 0u ? vec3(0.048, 0.048, 0.095) : vec3(0.0), frame.baked_darkness * shadow);
    }
    float sunlit = sun_light(world, normal);
    vec3 gloss = vec3(0.0);
#if RELIEF
    normal = normalize(normal + vec3((ground.relief.xy - no_relief.xy) * vec2(2.0, -2.0), 0.0));
    float smoothness = 1.0 - ground.relief.z;
    if (smoothness > 0.02) {
        vec3 to_eye = frame.orthographic != 0u ? -frame.forward : normalize(frame.eye - world);
        float facing = max(dot(normal, normalize(to_eye + frame.to_sun)), 0.0);
        gloss = frame.ground_sun * (0.3 * smoothness * smoothness * sunlit * pow(facing, exp2(2.0 + 6.0 * smoothness)));
    }
#endif
    vec3 light = min(ground_daylight(normal, ground.relief.w) * sunlit + lamps, frame.brightest_ground);
    return (colour * light + gloss) * (shading.light * decal_light(world, cover, shadow));
}
