// As in src/art/silhouette.h and src/render/decal_pass.cpp.
const float silhouette_side = 64.0;
const float silhouette_margin = 6.0;
const float last_silhouette_level = 3.0;
const uint silhouettes_per_row = 16u;
