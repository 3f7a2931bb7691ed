// Define DIRECTION as in or out. Every value is set up again for every triangle, which is most of what a small one
// costs. So values are packed, classic and HD layers share them, and a pixel works out its own place in the world.
// Light is taken at the centroid: carried on past the edge of a tiny triangle, it would sparkle.
layout(location = 0) DIRECTION vec2 uv;
layout(location = 1) flat DIRECTION uvec2 diffuse_flags; // a texture's place; the flags, under alpha as a half
#ifndef DEPTH_ONLY
layout(location = 2) centroid DIRECTION vec3 normal_or_lit; // a classic layer's colour in the sun
#if defined(WITH_HD) || defined(SHADOW_MAP)
layout(location = 3) centroid DIRECTION vec3 tangent_or_shaded; // and out of it
#endif
#ifdef WITH_HD
// Not read from a buffer by each pixel: that delays its lookups, and llvmpipe reads 0 just outside a triangle.
layout(location = 4) flat DIRECTION uvec2 maps;          // Surface.maps
layout(location = 5) flat DIRECTION uvec3 tint_team_rim; // the first two alphas hold the emissive gain, as a half
#ifdef LAMPS
layout(location = 6) centroid DIRECTION vec3 lamps;
#endif
#endif
#endif
