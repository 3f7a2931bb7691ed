#include "art/solid_split.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "art/texture_store.h"
#include "art/triangle_sight.h"
#include "core/radix_sort.h"
#include "formats/mdx.h"

namespace farsight {
namespace {

// Where a texture has holes, as a table of summed areas.
class HoleMap {
public:
    explicit HoleMap(const TextureData& texture) {
        constexpr int longest_side = 512;
        // Well above the alpha test's 0.75, since a texel of this level is the mean of several.
        constexpr u8 least_solid_alpha = 244;
        int level = 0;
        while (std::max(texture.width, texture.height) >> level > longest_side) ++level;
        const Image image = decode(texture, level);
        size_ = {image.width, image.height};
        sums_.resize(static_cast<std::size_t>(size_.x + 1) * (size_.y + 1));
        for (int y = 0; y < size_.y; ++y) {
            u32 in_row = 0;
            for (int x = 0; x < size_.x; ++x) {
                in_row += image.at(x, y).a < least_solid_alpha ? 1 : 0;
                sums_[index_of(x + 1, y + 1)] = sums_[index_of(x + 1, y)] + in_row;
            }
        }
    }

    bool any_within(vec2 low, vec2 high, const TextureUse& use) const {
        const glm::bvec2 repeats(use.repeat_u, use.repeat_v);
        ivec2 from(0), to = size_;
        for (int axis = 0; axis < 2; ++axis) {
            const float shift = repeats[axis] ? std::floor(low[axis]) : 0;
            // Across the edge of a repeating texture, whole rows or columns count.
            if (repeats[axis] && high[axis] - shift > 1) continue;
            const auto side = static_cast<float>(size_[axis]);
            from[axis] = static_cast<int>(std::clamp((low[axis] - shift) * side - 0.5f, 0.0f, side - 1));
            to[axis] = static_cast<int>(std::clamp((high[axis] - shift) * side + 0.5f, 0.0f, side - 1)) + 1;
        }
        return sums_[index_of(to.x, to.y)] + sums_[index_of(from.x, from.y)] !=
               sums_[index_of(from.x, to.y)] + sums_[index_of(to.x, from.y)];
    }

private:
    std::size_t index_of(int x, int y) const { return static_cast<std::size_t>(y) * (size_.x + 1) + x; }

    ivec2 size_{0};
    std::vector<u32> sums_;
};

// Null unless the part shows one still picture on one HD layer, which writes depth.
const mdx::Layer* only_layer(const ArtModel& model, const MeshLayer& entry) {
    const std::vector<mdx::Layer>& layers = model.source->materials[entry.material].layers;
    if (entry.transparent || layers.size() != 1 || layers[0].shader != mdx::Shader::hd) return nullptr;
    const mdx::Track<i32>& picture = layers[0].textures[mdx::slot::diffuse];
    const bool still = picture.value != mdx::none && !picture.animated() && layers[0].texture_animation == mdx::none &&
                       (layers[0].flags & mdx::layer_flag::sphere_map) == 0;
    return still ? layers.data() : nullptr;
}

// Maps are seen from above, so the highest leaves go first, and hide the rest before those are shaded. Triangles that
// follow each other and share a vertex stay together.
void order_from_the_top(std::vector<u16>& indices, std::span<const ModelVertex> vertices) {
    struct Card {
        u32 height; // as ordered_bits
        std::span<const u16> indices;
    };
    std::vector<Card> cards;
    for (std::size_t at = 0; at < indices.size(); at += 3) {
        constexpr std::size_t longest_card = 3 * 32;
        const std::span<const u16> corners(&indices[at], 3);
        const bool joins = !cards.empty() && cards.back().indices.size() < longest_card &&
                           std::ranges::find_first_of(cards.back().indices, corners) != cards.back().indices.end();
        if (!joins) cards.push_back({0, corners.first(0)});
        Card& card = cards.back();
        card.indices = {card.indices.data(), card.indices.size() + 3};
        for (const u16 corner : corners) card.height = std::max(card.height, ordered_bits(vertices[corner].position.z));
    }
    std::ranges::stable_sort(cards, std::greater{}, &Card::height);
    std::vector<u16> ordered;
    for (const Card& card : cards) ordered.insert(ordered.end(), card.indices.begin(), card.indices.end());
    indices = std::move(ordered);
}

class Splitter {
public:
    Splitter(ArtModel& model, const TextureStore& textures) : model_(model), mesh_(model.mesh), textures_(textures) {}

