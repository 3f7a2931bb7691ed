#pragma once

#include <span>
#include <vector>

#include "scene/camera.h"
#include "scene/draw_list.h"
#include "scene/pose.h"
#include "scene/sighting.h"
#include "scene/view_options.h"

namespace farsight {

class Scene;

// Animates the instances in view, and orders their layers. Every way of submitting draws starts from its list.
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
    // The instances of one model in one phase.
    struct Group {
        Pose pose;
        bool posed = false;
        double time_ms = 0;
        bool with_effects = false;
    };
    // A group in view, and where its pose went in the list.
    struct Active {
        u32 group = 0;
        bool with_effects = false;
        u32 first_joint = 0;
        u32 first_surface = 0;
        u32 first_quad = 0;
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
    void find_active();
    void pose_groups(const Request& request);
    void make_room_for_poses(DrawList& list);
    void write_poses(const Request& request, DrawList& list);
    void turn_billboards(const Request& request, DrawList& list);
    void add_opaque(const Request& request, SeenRun run, std::vector<KeyedDraw>& draws) const;
    void list_opaque(const Request& request, DrawList& list);
    AnimationTime time_of(u32 group, double time_ms) const;

    const Scene* scene_;
    Sighting sighting_;
    int sequence_ = -1;
    std::vector<int> hidden_geosets_;
    std::vector<ModelFacts> facts_;
    std::vector<Group> groups_;

    // Kept between frames only for their memory.
    std::vector<Active> active_;
    std::vector<u32> active_of_; // by group
    std::vector<u32> stale_;
    std::vector<Keyed> keyed_, keyed_scratch_;
    std::vector<KeyedDraw> draws_, draws_scratch_;
    std::vector<std::vector<KeyedDraw>> draw_parts_;
};

} // namespace farsight
