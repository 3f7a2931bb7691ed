#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "core/text.h"
#include "stand_ins/kit/pattern.h"
#include "stand_ins/models/name_match.h"
#include "stand_ins/stand_ins.h"
#include "world/team_colours.h"

namespace farsight {
namespace {

enum class Form { solid, foliage, puff, ring, clear };

struct Guess {
    std::string_view words;
    u32 colour;
    Form form = Form::solid;
    Substance substance = Substance::plain;
};

using enum Form;

constexpr Guess guesses[] = {
    {"rock natural cave cliff boulder golem", 0x8A857A, solid, Substance::rock},
    {"barrenrock barrensnatural", 0xB08C5C, solid, Substance::rock},
    {"stone castle townhall tower city wall brick ruins building altar temple dalaran garrison bunker portal ziggurat "
     "bridge statue",
     0xA8A498, solid, Substance::rubble},
    {"dungeon dungeonnatural onyx graveyard altarofstorms", 0x7C7674, solid, Substance::rock},
    {"wood log trunk bark barrel ship boat wharf ballista catapult lumber beam handle doodads market fruitstand house "
     "base "
     "barraks barracks bow",
     0x94704A, solid, Substance::bark},
    {"roof shingle", 0xA85C44, solid, Substance::shingles},
    {"dirt dirtrough mud", 0x806A4C, solid, Substance::rock},
    {"grass", 0x5C7C3C, solid, Substance::rock},
    {"ice icenatural frozen crystal snow frost", 0xA8CCE4, solid, Substance::rock},
    {"lava lavacracks", 0xC85820, solid, Substance::rock},
    {"sword axe blade shield helmet armor armour chain iron steel footman captain forge knife", 0x9098A4, solid,
     Substance::metal},
    {"gold", 0xD8B04C, solid, Substance::metal},
    {"skeleton bone skull", 0xD0C8AC},
    {"gutz blood heart", 0x70302C},
    {"orc grunt", 0x748850},
    {"water", 0x6CA0C0, solid, Substance::water},
    {"white", 0xFFFFFF},
    {"black", 0x101012},
    {"leaf leaves tree canopy foliage branch fir pine bush plant plantlife vine fern flower details", 0x5C8C3C,
     foliage},
    {"cloud smoke dust fog mist tornado ghost", 0xC8C4BC, puff},
    {"foam wake waterwake waterblob waterfall shoreline bubble splash", 0xD8ECF4, puff},
    {"fire flame torch lavaball cloudsfire", 0xFF9838, puff},
    {"glow flare star zap lightning ribbon energy particle pixies", 0xFFF4E0, puff},
    {"shockwave rune aura firering glyph target areaofeffect", 0xD0E0FF, ring},
    {"shadow splat bloodsplash bloodsput bloodsplut", 0x000000, clear},
};

constexpr std::pair<std::string_view, u32> hues[] = {
    {"red", 0xE05040},    {"blue", 0x5890F0},   {"azure", 0x5890F0},  {"green", 0x60D060},
    {"yellow", 0xFFD860}, {"purple", 0xB070F0}, {"bronze", 0xB08848}, {"brown", 0x886040},
};

constexpr int side = 128;

// Most unknown textures are skins of units, so the fallback is the muted tone of leather, fur or cloth.
Guess guess_for(const SearchableName& name, std::string_view stem) {
    const Guess* best =
        std::ranges::max_element(guesses, {}, [&](const Guess& guess) { return name.longest_of(guess.words); });
    if (name.has(best->words)) return *best;
    constexpr std::array<u32, 4> tones{0x9C8C78, 0x8C8878, 0x948070, 0x888C90};
    return {"", tones[hash_text(lower(stem)) % tones.size()], solid, Substance::plaster};
}

// The game keeps each team's colour and glow in a numbered file, which models may name directly.
std::optional<Image> team_texture(std::string_view stem) {
    const std::string name = lower(stem);
    const bool glow = name.starts_with("teamglow");
    if ((!glow && !name.starts_with("teamcolor")) || !SearchableName(name.substr(name.size() - 2)).has("0 1 2"))
        return std::nullopt;
    const vec3 colour = team_colour((name[name.size() - 2] - '0') * 10 + name.back() - '0');
    return painted(side, [&](vec2 uv) { return vec4(colour * (glow ? soft_disc(uv) : 1.0f), 1); });
}

// Flip-books name their grid, as in Clouds8x8; each cell then needs its own puff.
float cells_across(const SearchableName& name) {
    return name.has("8x8") ? 8 : name.has("4x4") ? 4 : 1;
}

// Most of the game's textures are atlases, of which a face shows a small part, so the pattern is fine and repeats.
Image material(vec3 colour, Substance substance) {
    constexpr int repeats = 2;
    const ReliefMap relief(substance, side);
    return painted(side * repeats, [&](vec2 uv) {
        return vec4(colour * glm::mix(1.0f, relief.at(uv * static_cast<float>(repeats)).tone + 0.12f, 0.8f), 1);
    });
}

// Dense in the middle and ragged at the edge, which suits both a single card and part of an atlas.
vec4 leaves_at(vec3 colour, vec2 uv) {
    const Relief leaf = relief_of(Substance::leaves, uv);
    const float gaps = 0.2f + 0.6f * glm::smoothstep(0.3f, 0.6f, glm::length(uv - 0.5f));
    return {colour * leaf.tone * 1.1f, leaf.height > gaps ? 1 : 0};
}

} // namespace

Image neutral_texture(std::string_view path, bool additive) {
    const std::string_view stem = without_extension(file_name_of(path));
    if (const std::optional<Image> image = team_texture(stem)) return *image;
    const SearchableName name(stem);
    const Guess guess = guess_for(name, stem);
    vec3 colour = from_hex(guess.colour);
    for (const auto& [word, hue] : hues) {
        if (name.has(word)) colour = glm::mix(colour, from_hex(hue), guess.form == solid ? 0.5f : 0.9f);
    }

    if (guess.form == solid && !additive) return material(colour, guess.substance);
    if (guess.form == foliage && !additive) return painted(side, [&](vec2 uv) { return leaves_at(colour, uv); });

    const float cells = cells_across(name);
    return painted(side, [&](vec2 uv) {
        const vec2 inside = glm::fract(uv * cells);
        float cover = soft_disc(inside);
        if (guess.form == ring)
            cover = 0.6f * glm::smoothstep(0.09f, 0.0f, std::abs(glm::length(inside - 0.5f) - 0.38f));
        if (guess.form == clear) cover *= 0.25f;
        if (additive) return vec4(colour * cover * cover * (guess.form == solid ? 0.45f : 0.8f), 1);
        return vec4(colour, cover * (0.35f + 0.6f * tiling_clouds(uv, ivec2(4 * cells), 31)));
    });
}

} // namespace farsight
