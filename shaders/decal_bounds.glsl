// Lifts a decal onto the heightmap and bounds it on screen. Needs frame.glsl and decal_block.glsl.
#include "left_of.glsl"

layout(binding = 1) uniform sampler2D height_pyramid;

// The lowest and highest ground in a rectangle, as HeightPyramid::range() finds them.
vec2 height_range(vec2 centre, vec2 half_size) {
    vec2 low = (centre - half_size - decals.ground_origin) * decals.squares_per_unit;
    vec2 high = (centre + half_size - decals.ground_origin) * decals.squares_per_unit;
    int side = textureSize(height_pyramid, 0).x;
    int level = min(findMSB(uint(max(high.x - low.x, high.y - low.y) * 0.5)) + 1, findMSB(side));
    int last = (side >> level) - 1;
    ivec2 from = ivec2(floor(low)) >> level;
    ivec2 to = min(ivec2(floor(high)) >> level, from + 2);
    vec2 range = vec2(1e30, -1e30);
    for (int y = from.y; y <= to.y; ++y) {
        for (int x = from.x; x <= to.x; ++x) {
            ivec2 square = decals.wraps != 0u ? ivec2(x, y) & last : clamp(ivec2(x, y), 0, last);
            vec2 found = texelFetch(height_pyramid, square, level).xy;
            range = vec2(min(range.x, found.x), max(range.y, found.y));
        }
    }
    return range;
}

// This vertex's corner of a quad that covers, on screen, all the ground in a rectangle turned to `axis`.
vec4 cover_ground(vec2 centre, vec2 axis, vec2 half_size, float margin_pixels) {
    vec2 heights = height_range(centre, abs(axis) * half_size.x + abs(axis.yx) * half_size.y);
    vec3 middle = vec3(centre, (heights.x + heights.y) * 0.5);
    float slack = decals.slack + decals.slack_pixels * units_per_pixel(middle);
    vec4 origin = frame.view_projection * vec4(middle, 1.0);
    vec4 along = frame.view_projection * vec4(axis * half_size.x, 0.0, 0.0);
    vec4 across = frame.view_projection * vec4(left_of(axis) * half_size.y, 0.0, 0.0);
    vec4 upward = frame.view_projection[2] * ((heights.y - heights.x) * 0.5 + slack);

    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    bool passes_the_eye = origin.w - abs(along.w) - abs(across.w) - abs(upward.w) <= origin.w * 0.01;
    if (passes_the_eye) return vec4(corner * 2.0 - 1.0, 0.5, 1.0);

    // The quad turns with the rectangle, which wastes fewer pixels than an upright one.
    vec2 half_viewport = frame.viewport * 0.5;
    vec2 heading = (along.xy - origin.xy / origin.w * along.w) * half_viewport;
    heading = dot(heading, heading) > 1e-12 ? normalize(heading) : vec2(1.0, 0.0);
    mat2 turn = mat2(heading, left_of(heading));
    vec2 low = vec2(1e30);
    vec2 high = vec2(-1e30);
    for (int i = 0; i < 8; ++i) {
        vec3 signs = vec3(i & 1, (i >> 1) & 1, i >> 2) * 2.0 - 1.0;
        vec4 clip = origin + along * signs.x + across * signs.y + upward * signs.z;
        vec2 place = (clip.xy / clip.w * half_viewport) * turn;
        low = min(low, place);
        high = max(high, place);
    }
    return vec4(turn * mix(low - margin_pixels, high + margin_pixels, corner) / half_viewport, 0.5, 1.0);
}