    void split(MeshPart& part, const mdx::Layer& layer) {
        const TextureUse& use = model_.textures[layer.textures[mdx::slot::diffuse].value];
        const HoleMap* holes = layer.filter == mdx::FilterMode::alpha_test
                                   ? &holes_.try_emplace(use.id, textures_[use.id].data).first->second
                                   : nullptr;
        const bool two_sided = (layer.flags & mdx::layer_flag::two_sided) != 0;
        if (holes == nullptr && !two_sided) return;
        for (int level = 0; level < lod_count; ++level) {
            const MeshLevel& range = part.lods[level];
            if (level > 0 && range == part.lods[level - 1]) {
                part.splits.push_back(part.splits.back());
                continue;
            }
            const auto vertices =
                std::span<const ModelVertex>(mesh_.vertices).subspan(part.first_vertex + range.vertex_offset);
            std::vector<u16> solid, holed;
            for (u32 at = range.first; at + 2 < range.first + range.count; at += 3) {
                const u16* corners = &mesh_.indices[at];
                const vec2 a = vertices[corners[0]].uv, b = vertices[corners[1]].uv, c = vertices[corners[2]].uv;
                const bool has_hole = holes != nullptr &&
                                      holes->any_within(glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c), use);
                (has_hole ? holed : solid).insert((has_hole ? holed : solid).end(), corners, corners + 3);
            }
            order_from_the_top(holed, vertices);
            // Level 0 is seen from so near that no picture made here would find every gap.
            const bool one_sided = two_sided && level > 0 && add_backs(solid, vertices, level);
            part.splits.push_back({stored(solid, range), stored(holed, range), one_sided});
        }
    }

private:
    // Adds the reverse of each triangle whose back can be seen, unless that is too many for culling to pay.
    static bool add_backs(std::vector<u16>& indices, std::span<const ModelVertex> vertices, int level) {
        // About the width at which the level comes into use.
        const int side = std::clamp(static_cast<int>(2 / lod_errors[level]), 32, 160);
        const std::vector<bool> seen = backs_seen(vertices, indices, side);
        if (4 * std::ranges::count(seen, true) > std::ssize(seen)) return false;
        for (std::size_t i = 0; i < seen.size(); ++i) {
            if (seen[i]) indices.insert(indices.end(), {indices[3 * i + 1], indices[3 * i], indices[3 * i + 2]});
        }
        return true;
    }

    IndexRange stored(const std::vector<u16>& indices, IndexRange whole) {
        if (std::ranges::equal(indices, std::span(mesh_.indices).subspan(whole.first, whole.count))) return whole;
        const auto first = static_cast<u32>(mesh_.indices.size());
        mesh_.indices.insert(mesh_.indices.end(), indices.begin(), indices.end());
        return {first, static_cast<u32>(indices.size())};
    }

    const ArtModel& model_;
    Mesh& mesh_;
    const TextureStore& textures_;
    std::map<TextureId, HoleMap> holes_;
};

} // namespace

void split_solid_triangles(ArtModel& model, const TextureStore& textures) {
    // Fewer are not worth a draw of their own.
    constexpr u32 fewest_indices = 3 * 100;
    Splitter splitter(model, textures);
    for (const MeshLayer& entry : model.mesh.layers) {
        MeshPart& part = model.mesh.parts[entry.part];
        const mdx::Layer* layer = only_layer(model, entry);
        if (layer != nullptr && part.lods[0].count >= fewest_indices) splitter.split(part, *layer);
    }
}

} // namespace farsight
