#pragma once

#include <span>
#include <vector>

#include "scene/camera.h"
#include "scene/draw_list.h"
#include "scene/instance_grid.h"
#include "scene/pose.h"
#include "scene/view_options.h"

namespace farsight {

class Scene;

// Culls, animates and orders a scene's instances. Every way of submitting draws starts from its list.
class DrawPlanner {
public:
    struct Request {
        const View& view;
        const ViewOptions& options;
        std::span<const vec2> repeats;
        std::span<const MeshPlace> places; // by model
        bool solid_only = false;           // for shadow casters
    };

    explicit DrawPlanner(const Scene& scene);
    // With the result of Scene::apply.
    void update(std::span<const u32> changed);
    // Fills the list, but for its transparent stage.
    void plan_opaque(const Request& request, DrawList& list);
    // Call next. It writes nothing else of the list, so the rest can be drawn meanwhile.
    void plan_transparent(const Request& request, DrawList& list);

private:
    struct ModelFacts {
        Motion motion;
        float radius = 0;
        bool helper = false;
        bool hd = false;
        std::array<u8, lod_count> first_alike{}; // the finest level with the same triangles as each
        u32 levels_from_above = 0;               // a bit for each
    };
    // The instances of one model in one phase.
    struct Group {
        Pose pose;
        bool posed = false;
        double time_ms = 0;
        bool with_effects = false;
    };
    struct Seen {
        u32 key;
        u32 instance;
        float depth;
        u16 repeat;
        u8 phase;
        bool with_effects;

        u32 group() const;
    };
    // A group in view, and where its pose went in the list.
    struct Active {
        u32 group = 0;
        bool with_effects = false;
        u32 first_joint = 0;
        u32 first_surface = 0;
        u32 first_quad = 0;
    };
    // Neighbours in `seen_` that can share their opaque draws.
    struct Run {
        u32 begin = 0;
        u32 end = 0;
        ModelId model = 0;
        u16 phases = 0; // a bit for each
        u16 phases_with_effects = 0;
    };
    // The models are parted into ranges, whose instances are sorted side by side. Alignment keeps threads off each
    // other's cache lines.
    static constexpr std::size_t shard_count = 16;
    struct alignas(64) Band {
        std::array<std::vector<Seen>, shard_count> by_shard;
    };
    struct alignas(64) Shard {
        std::vector<Seen> seen, scratch;
        std::vector<Run> runs;
    };
    struct Keyed {
        u32 key;
        u32 index;
        u32 active;
    };
    struct KeyedDraw {
        u32 key;
        Draw draw;
    };

    void learn_models(const ViewOptions& options);
    void cull(const Request& request);
    void sort_shard(std::size_t index, u32 first);
    void sort_seen();
    void find_active();
    void pose_groups(const Request& request);
    void make_room_for_poses(DrawList& list);
    void write_poses(const Request& request, DrawList& list);
    void turn_billboards(const Request& request, DrawList& list);
    void add_opaque(const Request& request, Run run, std::vector<KeyedDraw>& draws) const;
    void list_opaque(const Request& request, DrawList& list);
    AnimationTime time_of(u32 group, double time_ms) const;

    const Scene* scene_;
    InstanceGrid grid_;
    int sequence_ = -1;
    std::vector<int> hidden_geosets_;
    std::vector<ModelFacts> facts_;
    std::vector<Group> groups_;

    // Kept between frames only for their memory.
    std::vector<Band> bands_;
    std::array<Shard, shard_count> shards_;
    std::vector<Seen> seen_;
    std::vector<Active> active_;
    std::vector<u32> active_of_; // by group
    std::vector<Run> runs_;
    std::vector<u32> stale_;
    std::vector<Keyed> keyed_, keyed_scratch_;
    std::vector<KeyedDraw> draws_, draws_scratch_;
    std::vector<std::vector<KeyedDraw>> draw_parts_;
};

} // namespace farsight
