#include "scene/draw_planner.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/radix_sort.h"
#include "scene/scene.h"

namespace farsight {
namespace {

// What is given up unless the view is exact, in pixels.
constexpr float largest_lod_error = 0.75f;
constexpr float smallest_radius = 0.6f;
constexpr float smallest_radius_with_effects = 3;

constexpr std::size_t groups_per_task = 256;

constexpr u32 lod_bits = 4;
static_assert(lod_count <= 1 << lod_bits);

u32 group_of(u32 key) {
    return key >> lod_bits;
}

u32 lod_of(u32 key) {
    return key & ((1U << lod_bits) - 1);
}

u32 lod_for(float radius_in_pixels) {
    u32 lod = 0;
    for (int level = 1; level < lod_count; ++level)
        lod += lod_errors[level] * radius_in_pixels <= largest_lod_error ? 1 : 0;
    return lod;
}

//  15               8  7     6  5      0
// [ depth in material ][ stage ][ state  ]
// Each stage has a list of its own, in which depth protects the picture. State only buys speed, and gives way where
// the depth no longer fits. With the depth on top, the sort usually takes one pass.
constexpr u32 stage_shift = 6;

u32 opaque_key(const Pose::Piece& piece) {
    constexpr u32 deepest = 255;
    const u32 order = piece.depth_in_material < deepest ? piece.depth_in_material << 8 | piece.state : deepest << 8;
    return order | static_cast<u32>(piece.stage) << stage_shift;
}

Draw mesh_draw(const Pose::Piece& piece, u32 lod, const MeshPlace& place) {
    const IndexRange range = piece.part->lods[lod];
    return {.index_count = range.count,
            .first_index = place.first_index + range.first,
            .first_paired_index = place.first_paired_index + 2 * range.first,
            .base_vertex = place.first_vertex + piece.part->first_vertex,
            .state = piece.state};
}

// Calls fill(task, part) in parallel, and joins the parts in order.
template <class T, class Fill>
void gather(std::size_t tasks, std::vector<std::vector<T>>& parts, std::vector<T>& whole, Fill fill) {
    parts.resize(std::max(parts.size(), tasks));
    parallel_for(tasks, [&](std::size_t task) {
        // Moved out, since neighbours in `parts` share a cache line.
        std::vector<T> part = std::move(parts[task]);
        part.clear();
        fill(task, part);
        parts[task] = std::move(part);
    });
    whole.clear();
    for (std::size_t task = 0; task < tasks; ++task) whole.insert(whole.end(), parts[task].begin(), parts[task].end());
}

} // namespace

DrawPlanner::DrawPlanner(const Scene& scene) : scene_(&scene), grid_(scene) {}

void DrawPlanner::update(std::span<const u32> changed) {
    grid_.update(*scene_, changed);
}

void DrawPlanner::plan(const Request& request, DrawList& list) {
    learn_models(request.options);
    cull(request);
    find_active();
    pose_groups(request);
    write_poses(request, list);
    for (std::vector<Draw>& stage : list.stages) stage.clear();
    alongside(
        [&] {
            turn_billboards(request, list);
            if (!request.solid_only) list_transparent(request, list);
        },
        [&] { list_opaque(request, list); });
}

void DrawPlanner::learn_models(const ViewOptions& options) {
    if (options.sequence != sequence_ || options.hidden_geosets != hidden_geosets_) {
        sequence_ = options.sequence;
        hidden_geosets_ = options.hidden_geosets;
        facts_.clear();
        groups_.clear();
    }
    const ArtLibrary& library = scene_->library();
    for (auto id = static_cast<ModelId>(facts_.size()); id < library.model_count(); ++id) {
        const ArtModel& model = library.model(id);
        facts_.push_back({motion_of(model, sequence_), model.reach.radius(), model.helper});
    }
    groups_.resize(facts_.size() * phase_count);
}

void DrawPlanner::cull(const Request& request) {
    const View& view = request.view;
    const ViewOptions& options = request.options;
    const bool effects = !options.hide.particles && !request.solid_only;
    // Bounds are known for the stand alone.
    const bool other_sequence = sequence_ >= 0;
    const bool exact = options.exact || other_sequence;

    const std::size_t repeats = options.hide.models ? 0 : request.repeats.size();
    gather(repeats * InstanceGrid::band_count, seen_parts_, seen_, [&](std::size_t task, std::vector<Seen>& seen) {
        const std::size_t repeat = task / InstanceGrid::band_count;
        const vec2 shift = request.repeats[repeat];
        const float depth_at_origin = view.depth_of(vec3(shift, 0));
        const Frustum frustum = other_sequence ? Frustum{} : view.frustum;
        grid_.for_each_in(task % InstanceGrid::band_count, frustum, shift, [&](const InstanceGrid::Entry& entry) {
            const ModelFacts& facts = facts_[entry.model];
            if (facts.helper && options.hide.helpers) return;
            const float depth = depth_at_origin + glm::dot(entry.centre, view.forward);
            const float pixels = view.pixels_per_unit(depth - entry.radius);
            if (!exact && entry.radius * pixels < smallest_radius) return;
            const u32 group = entry.model * phase_count + (facts.motion.any() ? entry.salt % phase_count : 0);
            const u32 lod = exact ? 0 : lod_for(facts.radius * entry.scale * pixels);
            const bool with_effects =
                effects && facts.motion.effects && (exact || entry.radius * pixels >= smallest_radius_with_effects);
            seen.push_back({group << lod_bits | lod, entry.instance, depth, static_cast<u16>(repeat), with_effects});
        });
    });
    radix_sort(seen_, seen_scratch_, [](const Seen& seen) { return seen.key; });
}

void DrawPlanner::find_active() {
    active_.clear();
    for (u32 i = 0; i < seen_.size(); ++i) {
        const u32 group = group_of(seen_[i].key);
        if (active_.empty() || active_.back().group != group) active_.push_back({.group = group, .begin = i});
        active_.back().end = i + 1;
        active_.back().with_effects |= seen_[i].with_effects;
    }
}

AnimationTime DrawPlanner::time_of(u32 group, double time_ms) const {
    const ModelId model = group / phase_count;
    return phased_time(scene_->library().model(model), facts_[model].motion.sequence, group, time_ms);
}

void DrawPlanner::pose_groups(const Request& request) {
    const double now = request.options.time_ms;
    stale_.clear();
    for (u32 i = 0; i < active_.size(); ++i) {
        const Group& group = groups_[active_[i].group];
        const Motion& motion = facts_[active_[i].group / phase_count].motion;
        const bool with_effects = active_[i].with_effects;
        const bool moved = group.time_ms != now && (motion.joints || motion.surfaces || with_effects);
        if (!group.posed || moved || (with_effects && !group.with_effects)) stale_.push_back(i);
    }
    parallel_runs(stale_.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Active& active = active_[stale_[i]];
            const ModelId model = active.group / phase_count;
            Group& group = groups_[active.group];
            make_pose({.model = scene_->library().model(model),
                       .motion = facts_[model].motion,
                       .time = time_of(active.group, now),
                       .seed = active.group % phase_count,
                       .art = scene_->library().art(),
                       .with_effects = active.with_effects,
                       .hidden_geosets = hidden_geosets_},
                      group.pose);
            group.posed = true;
            group.time_ms = now;
            group.with_effects = active.with_effects;
        }
    });
}

