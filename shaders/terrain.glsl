// Mirrors TerrainBlock and the texture units of src/render/terrain_textures.cpp.
layout(std140, binding = 2) uniform TerrainBlock {
    vec2 origin;
    vec2 cells;
    vec2 per_cells;
    vec2 per_corners;
    float per_cell;
    float baked_shadow; // 1 while war3map.shd is drawn
    float mottle;       // 1 on stand-in ground, whose pictures are even
    float cell_level;   // the mipmap of ground_cells that has one texel
    float relief_level; // and of ground_relief
} terrain;

layout(binding = 0) uniform sampler2D grain;
layout(binding = 1) uniform sampler2D ripples;
layout(binding = 2) uniform usampler2D tile_cells;
layout(binding = 3) uniform usampler2D wet_tiles;
layout(binding = 4) uniform sampler2D corner_shading;
layout(binding = 5) uniform sampler2D smooth_heights;
layout(binding = 6) uniform sampler2D baked_shadow;
layout(binding = 7) uniform sampler2DArray ground_cells;
layout(binding = 8) uniform sampler2DArray cliff_images;
layout(binding = 9) uniform sampler2DArray water_frames;
layout(binding = 11) uniform sampler2DArray ground_relief;

// Counts cells, which on a map are tiles, from the south-west corner.
vec2 place_of(vec2 world) {
    return (world - terrain.origin) * terrain.per_cell;
}

ivec2 cell_at(vec2 place) {
    return ivec2(clamp(place, vec2(0.0), terrain.cells - 1.0));
}

// Mirrors MapSurface::shading.
struct Shading {
    vec3 normal;
    float light; // less outside the playable area
    float mottle;
};

Shading map_shading(vec2 place) {
    vec4 texel = textureLod(corner_shading, (place + 0.5) * terrain.per_corners, 0.0);
    vec2 tilt = texel.xy * (255.0 / 127.0) - 128.0 / 127.0;
    return Shading(vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0))), clamp(1.2 - texel.z, 0.4, 1.0),
                   (texel.w - 0.5) * terrain.mottle);
}
