#pragma once

#include <algorithm>

#include "art/animation.h"
#include "art/mesh.h"

namespace farsight {

// Poses a model at moments of its stand.
class StandPoser {
public:
    static constexpr int samples = 12; // in one loop

    explicit StandPoser(const ArtModel& model)
        : model_(model), nodes_(model.skeleton->size()), joints_(model.mesh.joints.size()) {}

    AnimationTime moment(int sample) const {
        const mdx::Model& source = *model_.source;
        const float share = static_cast<float>(sample) / samples;
        const i32 length = model_.stand < 0 ? 0 : source.sequences[model_.stand].length();
        const i32 longest = source.global_sequences.empty() ? 0 : std::ranges::max(source.global_sequences);
        return {model_.stand, share * static_cast<float>(length), share * static_cast<float>(longest)};
    }

    std::span<const mat4> pose(int sample, const Viewer* viewer) {
        model_.skeleton->pose(moment(sample), viewer, nodes_);
        pose_joints(model_.mesh, nodes_, joints_);
        return joints_;
    }

    float alpha(const MeshLayer& layer, int sample) const {
        const mdx::Model& source = *model_.source;
        return sample_geoset(source, layer.geoset, moment(sample)).a *
               sample_layer(source, source.materials[layer.material].layers[layer.layer], moment(sample)).alpha;
    }

private:
    const ArtModel& model_;
    std::vector<mat4> nodes_;
    std::vector<mat4> joints_;
};

} // namespace farsight
