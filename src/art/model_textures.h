#pragma once

#include <string>
#include <vector>

#include "art/texture_store.h"
#include "core/art_mode.h"

namespace farsight {

class Assets;
struct Appearance;

// Where an entry of a model's texture list comes from.
struct TextureChoice {
    TextureUse use; // its id is final only if `request` has no key
    TextureStore::Request request;
    bool not_found = false;
};

// One choice for each texture of `model`, which was read from the file `model_name`. Reads no texture.
std::vector<TextureChoice> choose_textures(const mdx::Model& model, const std::string& model_name,
                                           const Appearance& appearance, const Assets* assets, ArtMode art);

// Once the model's textures are loaded: marks those that are unreadable or black, and splits its solid triangles.
void learn_textures(ArtModel& model, const TextureStore& textures);

} // namespace farsight
