#pragma once

#include <optional>
#include <string>
#include <string_view>

// Our own art, drawn in place of models and textures that only the game has.
namespace farsight {

struct Appearance;
struct Image;
namespace mdx {
struct Model;
}

struct StandIn {
    std::string key;     // equal keys, equal art
    bool helper = false; // invisible in the game, like a pathing blocker: hidden by default
};

// Judges by the model's path and the base type id. A stock building is sized to its footprint.
StandIn choose_stand_in(const Appearance& appearance, int variation, char tileset);

// The model for a key from choose_stand_in(), at the size of the game's model at scale 1.
mdx::Model build_stand_in(std::string_view key);

// The texture for a path that a stand-in model names; nothing for any other path.
std::optional<Image> stand_in_texture(std::string_view name);

// A calm material guessed from a missing texture's path. `additive` gives a soft glow on black.
Image neutral_texture(std::string_view path, bool additive);

} // namespace farsight
