#pragma once

#include <array>
#include <span>
#include <vector>

#include "scene/camera.h"
#include "scene/instance_grid.h"
#include "scene/pose.h"
#include "scene/view_options.h"

namespace farsight {

// What a frame needs to know of a model, close together in memory.
struct ModelFacts {
    Motion motion;
    float radius = 0;
    bool helper = false;
    bool hd = false;
    std::array<u8, lod_count> first_alike{}; // the finest level with the same triangles as each
    u32 levels_from_above = 0;               // a bit for each
};
ModelFacts facts_of(const ArtModel& model, int sequence);

// An instance in view. Its key is:
//  31   15  14     13       12       11  8  7     0
// [ model ][ phase   ][ from above ][ lod ][ depth ]
// Instances alike down to the level of detail share their draws. The phase is 0 unless it changes the layers, for
// each instance has its own joints. The depth only buys speed, where shading is dear.
struct Seen {
    static constexpr u32 depth_bits = 8;
    static constexpr u32 lod_bits = 4;
    static constexpr u32 from_above_bit = 1U << (lod_bits + depth_bits);
    static constexpr u32 phase_shift = lod_bits + depth_bits + 1;
    static_assert(lod_count <= 1 << lod_bits);

    u32 key;
    u32 instance;
    float depth;
    u16 repeat;
    u8 phase;
    bool with_effects;

    u32 lod() const { return key >> depth_bits & ((1U << lod_bits) - 1); }
    bool from_above() const { return (key & from_above_bit) != 0; }
    // Its model times phase_count, plus its phase.
    u32 group() const { return (key >> phase_shift) / phase_count * phase_count + phase; }
};

// Neighbours among the seen that can share their opaque draws.
struct SeenRun {
    u32 begin = 0;
    u32 end = 0;
    ModelId model = 0;
    u16 phases = 0; // a bit for each
    u16 phases_with_effects = 0;
};

// Finds the instances in view, chooses their levels of detail, and sorts them by key.
class Sighting {
public:
    struct Request {
        const View& view;
        const ViewOptions& options;
        std::span<const vec2> repeats;
        std::span<const ModelFacts> facts; // by model
        bool with_effects = true;
    };

    explicit Sighting(const Scene& scene) : grid_(scene) {}
    // With the result of Scene::apply.
    void update(const Scene& scene, std::span<const u32> changed) { grid_.update(scene, changed); }

    void look(const Request& request);
    std::span<const Seen> seen() const { return seen_; }
    std::span<const SeenRun> runs() const { return runs_; }

private:
    // The models are parted into ranges, whose instances are sorted side by side. Alignment keeps threads off each
    // other's cache lines.
    static constexpr std::size_t shard_count = 16;
    struct alignas(64) Band {
        std::array<std::vector<Seen>, shard_count> by_shard;
    };
    struct alignas(64) Shard {
        std::vector<Seen> seen, scratch;
        std::vector<SeenRun> runs;
    };

    void cull(const Request& request);
    void sort_shard(std::size_t index, u32 first);

    InstanceGrid grid_;
    std::vector<Band> bands_;
    std::vector<Shard> shards_ = std::vector<Shard>(shard_count);
    std::vector<Seen> seen_;
    std::vector<SeenRun> runs_;
};

} // namespace farsight
