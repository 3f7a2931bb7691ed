#include "art/model_textures.h"

#include <fmt/core.h>

#include <algorithm>

#include "art/from_above.h"
#include "art/solid_split.h"
#include "core/text.h"
#include "formats/mdx.h"
#include "stand_ins/stand_ins.h"
#include "storage/assets.h"
#include "world/appearance.h"

namespace farsight {
namespace {

// How a model uses a texture, which decides what can stand in for it.
struct Usage {
    int slot = mdx::none; // none: nothing draws it
    bool hd = false;
    bool only_additive = true;
    bool alpha_tested = false;
};

std::vector<Usage> usages_of(const mdx::Model& model) {
    std::vector<Usage> usages(model.textures.size());
    const auto use = [&](int texture, int slot, bool hd, mdx::FilterMode filter) {
        if (texture == mdx::none) return;
        Usage& usage = usages[texture];
        if (usage.slot == mdx::none || slot < usage.slot) usage.slot = slot;
        usage.hd |= hd;
        usage.alpha_tested |= filter == mdx::FilterMode::alpha_test;
        usage.only_additive &= filter == mdx::FilterMode::additive || filter == mdx::FilterMode::add_alpha;
    };
    for (const mdx::Material& material : model.materials) {
        for (const mdx::Layer& layer : material.layers) {
            const bool hd = layer.shader == mdx::Shader::hd;
            for (int slot = 0; slot < mdx::slot::count; ++slot) {
                use(layer.textures[slot].value, slot, hd, layer.filter);
                for (const i32 key : layer.textures[slot].keys) use(key, slot, hd, layer.filter);
            }
        }
    }
    for (const mdx::ParticleEmitter& emitter : model.particle_emitters)
        use(emitter.texture, mdx::slot::diffuse, false, emitter.filter);
    return usages;
}

std::string replaceable_path(u32 id, const Appearance& appearance) {
    if (static_cast<int>(id) == appearance.replaceable_id && !appearance.replaceable_texture.empty())
        return appearance.replaceable_texture;
    const auto file = [](std::string_view name) { return fmt::format("ReplaceableTextures\\{}", name); };
    switch (id) {
        case 11: return file("Cliff\\Cliff0");
        case 31: return file("LordaeronTree\\LordaeronSummerTree");
        case 32: return file("AshenvaleTree\\AshenTree");
        case 33: return file("BarrensTree\\BarrensTree");
        case 34: return file("NorthrendTree\\NorthTree");
        case 35: return file("Mushroom\\MushroomTree");
        case 36: return file("RuinsTree\\RuinsTree");
        case 37: return file("OutlandMushroomTree\\MushroomTree");
        default: return {};
    }
}

std::vector<std::string> candidates_for(const std::string& path, const mdx::Texture& texture, const Usage& usage,
                                        const std::string& model_name) {
    if (texture.replaceable_id == 0) {
        // A few stock models name textures that exist only beside them.
        const std::string folder = model_name.substr(0, model_name.size() - file_name_of(model_name).size());
        return {path, folder + std::string(file_name_of(path))};
    }
    constexpr std::array<std::string_view, 4> suffixes{"_diffuse", "_normal", "_orm", "_emissive"};
    if (!usage.hd || usage.slot >= static_cast<int>(suffixes.size())) return {path};
    const std::string suffixed = std::string(without_extension(path)).append(suffixes[usage.slot]);
    return usage.slot == mdx::slot::diffuse ? std::vector{suffixed, path} : std::vector{suffixed};
}

Image stand_in_for(const std::string& path, const Usage& usage) {
    if (std::optional<Image> own = stand_in_texture(path)) return std::move(*own);
    Image guess = neutral_texture(path, usage.only_additive);
    // A name can pass for smoke or shadow, as HeroShadowHunter does, and the alpha test would leave nothing of that.
    const auto passing = std::ranges::count_if(guess.pixels, [](Rgba pixel) { return pixel.a >= 192; });
    if (usage.alpha_tested && passing < std::ssize(guess.pixels) / 8) return neutral_texture("", false);
    return guess;
}

} // namespace

std::vector<TextureChoice> choose_textures(const mdx::Model& model, const std::string& model_name,
                                           const Appearance& appearance, const Assets* assets, ArtMode art) {
    const std::vector<Usage> usages = usages_of(model);
    std::vector<TextureChoice> choices(model.textures.size());
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const mdx::Texture& texture = model.textures[i];
        const Usage& usage = usages[i];
        TextureChoice& choice = choices[i];
        choice.use = {.repeat_u = texture.repeat_u, .repeat_v = texture.repeat_v};
        if (texture.replaceable_id == mdx::team_colour_id || texture.replaceable_id == mdx::team_glow_id) {
            choice.use.id = texture.replaceable_id == mdx::team_colour_id ? TextureStore::white : TextureStore::glow;
            choice.use.team = true;
            continue;
        }
        // SD draws an HD layer from its diffuse map and the team mask in its ORM map.
        const bool needed = usage.slot == mdx::slot::diffuse || usage.slot == mdx::slot::orm ||
                            (art != ArtMode::sd && usage.slot != mdx::none && usage.slot != mdx::slot::team_colour);
        const std::string path =
            texture.replaceable_id != 0 ? replaceable_path(texture.replaceable_id, appearance) : texture.path;
        choice.use.missing = true;
        if (!needed) continue;

        TextureStore::Request& request = choice.request;
        request.name = path;
        request.stand_in = [path, usage] { return stand_in_for(path, usage); };
        const auto asset =
            assets != nullptr && !path.empty()
                ? assets->find_first(candidates_for(path, texture, usage, model_name), AssetKind::texture, art)
                : std::nullopt;
        choice.use.missing = !asset;
        choice.not_found = !asset && !path.empty();
        if (asset) {
            request.key = asset->identity;
            request.origin = fmt::format("{} in {}", asset->name, asset->origin);
            request.read = [asset] { return read_texture(asset->read()); };
        } else if (usage.slot == mdx::slot::diffuse) {
            request.key = fmt::format("\n{} {} {}", usage.only_additive, usage.alpha_tested, fold_name(path));
        }
    }
    return choices;
}

void learn_textures(ArtModel& model, const TextureStore& textures) {
    for (TextureUse& use : model.textures) {
        const ArtTexture& texture = textures[use.id];
        use.missing |= !texture.fault.empty();
        // Most stock layers name a small black picture as their emissive map.
        use.black = texture.full_size == ivec2(texture.thumbnail.width, texture.thumbnail.height) &&
                    std::ranges::all_of(texture.thumbnail.pixels,
                                        [](Rgba pixel) { return (pixel.r | pixel.g | pixel.b) == 0; });
    }
    split_solid_triangles(model, textures);
    add_views_from_above(model);
}

} // namespace farsight