void DrawPlanner::write_poses(const Request& request, DrawList& list) {
    std::size_t joints = 0, surfaces = 0, quads = 0;
    const auto take = [](std::size_t& used, std::size_t count) {
        return static_cast<u32>(std::exchange(used, used + count));
    };
    for (Active& active : active_) {
        const Pose& pose = groups_[active.group].pose;
        active.first_joint = pose.joints.empty() ? DrawItem::rigid : take(joints, pose.joints.size());
        active.first_surface = take(surfaces, pose.surfaces.size());
        if (active.with_effects) active.first_quad = take(quads, pose.quads.size());
    }
    list.joints.resize(joints);
    list.surfaces.resize(surfaces);
    list.quads.resize(quads);
    list.items.resize(seen_.size());
    parallel_runs(active_.size(), groups_per_task, [&](std::size_t begin, std::size_t end) {
        for (const Active& active : std::span(active_).subspan(begin, end - begin)) {
            const Pose& pose = groups_[active.group].pose;
            if (!pose.joints.empty()) std::ranges::copy(pose.joints, list.joints.begin() + active.first_joint);
            std::ranges::copy(pose.surfaces, list.surfaces.begin() + active.first_surface);
            if (active.with_effects) std::ranges::copy(pose.quads, list.quads.begin() + active.first_quad);
            for (u32 i = active.begin; i < active.end; ++i)
                list.items[i] = {seen_[i].instance, active.first_joint, request.repeats[seen_[i].repeat]};
        }
    });
}

