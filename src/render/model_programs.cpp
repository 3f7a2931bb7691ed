#include "render/model_programs.h"

#include <array>

#include "render/texture_arrays.h"

namespace farsight {

std::vector<ModelVariant> every_model_variant() {
    std::vector<ModelVariant> variants{{ModelProgram::depth_only}};
    for (u32 features = 0; features < 2 * model_feature::channels; ++features) {
        const auto has = [&](u32 bit) { return (features & bit) != 0; };
        if (has(model_feature::only_pbr | model_feature::channels) && !has(model_feature::hd)) continue;
        if (has(model_feature::only_pbr) && has(model_feature::channels)) continue;
        if (!has(model_feature::discard_backs)) {
            variants.push_back({ModelProgram::solid, features});
            variants.push_back({ModelProgram::cutout, features});
        }
        // A merged call either writes depth, and then discards backs, or shares its program with effects.
        if (has(model_feature::only_pbr) || has(model_feature::discard_backs) == has(model_feature::effects)) continue;
        variants.push_back({ModelProgram::merged, features});
        if (has(model_feature::effects)) variants.push_back({ModelProgram::dual_source, features});
    }
    return variants;
}

std::vector<std::string_view> defines_of(ModelVariant variant) {
    constexpr std::array<std::string_view, 5> programs{"SOLID", "CUTOUT", "MERGED", "MERGED", "DEPTH_ONLY"};
    constexpr std::array<std::string_view, 8> features{"WITH_HD", "ONLY_PBR",   "WITH_EFFECTS", "DISCARD_BACKS",
                                                       "FOG",     "SHADOW_MAP", "LAMPS",        "CHANNELS"};
    std::vector<std::string_view> defines{programs[static_cast<std::size_t>(variant.program)]};
    if (variant.program == ModelProgram::dual_source) defines.emplace_back("DUAL_SOURCE");
    for (std::size_t bit = 0; bit < features.size(); ++bit) {
        if ((variant.features >> bit & 1) != 0) defines.push_back(features[bit]);
    }
    return defines;
}

GLuint model_program(gl::Device& device, ModelVariant variant) {
    std::vector<std::string_view> defines = defines_of(variant);
    if (TextureArrays::most_arrays(device.limits()) == TextureArrays::few_arrays) defines.emplace_back("FEW_ARRAYS");
    if (device.limits().any_sampler_index) defines.emplace_back("ANY_ARRAY_INDEX");
    return device.program("model.vert", "model.frag", defines);
}

} // namespace farsight
