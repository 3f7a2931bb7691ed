#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "shadow_map.glsl"
#include "terrain.glsl"

#include "map_ground.glsl"

// Mirrors CliffInstance::game_model.
const uint game_model = 0x100u;

layout(location = 0) in vec3 world;
layout(location = 1) in vec4 normal_and_rock;
layout(location = 2) in vec3 uv_and_cover;
layout(location = 3) flat in uint image;
layout(location = 4) in vec3 wall_lamps;
layout(location = 5) flat in float pixel_size;
layout(location = 0) out vec4 result;

void main() {
    vec2 place = place_of(world.xy);
    Shading shading = map_shading(place);
    vec3 normal = normalize(normal_and_rock.xyz);
    vec3 facet = normalize(cross(dFdx(world), dFdy(world)));
    float layer = float(image & (game_model - 1u));
    Ground ground = Ground(vec4(1.0), no_relief);
    if ((image & game_model) != 0u) {
        ground.colour.rgb = texture(cliff_images, vec3(uv_and_cover.xy, layer)).rgb;
    } else {
        // Rock is projected from the east and from the north. The turf ends in a ragged fringe, with a shadow under it.
        vec3 at = world / 256.0;
        float eastward = smoothstep(-0.2, 0.2, abs(normal.x) - abs(normal.y));
        float fringe = normal_and_rock.w;
        bool distant = pixel_size > 20.0;
        vec3 rock;
        if (distant) {
            // Triangles of a pixel or two are each shaded four times over, and show no detail.
            float level = ceil(log2(pixel_size / 256.0)) + float(textureQueryLevels(cliff_images) - 1);
            rock = textureLod(cliff_images, vec3(eastward > 0.5 ? at.y : at.x, -at.z, layer), level).rgb;
        } else {
            rock = mix(texture(cliff_images, vec3(at.x, -at.z, layer)).rgb,
                       texture(cliff_images, vec3(at.y, -at.z, layer)).rgb, eastward);
            fringe += (texture(grain, place * 0.5).a - 0.5) * 0.9 * min(fringe * 4.0, 1.0);
        }
        float bare = smoothstep(0.42, 0.56, fringe);
        rock *= mix(0.62, 1.0, smoothstep(0.5, 0.95, fringe));
        ground = ground_at(place, facet.z < 0.7 || distant);
        ground = Ground(mix(ground.colour, vec4(rock, 1.0), bare), mix(ground.relief, no_relief, bare));
        ground.colour.rgb *= 1.0 - 0.42 * smoothstep(0.0, 0.42, uv_and_cover.z);

        normal = normalize(mix(normal + (shading.normal - vec3(0.0, 0.0, 1.0)) * normal.z, facet, 0.55 * bare));
    }
    // Level parts take the ground's own lamp light, so that no seam shows.
    vec3 lamps = mix(wall_lamps, ground_lamps(world), smoothstep(0.6, 0.95, normal_and_rock.z));
    float cover = decal_cover(world) * holds_decals(facet, true);
    result = vec4(with_fog(lit(ground, world, place, normal, shading, lamps, cover), world), 1.0);
#if CLEAR
    if (ground.colour.a < 0.5) discard;
#endif
}
