#pragma once

#include <fmt/format.h>

#include <atomic>
#include <charconv>

#include "core/random.h"
#include "storage/assets.h"
#include "support/tiny_map.h"
#include "world/document.h"

namespace farsight::test {

// The files of any number of HD units, made as they are read, so that gigabytes of them take no room. With sides of
// up to 2048, a unit has 22 MB of textures, like one of the game's. Names are "N.mdx" and "N.dds".
class HdArmy final : public Source {
public:
    static constexpr std::array material_halvings{0, 1, 1, 2, 2};
    static constexpr std::array slot_formats{TextureFormat::bc1, TextureFormat::bc5, TextureFormat::bc3};
    static constexpr int textures_per_unit = material_halvings.size() * slot_formats.size();

    explicit HdArmy(int longest_side) : longest_side_(longest_side) {}

    // Noise, which is valid in every block format.
    TextureData texture(int number) const {
        const int side = longest_side_ >> material_halvings[number % textures_per_unit / slot_formats.size()];
        TextureData data{slot_formats[number % slot_formats.size()], side, side};
        Random random(number);
        for (int level = 0; level < level_count(side, side); ++level) {
            Bytes& bytes =
                data.levels.emplace_back(level_bytes(data.format, level_side(side, level), level_side(side, level)));
            for (std::size_t at = 0; at < bytes.size(); at += sizeof(u32)) {
                const auto word = static_cast<u32>(random.next());
                std::memcpy(&bytes[at], &word, sizeof word);
            }
        }
        return data;
    }
    int textures_read() const { return textures_read_; }

    std::optional<Bytes> read(std::string_view name) const override {
        if (const auto unit = number_in(name, ".mdx")) return mdx::write(model(*unit));
        const auto number = number_in(name, ".dds");
        if (!number) return std::nullopt;
        ++textures_read_;
        return write_dds(texture(*number));
    }
    // Loading asks only whether a file is there.
    std::optional<u64> size_of(std::string_view name) const override {
        return number_in(name, ".mdx") || number_in(name, ".dds") ? std::optional<u64>(0) : std::nullopt;
    }
    std::vector<std::string> list() const override { return {}; }
    std::string describe() const override { return "generated"; }

    static std::optional<int> number_in(std::string_view name, std::string_view extension) {
        int number = 0;
        const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
        return error == std::errc() && name.substr(end - name.data()) == extension ? std::optional(number)
                                                                                   : std::nullopt;
    }

private:
    static mdx::Model model(int unit) {
        mdx::Model model = slab_model(vec2(-50), vec2(50), 0, {});
        model.version = 1100;
        model.textures.clear();
        model.materials.clear();
        model.geosets.resize(material_halvings.size(), model.geosets[0]);
        for (mdx::Geoset& geoset : model.geosets) {
            mdx::Layer layer{.shader = mdx::Shader::hd};
            for (const int slot : {mdx::slot::diffuse, mdx::slot::normal, mdx::slot::orm}) {
                const auto index = static_cast<int>(model.textures.size());
                layer.textures[slot].value = index;
                model.textures.push_back({fmt::format("{}.dds", unit * textures_per_unit + index)});
            }
            geoset.material = static_cast<int>(model.materials.size());
            model.materials.push_back({.layers = {layer}});
        }
        return model;
    }

    int longest_side_;
    mutable std::atomic<int> textures_read_ = 0;
};

// Units 0 to count - 1, in rows around the origin.
inline Document parade_of(const std::shared_ptr<const HdArmy>& army, int count) {
    Document document;
    document.assets = std::make_shared<Assets>(std::shared_ptr<const Source>(army), nullptr, 'L');
    for (int unit = 0; unit < count; ++unit) {
        document.add({.kind = PlacementKind::model,
                      .position = {vec2(ivec2(unit % 16, unit / 16) - 6) * 110.0f, 0},
                      .model = fmt::format("{}.mdx", unit)});
    }
    return document;
}

} // namespace farsight::test
