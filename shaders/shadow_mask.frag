#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "mask_place.glsl"
#include "silhouette.glsl"

layout(binding = 2) uniform sampler2DArray silhouettes;

layout(location = 0) flat in vec3 box_origin;
layout(location = 1) flat in mat2x3 box_axes;
layout(location = 3) flat in vec3 box_ray;
layout(location = 4) flat in vec3 cell;
layout(location = 5) flat in vec2 level_and_strength;

layout(location = 0) out vec4 result;

const float most_steps = 14.0;
// Rays keep this far from the cell's edge, so no mip level reads a neighbour.
const vec3 inset = vec3(vec2(4.0 / silhouette_side), 0.0);

// Coverage, and the top and bottom of what is there.
vec3 column_at(vec2 place, float level) {
    return textureLod(silhouettes, vec3((cell.xy + place) / float(silhouettes_per_row), cell.z), level).xyz;
}

// The share of the light that is stopped along a path through the unit box.
float march(vec3 from, vec3 path) {
    float level = level_and_strength.x;
    float texels = length(path.xy) * silhouette_side;

    // Steps are as long for every pixel of a decal, and two neighbouring ones are summed, or thin walls would stripe.
    float longest = min(length(box_ray.xy) / max(abs(box_ray.z), 1e-6), 1.2) * silhouette_side;
    float stride = max(longest / most_steps, exp2(level) * 1.6);
    if (longest < stride * 2.0) return column_at(from.xy + path.xy * 0.5, min(level, last_silhouette_level)).x;
    level = min(log2(stride / 1.6), last_silhouette_level);
    // A whole level reads one mipmap, not two.
    level = floor(level) + clamp(fract(level) * 4.0 - 1.0, 0.0, 1.0);
    float steps = texels / stride;
    vec3 advance = path / steps;
    // A column fades out over one step's rise, or flat roofs would stripe.
    float per_rise = 1.0 / max(abs(advance.z), 1.0 / 24.0);
    float strongest = 0.0;
    float previous = 0.0;
    for (vec3 at = from; steps > -1.0 && strongest < 1.0; steps -= 1.0, at += advance) {
        vec3 column = column_at(clamp(at.xy, inset.xy, 1.0 - inset.xy), level);
        float beyond = max(at.z * column.x - column.y, column.z - at.z * column.x);
        float here = clamp(column.x - beyond * per_rise, 0.0, column.x);
        strongest = max(strongest, here + previous);
        previous = here;
    }
    return min(strongest, 1.0);
}

void main() {
    vec3 start = box_origin + box_axes * spot_at(gl_FragCoord.xy);

    vec3 per_ray = 1.0 / mix(box_ray, vec3(1e-12), equal(box_ray, vec3(0.0)));
    vec3 low = (inset - start) * per_ray;
    vec3 high = (1.0 - inset - start) * per_ray;
    vec3 entries = min(low, high);
    vec3 exits = max(low, high);
    float enter = max(max(entries.x, entries.y), max(entries.z, 0.0));
    float leave = min(min(exits.x, exits.y), exits.z);
    if (!(enter < leave)) discard;

    const float circle_radius = 0.5 - silhouette_margin / silhouette_side;
    float cover = cell.z < 0.0 ? 1.0 - smoothstep(0.5, 1.0, distance(start.xy, vec2(0.5)) / circle_radius)
                               : march(start + box_ray * enter, box_ray * (leave - enter));
    result = vec4(cover * level_and_strength.y);
}
