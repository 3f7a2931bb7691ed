#include "scene/draw_planner.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/radix_sort.h"
#include "formats/mdx.h"
#include "scene/scene.h"

namespace farsight {
namespace {

constexpr std::size_t groups_per_task = 256;
constexpr std::size_t items_per_task = 8192;

//  20               13  12   11  10       4  3   0
// [ depth in material ][ stage ][  state    ][ lod ]
// Each stage has a list of its own, in which depth protects the picture. The rest only buys speed, and gives way
// where the depth no longer fits. Alpha-tested states come last, HD after SD, and finer levels, which are nearer,
// first.
constexpr u32 stage_shift = 11;

u32 opaque_key(const Pose::Piece& piece, u32 state, u32 lod) {
    constexpr u32 deepest = 255;
    const bool cutout = (state & surface_flag::filter_mask) == static_cast<u32>(mdx::FilterMode::alpha_test);
    const u32 speed = (cutout ? 0x40 | state : state) << Seen::lod_bits | lod;
    const u32 order = piece.depth_in_material < deepest ? piece.depth_in_material << 13 | speed : deepest << 13;
    return order | static_cast<u32>(piece.stage) << stage_shift;
}

Draw mesh_draw(const Pose::Piece& piece, u32 lod, const MeshPlace& place) {
    const MeshLevel& level = piece.part->lods[lod];
    return {.index_count = level.count,
            .first_index = place.first_index + level.first,
            .first_paired_index = place.first_paired_index + 2 * level.first,
            .base_vertex = place.first_vertex + piece.part->first_vertex + level.vertex_offset,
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

DrawPlanner::DrawPlanner(const Scene& scene) : scene_(&scene), sighting_(scene) {}

void DrawPlanner::update(std::span<const u32> changed) {
    sighting_.update(*scene_, changed);
}

void DrawPlanner::plan_opaque(const Request& request, DrawList& list) {
    learn_models(request.options);
    sighting_.look({request.view, request.options, request.repeats, facts_, !request.solid_only});
    find_active();
    pose_groups(request);
    make_room_for_poses(list);
    for (std::vector<Draw>& stage : list.stages) stage.clear();
    alongside(
        [&] {
            write_poses(request, list);
            turn_billboards(request, list);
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
    for (auto id = static_cast<ModelId>(facts_.size()); id < library.model_count(); ++id)
        facts_.push_back(facts_of(library.model(id), sequence_));
    groups_.resize(facts_.size() * phase_count);
}

void DrawPlanner::find_active() {
    constexpr u32 inactive = ~0U;
    active_of_.assign(groups_.size(), inactive);
    active_.clear();
    for (const SeenRun& run : sighting_.runs()) {
        for (u32 phases = run.phases; phases != 0; phases &= phases - 1) {
            const int phase = std::countr_zero(phases);
            const u32 group = run.model * phase_count + phase;
            if (active_of_[group] == inactive) {
                active_of_[group] = static_cast<u32>(active_.size());
                active_.push_back({.group = group});
            }
            active_[active_of_[group]].with_effects |= (run.phases_with_effects >> phase & 1) != 0;
        }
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

void DrawPlanner::make_room_for_poses(DrawList& list) {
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
    list.items.resize(sighting_.seen().size());
}

void DrawPlanner::write_poses(const Request& request, DrawList& list) {
    parallel_runs(active_.size(), groups_per_task, [&](std::size_t begin, std::size_t end) {
        for (const Active& active : std::span(active_).subspan(begin, end - begin)) {
            const Pose& pose = groups_[active.group].pose;
            if (!pose.joints.empty()) std::ranges::copy(pose.joints, list.joints.begin() + active.first_joint);
            std::ranges::copy(pose.surfaces, list.surfaces.begin() + active.first_surface);
            if (active.with_effects) std::ranges::copy(pose.quads, list.quads.begin() + active.first_quad);
        }
    });
    parallel_runs(sighting_.seen().size(), items_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Seen& seen = sighting_.seen()[i];
            list.items[i] = {seen.instance, active_[active_of_[seen.group()]].first_joint,
                             request.repeats[seen.repeat]};
        }
    });
}

// A billboard's pose depends on the instance's facing, so these instances each get their own joints.
void DrawPlanner::turn_billboards(const Request& request, DrawList& list) {
    keyed_.clear();
    std::size_t joint_count = list.joints.size();
    for (const SeenRun run : sighting_.runs()) {
        if (!facts_[run.model].motion.billboards) continue;
        for (u32 i = run.begin; i < run.end; ++i) {
            list.items[i].first_joint = static_cast<u32>(joint_count);
            joint_count += scene_->library().model(run.model).mesh.joints.size();
            keyed_.push_back({0, i, active_of_[sighting_.seen()[i].group()]});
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

void DrawPlanner::add_opaque(const Request& request, SeenRun run, std::vector<KeyedDraw>& draws) const {
    const Active& active = active_[active_of_[sighting_.seen()[run.begin].group()]];
    const ModelId model = run.model;
    const Pose& pose = groups_[active.group].pose;
    const u32 lod = sighting_.seen()[run.begin].lod();
    const bool above = sighting_.seen()[run.begin].from_above();
    const bool exact = request.options.exact || sequence_ >= 0;
    for (const Pose::Piece& piece : pose.opaque) {
        Draw draw = mesh_draw(piece, lod, request.places[model]);
        draw.first_item = run.begin;
        draw.item_count = run.end - run.begin;
        draw.surface = active.first_surface + piece.surface;
        const auto add = [&](IndexRange range, u32 dropped_state) {
            draw.first_index = request.places[model].first_index + range.first;
            draw.first_paired_index = request.places[model].first_paired_index + 2 * range.first;
            draw.index_count = range.count;
            draw.state = piece.state & ~dropped_state;
            if (range.count > 0)
                draws.push_back({opaque_key(piece, draw.state, facts_[model].hd && !exact ? lod : 0), draw});
        };
        const MeshPart& part = *piece.part;
        const auto seen_of = [&](IndexRange all) {
            return above && part.from_above[lod].count > 0 ? part.from_above[lod] : all;
        };
        // A fading layer may fail the alpha test anywhere.
        const bool faded = pose.surfaces[piece.surface].colour.a < 1;
        if (exact || faded || piece.stage != Stage::base || part.splits.empty()) {
            const IndexRange all = part.lods[lod];
            add(part.splits.empty() ? seen_of(all) : all, 0);
            continue;
        }
        const SolidSplit& split = part.splits[lod];
        add(seen_of(split.solid), surface_flag::filter_mask | (split.one_sided ? surface_flag::two_sided : 0U));
        add(split.holed, 0);
    }
}

void DrawPlanner::list_opaque(const Request& request, DrawList& list) {
    const std::size_t tasks = (sighting_.runs().size() + groups_per_task - 1) / groups_per_task;
    gather(tasks, draw_parts_, draws_, [&](std::size_t task, std::vector<KeyedDraw>& draws) {
        const std::size_t end = std::min(sighting_.runs().size(), (task + 1) * groups_per_task);
        for (std::size_t i = task * groups_per_task; i < end; ++i) add_opaque(request, sighting_.runs()[i], draws);
    });
    radix_sort(draws_, draws_scratch_, [](const KeyedDraw& entry) { return entry.key; });
    for (const KeyedDraw& entry : draws_) list.stages[(entry.key >> stage_shift) % stage_count].push_back(entry.draw);
}

void DrawPlanner::plan_transparent(const Request& request, DrawList& list) {
    const float direction = request.options.near_to_far ? 1 : -1;
    keyed_.clear();
    for (u32 i = 0; i < sighting_.seen().size(); ++i) {
        const u32 group = sighting_.seen()[i].group();
        if (!groups_[group].pose.transparent.empty())
            keyed_.push_back({ordered_bits(direction * sighting_.seen()[i].depth), i, active_of_[group]});
    }
    radix_sort(keyed_, keyed_scratch_, [](const Keyed& entry) { return entry.key; });

    std::vector<Draw>& draws = list[Stage::transparent];
    for (const Keyed& entry : keyed_) {
        const Active& active = active_[entry.active];
        const Seen& seen = sighting_.seen()[entry.index];
        for (const Pose::Piece& piece : groups_[active.group].pose.transparent) {
            if (piece.part == nullptr && !seen.with_effects) continue;
            Draw draw = piece.part != nullptr ? mesh_draw(piece, seen.lod(), request.places[active.group / phase_count])
                                              : Draw{.index_count = 6 * piece.quads.count,
                                                     .first_paired_index = first_paired_quad_index,
                                                     .first_quad = active.first_quad + piece.quads.first,
                                                     .state = piece.state};
            draw.first_item = entry.index;
            draw.surface = active.first_surface + piece.surface;
            if (draw.index_count > 0) draws.push_back(draw);
        }
    }
}

} // namespace farsight
