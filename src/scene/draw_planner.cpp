#include "scene/draw_planner.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/radix_sort.h"
#include "formats/mdx.h"
#include "scene/scene.h"

namespace farsight {
namespace {

// What is given up unless the view is exact, in pixels.
constexpr float largest_lod_error = 0.75f;
constexpr float smallest_radius = 0.6f;
constexpr float smallest_radius_with_effects = 3;

// Smaller objects hide too little to be worth drawing in order.
constexpr float smallest_radius_sorted = 16;

constexpr std::size_t groups_per_task = 256;
constexpr std::size_t items_per_task = 8192;

//  31   15  14     13       12       11  8  7     0
// [ model ][ phase   ][ from above ][ lod ][ depth ]
// Instances alike down to the level of detail share their draws. The phase is 0 unless it changes the layers, for
// each instance has its own joints. The depth only buys speed, where shading is dear.
constexpr u32 depth_bits = 8;
constexpr u32 lod_bits = 4;
constexpr u32 from_above_bit = 1U << (lod_bits + depth_bits);
constexpr u32 phase_shift = lod_bits + depth_bits + 1;
static_assert(lod_count <= 1 << lod_bits);

u32 lod_of(u32 key) {
    return key >> depth_bits & ((1U << lod_bits) - 1);
}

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

//  20               13  12   11  10       4  3   0
// [ depth in material ][ stage ][  state    ][ lod ]
// Each stage has a list of its own, in which depth protects the picture. The rest only buys speed, and gives way
// where the depth no longer fits. Alpha-tested states come last, HD after SD, and finer levels, which are nearer,
// first.
constexpr u32 stage_shift = 11;

u32 opaque_key(const Pose::Piece& piece, u32 state, u32 lod) {
    constexpr u32 deepest = 255;
    const bool cutout = (state & surface_flag::filter_mask) == static_cast<u32>(mdx::FilterMode::alpha_test);
    const u32 speed = (cutout ? 0x40 | state : state) << lod_bits | lod;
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

bool any_layer(const mdx::Model& model, auto test) {
    return std::ranges::any_of(
        model.materials, [&](const mdx::Material& material) { return std::ranges::any_of(material.layers, test); });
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

u32 DrawPlanner::Seen::group() const {
    return (key >> phase_shift) / phase_count * phase_count + phase;
}

DrawPlanner::DrawPlanner(const Scene& scene) : scene_(&scene), grid_(scene) {}

void DrawPlanner::update(std::span<const u32> changed) {
    grid_.update(*scene_, changed);
}

void DrawPlanner::plan_opaque(const Request& request, DrawList& list) {
    learn_models(request.options);
    cull(request);
    sort_seen();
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
    for (auto id = static_cast<ModelId>(facts_.size()); id < library.model_count(); ++id) {
        const ArtModel& model = library.model(id);
        facts_.push_back(
            {.motion = motion_of(model, sequence_),
             .radius = model.reach.radius(),
             .helper = model.helper,
             .hd = any_layer(*model.source, [](const mdx::Layer& layer) { return layer.shader == mdx::Shader::hd; }),
             .first_alike = first_alike_levels(model.mesh),
             .levels_from_above = levels_from_above(model.mesh)});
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
    bands_.resize(repeats * InstanceGrid::band_count);
    const u32 models_per_shard = static_cast<u32>(facts_.size() / shard_count) + 1;
    const int shard_shift = std::bit_width(models_per_shard - 1);
    parallel_for(bands_.size(), [&](std::size_t task) {
        for (std::vector<Seen>& seen : bands_[task].by_shard) seen.clear();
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
            const u32 phase = facts.motion.any() ? entry.salt % phase_count : 0;
            const u32 lod = exact ? 0 : facts.first_alike[lod_for(facts.radius * entry.scale * pixels)];
            const u32 batch = entry.model * phase_count + (facts.motion.surfaces ? phase : 0);
            const bool above = (facts.levels_from_above >> lod & 1) != 0 && entry.upright &&
                               is_above(view, entry.centre + vec3(shift, 0));
            const bool sorted = facts.hd && !exact && entry.radius * pixels >= smallest_radius_sorted;
            const u32 key = batch << phase_shift | (above ? from_above_bit : 0) | lod << depth_bits |
                            (sorted ? depth_key(depth) : 0);
            const bool with_effects =
                effects && facts.motion.effects && (exact || entry.radius * pixels >= smallest_radius_with_effects);
            bands_[task].by_shard[entry.model >> shard_shift].push_back(
                {key, entry.instance, depth, static_cast<u16>(repeat), static_cast<u8>(phase), with_effects});
        });
    });
}

void DrawPlanner::sort_shard(std::size_t index, u32 first) {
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
        if (i == 0 || (seen.key ^ shard.seen[i - 1].key) >> depth_bits != 0)
            shard.runs.push_back({.begin = first + i, .model = seen.group() / phase_count});
        Run& run = shard.runs.back();
        run.end = first + i + 1;
        run.phases |= 1U << seen.phase;
        run.phases_with_effects |= seen.with_effects ? 1U << seen.phase : 0;
    }
}

void DrawPlanner::sort_seen() {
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

void DrawPlanner::find_active() {
    constexpr u32 inactive = ~0U;
    active_of_.assign(groups_.size(), inactive);
    active_.clear();
    for (const Run& run : runs_) {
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
    list.items.resize(seen_.size());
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
    parallel_runs(seen_.size(), items_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Seen& seen = seen_[i];
            list.items[i] = {seen.instance, active_[active_of_[seen.group()]].first_joint, request.repeats[seen.repeat]};
        }
    });
}

// A billboard's pose depends on the instance's facing, so these instances each get their own joints.
void DrawPlanner::turn_billboards(const Request& request, DrawList& list) {
    keyed_.clear();
    std::size_t joint_count = list.joints.size();
    for (const Run run : runs_) {
        if (!facts_[run.model].motion.billboards) continue;
        for (u32 i = run.begin; i < run.end; ++i) {
            list.items[i].first_joint = static_cast<u32>(joint_count);
            joint_count += scene_->library().model(run.model).mesh.joints.size();
            keyed_.push_back({0, i, active_of_[seen_[i].group()]});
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

void DrawPlanner::add_opaque(const Request& request, Run run, std::vector<KeyedDraw>& draws) const {
    const Active& active = active_[active_of_[seen_[run.begin].group()]];
    const ModelId model = run.model;
    const Pose& pose = groups_[active.group].pose;
    const u32 lod = lod_of(seen_[run.begin].key);
    const bool above = (seen_[run.begin].key & from_above_bit) != 0;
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
    const std::size_t tasks = (runs_.size() + groups_per_task - 1) / groups_per_task;
    gather(tasks, draw_parts_, draws_, [&](std::size_t task, std::vector<KeyedDraw>& draws) {
        const std::size_t end = std::min(runs_.size(), (task + 1) * groups_per_task);
        for (std::size_t i = task * groups_per_task; i < end; ++i) add_opaque(request, runs_[i], draws);
    });
    radix_sort(draws_, draws_scratch_, [](const KeyedDraw& entry) { return entry.key; });
    for (const KeyedDraw& entry : draws_) list.stages[(entry.key >> stage_shift) % stage_count].push_back(entry.draw);
}

void DrawPlanner::plan_transparent(const Request& request, DrawList& list) {
    const float direction = request.options.near_to_far ? 1 : -1;
    keyed_.clear();
    for (u32 i = 0; i < seen_.size(); ++i) {
        const u32 group = seen_[i].group();
        if (!groups_[group].pose.transparent.empty())
            keyed_.push_back({ordered_bits(direction * seen_[i].depth), i, active_of_[group]});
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
                                   .first_quad = active.first_quad + piece.quads.first,
                                   .state = piece.state};
            draw.first_item = entry.index;
            draw.surface = active.first_surface + piece.surface;
            if (draw.index_count > 0) draws.push_back(draw);
        }
    }
}

} // namespace farsight
