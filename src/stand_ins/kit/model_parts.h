#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "formats/mdx.h"
#include "stand_ins/kit/mesh_builder.h"

namespace farsight {

struct Image;

// The length of the one sequence, "Stand", in milliseconds.
inline constexpr int stand_length = 6000;

inline constexpr std::string_view palette_path = "Farsight\\Palette.tga";

// A complete SD model, coloured from the palette. It has at most three geosets: lit, unlit and team-coloured.
mdx::Model palette_model(const MeshBuilder& mesh, std::string_view name);

// The sequence, bones, emitters and ribbons of `mesh`, without geosets. Bone n is joint n.
mdx::Model rigged_model(const MeshBuilder& mesh, std::string_view name);

// The images behind the texture paths that those models name; nothing for any other path.
std::optional<Image> kit_texture(std::string_view path);
std::span<const std::string_view> kit_texture_paths();

// These return the index of what they add. An equal texture is shared.
int add_texture(mdx::Model& model, const mdx::Texture& texture);
int add_material(mdx::Model& model, std::vector<mdx::Layer> layers);
mdx::Layer sd_layer(int texture, mdx::FilterMode filter = mdx::FilterMode::opaque, u32 flags = 0);

// The triangles of `mesh` whose paint is `wanted`, with palette UVs and one matrix group per joint.
mdx::Geoset geoset_of(const MeshBuilder& mesh, const std::function<bool(Paint)>& wanted);

// Adds a geoset unless it is empty, multiplying its textures by `colour`.
void add_geoset(mdx::Model& model, mdx::Geoset geoset, std::vector<mdx::Layer> layers, vec3 colour = vec3(1));

// What an HD geoset has: tangents that follow the first UV set, and skin weights in place of matrix groups.
void make_hd(mdx::Geoset& geoset);

} // namespace farsight