// A billboard's pose depends on the instance's facing, so these instances each get their own joints.
void DrawPlanner::turn_billboards(const Request& request, DrawList& list) {
    keyed_.clear();
    std::size_t joint_count = list.joints.size();
    for (u32 a = 0; a < active_.size(); ++a) {
        const ModelId model = active_[a].group / phase_count;
        if (!facts_[model].motion.billboards) continue;
        for (u32 i = active_[a].begin; i < active_[a].end; ++i) {
            list.items[i].first_joint = static_cast<u32>(joint_count);
            joint_count += scene_->library().model(model).mesh.joints.size();
            keyed_.push_back({0, i, a});
        }
    }
    list.joints.resize(joint_count);
    parallel_runs(keyed_.size(), 32, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const DrawItem& item = list.items[keyed_[i].index];
            const Instance& instance = scene_->instances()[item.instance];
            const Viewer viewer = viewer_for(request.view, instance.transform);
            pose_affines(scene_->model(instance), time_of(active_[keyed_[i].active].group, request.options.time_ms),
                         &viewer, &list.joints[item.first_joint]);
        }
    });
}

void DrawPlanner::add_opaque(const Request& request, const Active& active, std::vector<KeyedDraw>& draws) const {
    const MeshPlace& place = request.places[active.group / phase_count];
    for (u32 begin = active.begin, end = begin; begin < active.end; begin = end) {
        while (end < active.end && seen_[end].key == seen_[begin].key) ++end;
        for (const Pose::Piece& piece : groups_[active.group].pose.opaque) {
            Draw draw = mesh_draw(piece, lod_of(seen_[begin].key), place);
            draw.first_item = begin;
            draw.item_count = end - begin;
            draw.surface = active.first_surface + piece.surface;
            if (draw.index_count > 0) draws.push_back({opaque_key(piece), draw});
        }
    }
}

void DrawPlanner::list_opaque(const Request& request, DrawList& list) {
    const std::size_t tasks = (active_.size() + groups_per_task - 1) / groups_per_task;
    gather(tasks, draw_parts_, draws_, [&](std::size_t task, std::vector<KeyedDraw>& draws) {
        const std::size_t end = std::min(active_.size(), (task + 1) * groups_per_task);
        for (std::size_t i = task * groups_per_task; i < end; ++i) add_opaque(request, active_[i], draws);
    });
    radix_sort(draws_, draws_scratch_, [](const KeyedDraw& entry) { return entry.key; });
    for (const KeyedDraw& entry : draws_) list.stages[(entry.key >> stage_shift) % stage_count].push_back(entry.draw);
}

void DrawPlanner::list_transparent(const Request& request, DrawList& list) {
    const float direction = request.options.near_to_far ? 1 : -1;
    keyed_.clear();
    for (u32 a = 0; a < active_.size(); ++a) {
        if (groups_[active_[a].group].pose.transparent.empty()) continue;
        for (u32 i = active_[a].begin; i < active_[a].end; ++i)
            keyed_.push_back({ordered_bits(direction * seen_[i].depth), i, a});
    }
    radix_sort(keyed_, keyed_scratch_, [](const Keyed& entry) { return entry.key; });

    std::vector<Draw>& draws = list[Stage::transparent];
    for (const Keyed& entry : keyed_) {
        const Active& active = active_[entry.active];
        const Seen& seen = seen_[entry.index];
        for (const Pose::Piece& piece : groups_[active.group].pose.transparent) {
            if (piece.part == nullptr && !seen.with_effects) continue;
            Draw draw = piece.part != nullptr
                            ? mesh_draw(piece, lod_of(seen.key), request.places[active.group / phase_count])
                            : Draw{.index_count = 6 * piece.quads.count,
                                   .first_paired_index = first_paired_quad_index,
                                   .base_vertex = 4 * (active.first_quad + piece.quads.first),
                                   .state = piece.state};
            draw.first_item = entry.index;
            draw.surface = active.first_surface + piece.surface;
            if (draw.index_count > 0) draws.push_back(draw);
        }
    }
}

} // namespace farsight
