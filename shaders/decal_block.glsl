// Mirrors DecalBlock in src/render/decal_pass.cpp.
layout(std140, binding = 2) uniform DecalBlock {
    vec2 ground_origin;
    vec2 per_ground_size;
    vec2 squares_per_unit; // of the height pyramid
    float slack;        // how far the drawn ground may stray from the heightmap: in world units, and in pixels
    float slack_pixels;
    uint wraps;
    vec4 sample_places[16];
} decals;
