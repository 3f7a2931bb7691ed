#include "scene/sighting.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/radix_sort.h"
#include "formats/mdx.h"

namespace farsight {
namespace {

// What is given up unless the view is exact, in pixels.
constexpr float largest_lod_error = 0.75f;
constexpr float smallest_radius = 0.6f;
constexpr float smallest_radius_with_effects = 3;

// Smaller objects hide too little to be worth drawing in order.
constexpr float smallest_radius_sorted = 16;

// Sixteen steps for each doubling of the depth.
u32 depth_key(float depth) {
    return (std::bit_cast<u32>(std::clamp(depth, 1.0f, 65000.0f)) - std::bit_cast<u32>(1.0f)) >> 19;
}

u32 lod_for(float radius_in_pixels) {
    u32 lod = 0;
    for (int level = 1; level < lod_count; ++level)
        lod += lod_errors[level] * radius_in_pixels <= largest_lod_error ? 1 : 0;
    return lod;
}

bool has_hd_layer(const mdx::Model& model) {
    return std::ranges::any_of(model.materials, [](const mdx::Material& material) {
        return std::ranges::find(material.layers, mdx::Shader::hd, &mdx::Layer::shader) != material.layers.end();
    });
}

std::array<u8, lod_count> first_alike_levels(const Mesh& mesh) {
    std::array<u8, lod_count> first{};
    for (int level = 1; level < lod_count; ++level) {
        const bool same = std::ranges::all_of(mesh.parts, [&](const MeshPart& part) {
            return part.lods[level] == part.lods[level - 1] && part.from_above[level] == part.from_above[level - 1];
        });
        first[level] = same ? first[level - 1] : static_cast<u8>(level);
    }
    return first;
}

u32 levels_from_above(const Mesh& mesh) {
    u32 levels = 0;
    for (const MeshPart& part : mesh.parts) {
        for (int level = 0; level < lod_count; ++level) levels |= part.from_above[level].count > 0 ? 1U << level : 0;
    }
    return levels;
}

bool is_above(const View& view, vec3 point) {
    const vec3 to_eye = view.orthographic ? -view.forward : view.eye - point;
    return to_eye.z >= least_rise_from_above * glm::length(to_eye);
}

} // namespace

ModelFacts facts_of(const ArtModel& model, int sequence) {
    return {.motion = motion_of(model, sequence),
            .radius = model.reach.radius(),
            .helper = model.helper,
            .hd = has_hd_layer(*model.source),
            .first_alike = first_alike_levels(model.mesh),
            .levels_from_above = levels_from_above(model.mesh)};
}

void Sighting::cull(const Request& request) {
    const View& view = request.view;
    const ViewOptions& options = request.options;
    const bool effects = !options.hide.particles && request.with_effects;
    // Bounds are known for the stand alone.
    const bool other_sequence = options.sequence >= 0;
    const bool exact = options.exact || other_sequence;

    const std::size_t repeats = options.hide.models ? 0 : request.repeats.size();
    bands_.resize(repeats * InstanceGrid::band_count);
    const u32 models_per_shard = static_cast<u32>(request.facts.size() / shard_count) + 1;
    const int shard_shift = std::bit_width(models_per_shard - 1);
    parallel_for(bands_.size(), [&](std::size_t task) {
        for (std::vector<Seen>& seen : bands_[task].by_shard) seen.clear();
        const std::size_t repeat = task / InstanceGrid::band_count;
        const vec2 shift = request.repeats[repeat];
        const float depth_at_origin = view.depth_of(vec3(shift, 0));
        const Frustum frustum = other_sequence ? Frustum{} : view.frustum;
        grid_.for_each_in(task % InstanceGrid::band_count, frustum, shift, [&](const InstanceGrid::Entry& entry) {
            const ModelFacts& facts = request.facts[entry.model];
            if (facts.helper && options.hide.helpers) return;
            const float depth = depth_at_origin + glm::dot(entry.centre, view.forward);
            const float pixels = view.pixels_per_unit(depth - entry.radius);
            if (!exact && entry.radius * pixels < smallest_radius) return;
            const u32 phase = facts.motion.any() ? entry.salt % phase_count : 0;
            const u32 lod = exact ? 0 : facts.first_alike[lod_for(facts.radius * entry.scale * pixels)];
            const u32 batch = entry.model * phase_count + (facts.motion.surfaces ? phase : 0);
            const bool above = (facts.levels_from_above >> lod & 1) != 0 && entry.upright &&
                               is_above(view, entry.centre + vec3(shift, 0));
            const bool sorted = facts.hd && !exact && entry.radius * pixels >= smallest_radius_sorted;
            const u32 key = batch << Seen::phase_shift | (above ? Seen::from_above_bit : 0) | lod << Seen::depth_bits |
                            (sorted ? depth_key(depth) : 0);
            const bool with_effects =
                effects && facts.motion.effects && (exact || entry.radius * pixels >= smallest_radius_with_effects);
            bands_[task].by_shard[entry.model >> shard_shift].push_back(
                {key, entry.instance, depth, static_cast<u16>(repeat), static_cast<u8>(phase), with_effects});
        });
    });
}

void Sighting::sort_shard(std::size_t index, u32 first) {
    Shard& shard = shards_[index];
    shard.seen.clear();
    shard.runs.clear();
    for (const Band& band : bands_)
        shard.seen.insert(shard.seen.end(), band.by_shard[index].begin(), band.by_shard[index].end());
    if (shard.seen.empty()) return;
    radix_sort(shard.seen, shard.scratch, [](const Seen& seen) { return seen.key; });
    std::ranges::copy(shard.seen, seen_.begin() + first);
    for (u32 i = 0; i < shard.seen.size(); ++i) {
        const Seen& seen = shard.seen[i];
        if (i == 0 || (seen.key ^ shard.seen[i - 1].key) >> Seen::depth_bits != 0)
            shard.runs.push_back({.begin = first + i, .model = seen.group() / phase_count});
        SeenRun& run = shard.runs.back();
        run.end = first + i + 1;
        run.phases |= 1U << seen.phase;
        run.phases_with_effects |= seen.with_effects ? 1U << seen.phase : 0;
    }
}

void Sighting::look(const Request& request) {
    cull(request);
    std::array<u32, shard_count + 1> firsts{};
    for (std::size_t shard = 0; shard < shard_count; ++shard) {
        firsts[shard + 1] = firsts[shard];
        for (const Band& band : bands_) firsts[shard + 1] += static_cast<u32>(band.by_shard[shard].size());
    }
    seen_.resize(firsts.back());
    parallel_for(shard_count, [&](std::size_t shard) { sort_shard(shard, firsts[shard]); });
    runs_.clear();
    for (const Shard& shard : shards_) runs_.insert(runs_.end(), shard.runs.begin(), shard.runs.end());
}

} // namespace farsight
