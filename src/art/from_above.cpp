#include "art/from_above.h"

#include <algorithm>

#include "art/stand_poser.h"
#include "art/triangle_sight.h"

namespace farsight {
namespace {

// Finer levels are seen from near enough to show a triangle that the pictures missed.
constexpr int first_level_from_above = 7;
// Fewer are not worth the time at load, and more would need large pictures.
constexpr u32 fewest_indices_from_above = 3 * 64, most_indices_from_above = 3 * 3000;
// A few degrees under least_rise_from_above, for objects that lean or are stretched a little.
constexpr float least_rise_pictured = 0.42f;

// Whether the geoset's triangles always hide what lies behind them.
bool hides_itself(const mdx::Material& material, bool solid_only) {
    const mdx::Layer& base = material.layers[0];
    const bool covers = base.filter == mdx::FilterMode::opaque || solid_only;
    const bool lasts = !base.alpha.animated() && base.alpha.value > 0.5f;
    return covers && lasts && (base.flags & mdx::layer_flag::no_depth_write) == 0 &&
           std::ranges::all_of(material.layers, [&](const mdx::Layer& layer) {
               return (layer.flags & mdx::layer_flag::no_depth_test) == 0 &&
                      ((layer.flags ^ base.flags) & mdx::layer_flag::two_sided) == 0;
           });
}

class Viewpoints {
public:
    explicit Viewpoints(ArtModel& model) : model_(model), mesh_(model.mesh) {}

    // Empty if the rest is not worth leaving out.
    IndexRange seen_of(IndexRange range, u32 first_vertex, bool two_sided) {
        if (range.count < fewest_indices_from_above || range.count > most_indices_from_above) return {};
        if (poses_.empty()) pose();
        const std::vector<u16> indices(&mesh_.indices[range.first], &mesh_.indices[range.first] + range.count);
        std::vector<vec3> places(std::ranges::max(indices) + std::size_t{1});
        const std::vector<bool> seen = seen_from_above(indices, two_sided, least_rise_pictured, [&](int picture) {
            for (std::size_t i = 0; i < places.size() && (picture == 0 || poses_.size() > 1); ++i)
                places[i] = posed_position(mesh_.vertices[first_vertex + i], poses_[picture % poses_.size()]);
            return std::span<const vec3>(places);
        });
        if (seen.empty()) return {};
        const auto first = static_cast<u32>(mesh_.indices.size());
        for (std::size_t i = 0; i < 3 * seen.size(); ++i) {
            if (seen[i / 3]) mesh_.indices.push_back(indices[i]);
        }
        return {first, static_cast<u32>(mesh_.indices.size()) - first};
    }

private:
    void pose() {
        StandPoser poser(model_);
        for (int sample = 0; sample < (model_.skeleton->moves(model_.stand) ? StandPoser::samples : 1); ++sample) {
            const std::span<const mat4> joints = poser.pose(sample, nullptr);
            poses_.emplace_back(joints.begin(), joints.end());
        }
    }

    const ArtModel& model_;
    Mesh& mesh_;
    std::vector<std::vector<mat4>> poses_;
};

} // namespace

void add_views_from_above(ArtModel& model) {
    if (model.skeleton->has_billboards()) return;
    Viewpoints viewpoints(model);
    for (const MeshLayer& entry : model.mesh.layers) {
        MeshPart& part = model.mesh.parts[entry.part];
        const mdx::Material& material = model.source->materials[entry.material];
        const bool split = !part.splits.empty();
        if (entry.layer != 0 || entry.transparent || !hides_itself(material, split)) continue;
        for (int level = first_level_from_above; level < lod_count; ++level) {
            const MeshLevel& whole = part.lods[level];
            const IndexRange drawn = split ? part.splits[level].solid : IndexRange(whole);
            const bool two_sided = (material.layers[0].flags & mdx::layer_flag::two_sided) != 0 &&
                                   !(split && part.splits[level].one_sided);
            part.from_above[level] =
                level > first_level_from_above && whole == part.lods[level - 1]
                    ? part.from_above[level - 1]
                    : viewpoints.seen_of(drawn, part.first_vertex + whole.vertex_offset, two_sided);
            // Coarser levels hide less still.
            if (part.from_above[level].count == 0 && drawn.count <= most_indices_from_above) break;
        }
    }
}

} // namespace farsight
