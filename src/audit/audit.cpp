#include "audit/audit.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/parallel.h"
#include "core/text.h"
#include "scene/effects.h"
#include "scene/scene.h"
#include "scene/viewpoint.h"
#include "storage/assets.h"
#include "world/document.h"
#include "world/regions.h"

namespace farsight {
namespace {

constexpr float finest_cell = 2 * tile_size;
constexpr int most_cells_across = 256;
constexpr std::size_t most_hotspots = 10;
constexpr float hotspot_gap = 2500; // about one screen

u64 mean_particles(const ArtModel& model) {
    const mdx::Model& source = *model.source;
    if (!has_effects(source)) return 0;
    constexpr int samples = 8;
    const float length = model.stand < 0 ? 0.0f : static_cast<float>(source.sequences[model.stand].length());
    std::vector<EffectQuad> quads;
    std::vector<EffectBatch> batches;
    for (int i = 0; i < samples; ++i) {
        const float time = std::max(length, 1000.0f) * (static_cast<float>(i) + 0.5f) / samples;
        build_effects(source, *model.skeleton, {model.stand, time, time}, 0, quads, batches);
    }
    return (quads.size() + samples - 1) / samples;
}

DrawCost cost_of(const ArtModel& model) {
    if (model.stand_in) return {.objects = 1, .stand_ins = 1};
    DrawCost cost{.objects = 1, .particles = mean_particles(model)};
    for (std::size_t i = 0; i < model.mesh.layers.size(); ++i) {
        if (model.stand_alpha[i] <= 0) continue;
        ++cost.layers;
        cost.triangles += model.mesh.parts[model.mesh.layers[i].part].lods[0].count / 3;
    }
    return cost;
}

class CostSurvey {
public:
    explicit CostSurvey(const Scene& scene)
        : scene_(scene), ground_(scene.document().ground), costs_(scene.library().model_count()) {
        parallel_for(costs_.size(),
                     [this](std::size_t i) { costs_[i] = cost_of(scene_.library().model(static_cast<ModelId>(i))); });
        std::ranges::copy_if(scene.instances(), std::back_inserter(drawn_), [&](const Instance& instance) {
            return !scene.model(instance).helper && scene.appearance(instance).category != Category::start_location;
        });
    }

    HeatMap heat_map() const {
        const vec2 extent = ground_.period();
        HeatMap heat{.origin = ground_.origin,
                     .spacing = std::max(finest_cell, std::max(extent.x, extent.y) / most_cells_across)};
        heat.size = glm::ceil(extent / heat.spacing);
        heat.cells.resize(static_cast<std::size_t>(heat.size.x) * heat.size.y);
        parallel_for(heat.size.y, [&](std::size_t row) { fill_row(heat, static_cast<int>(row)); });
        return heat;
    }

    std::vector<Hotspot> hotspots(const HeatMap& heat) const {
        const auto cell_of = [&](int index) { return ivec2(index % heat.size.x, index / heat.size.x); };
        std::vector<std::pair<double, int>> ranked;
        for (std::size_t i = 0; i < heat.cells.size(); ++i) {
            if (is_peak(heat, cell_of(static_cast<int>(i))))
                ranked.emplace_back(-heat.cells[i].score(), static_cast<int>(i));
        }
        std::ranges::sort(ranked);
        std::vector<Hotspot> spots;
        std::vector<vec2> claimed;
        for (auto first = ranked.begin(); first != ranked.end() && spots.size() < most_hotspots;) {
            const auto last =
                std::find_if(first, ranked.end(), [&](const auto& entry) { return entry.first != first->first; });
            const auto is_claimed = [&](vec2 point) {
                return std::ranges::any_of(claimed,
                                           [&](vec2 other) { return glm::distance(other, point) < hotspot_gap; });
            };
            std::vector<ivec2> equals;
            for (; first != last; ++first) equals.push_back(cell_of(first->second));
            for (const ivec2 cell : equals) {
                if (spots.size() == most_hotspots || is_claimed(heat.centre_of(cell))) continue;
                const ivec2 middle = middle_of_plateau(heat, equals, cell);
                claimed.insert(claimed.end(), {heat.centre_of(cell), heat.centre_of(middle)});
                const vec3 target = target_of(heat, middle);
                const Region* region = smallest_region_at(scene_.document().regions(), target);
                spots.push_back({target, heat.at(middle), costliest_model(target), region ? region->name : ""});
            }
        }
        return spots;
    }

    std::vector<ModelCost> models() const {
        std::vector<ModelCost> models;
        std::map<std::pair<bool, std::string>, std::size_t> by_name;
        for (const Instance& instance : drawn_) {
            const ArtModel& model = scene_.model(instance);
            const std::string& name = model.stand_in ? stood_in_for(scene_.appearance(instance)) : model.name;
            const auto [entry, added] = by_name.try_emplace({model.stand_in, name}, models.size());
            if (added) models.push_back({name, model.origin, model.stand_in, costs_[instance.model]});
            models[entry->second].total += costs_[instance.model];
            models[entry->second].placements.push_back(instance.placement);
        }
        std::ranges::stable_sort(
            models, {}, [](const ModelCost& model) { return std::pair(model.stand_in, -model.total.score()); });
        return models;
    }

private:
    // The last candidate is the name without a variation number.
    static const std::string& stood_in_for(const Appearance& look) {
        return look.known && !look.models.empty() ? look.models.back() : look.name;
    }

    // The slopes of a worse spot are no spots of their own.
    static bool is_peak(const HeatMap& heat, ivec2 cell) {
        const double score = heat.at(cell).score();
        const Rect near = Rect{cell, cell + 1}.grown(2).clipped({{0, 0}, heat.size});
        for (int y = near.min.y; y < near.max.y; ++y) {
            for (int x = near.min.x; x < near.max.x; ++x) {
                if (heat.at({x, y}).score() > score) return false;
            }
        }
        return score > 0;
    }

    // One heavy object makes every cell that sees it equal. The middle one has it in the middle of the picture.
    static ivec2 middle_of_plateau(const HeatMap& heat, std::vector<ivec2> cells, ivec2 start) {
        std::erase_if(cells,
                      [&](ivec2 cell) { return glm::length(vec2(cell - start)) * heat.spacing > 2 * hotspot_gap; });
        vec2 mean(0);
        for (const ivec2 cell : cells) mean += vec2(cell) / static_cast<float>(cells.size());
        return std::ranges::min(cells, {}, [&](ivec2 cell) { return glm::distance(vec2(cell), mean); });
    }

    vec3 target_of(const HeatMap& heat, ivec2 cell) const {
        return {heat.centre_of(cell), ground_height(ground_, heat.centre_of(cell))};
    }

    // Every camera has the same frustum about its target, so objects are moved instead.
    void fill_row(HeatMap& heat, int row) const {
        std::vector<vec3> targets;
        for (int x = 0; x < heat.size.x; ++x) targets.push_back(target_of(heat, {x, row}));
        const auto column_of = [&](float x) {
            return static_cast<int>(
                std::clamp((x - heat.origin.x) / heat.spacing, 0.0f, static_cast<float>(heat.size.x - 1)));
        };
        Box span;
        for (const vec3 target : targets) span.add(target);
        for (const Instance& instance : drawn_) {
            if (!(std::abs(instance.centre.y - span.min.y) < 2 * view_.view_distance + instance.radius)) continue;
            const vec2 range = range_that_may_see(span, instance);
            if (!(range[0] <= range[1])) continue;
            for (int x = column_of(range[0]), last = column_of(range[1]); x <= last; ++x) {
                if (sees(targets[x], instance))
                    heat.cells[static_cast<std::size_t>(row) * heat.size.x + x] += costs_[instance.model];
            }
        }
    }

    // The least and greatest x of the targets in a row that can have the instance in view, whatever their height.
    vec2 range_that_may_see(const Box& row, const Instance& instance) const {
        vec2 range(row.min.x, row.max.x);
        for (const vec4& plane : view_.frustum.planes) {
            const vec3 best(0, row.min.y, plane.z > 0 ? row.min.z : row.max.z);
            const float slack = glm::dot(vec3(plane), instance.centre - best) + plane.w + instance.radius + 1;
            if (plane.x > 0) range[1] = std::min(range[1], slack / plane.x);
            if (plane.x < 0) range[0] = std::max(range[0], slack / plane.x);
            if (plane.x == 0 && slack < 0) return {1, 0};
        }
        return range;
    }

    bool sees(vec3 target, const Instance& instance) const {
        return view_.frustum.touches(instance.centre - target, instance.radius);
    }

    std::string costliest_model(vec3 target) const {
        std::map<std::string_view, double> scores;
        for (const Instance& instance : drawn_) {
            const DrawCost& cost = costs_[instance.model];
            if (cost.objects > cost.stand_ins && sees(target, instance))
                scores[scene_.model(instance).name] += cost.score();
        }
        if (scores.empty()) return {};
        return std::string(std::ranges::max_element(scores, {}, [](const auto& entry) { return entry.second; })->first);
    }

    const Scene& scene_;
    const Heightfield& ground_;
    std::vector<DrawCost> costs_; // by ModelId
    std::vector<Instance> drawn_; // without what only the editor shows
    View view_ = game_view(vec3(0));
};

std::vector<std::vector<PlacementId>> placements_by_model(const Scene& scene) {
    std::vector<std::vector<PlacementId>> users(scene.library().model_count());
    for (const Instance& instance : scene.instances()) users[instance.model].push_back(instance.placement);
    return users;
}

std::vector<TextureCost> texture_costs(const Scene& scene) {
    const std::vector<std::vector<PlacementId>> users = placements_by_model(scene);
    std::map<TextureId, std::vector<PlacementId>> used;
    for (ModelId id = 0; id < users.size(); ++id) {
        std::set<TextureId> distinct;
        for (const TextureUse& use : scene.library().model(id).textures) distinct.insert(use.id);
        for (const TextureId texture : distinct)
            used[texture].insert(used[texture].end(), users[id].begin(), users[id].end());
    }
    std::vector<TextureCost> textures;
    for (auto& [id, placements] : used) {
        const ArtTexture& texture = scene.library().textures()[id];
        if (texture.stand_in || placements.empty()) continue;
        textures.push_back({texture.name, texture.origin, texture.full_size, name_of(texture.data.format),
                            texture.full_bytes, std::move(placements)});
    }
    std::ranges::stable_sort(textures, std::greater(), &TextureCost::bytes);
    return textures;
}

std::string file_key(std::string_view name) {
    return fold_name(without_extension(name));
}

// The placements that ask for each model and texture, found or not.
std::map<std::string, std::set<PlacementId>> placements_by_file(const Scene& scene,
                                                                const std::vector<Finding>& findings) {
    std::map<std::string, std::set<PlacementId>> users;
    for (const Finding& finding : findings) {
        for (const std::string& file : finding.files) users[file_key(file)];
    }
    std::map<u32, std::vector<std::set<PlacementId>*>> by_look;
    for (const Instance& instance : scene.instances()) {
        const auto [entry, added] = by_look.try_emplace(instance.look);
        if (added) {
            const ArtModel& model = scene.model(instance);
            std::vector<std::string> files =
                model.stand_in ? scene.appearance(instance).models : std::vector{model.name};
            for (const mdx::Texture& texture : model.source->textures) files.push_back(texture.path);
            for (const TextureUse& use : model.textures) files.push_back(scene.library().textures()[use.id].name);
            for (const std::string& file : files) {
                if (const auto found = users.find(file_key(file)); found != users.end())
                    entry->second.push_back(&found->second);
            }
        }
        for (std::set<PlacementId>* placements : entry->second) placements->insert(instance.placement);
    }
    return users;
}

// With the game's files at hand, whatever the scene could not find is missing indeed.
void add_scene_problems(std::vector<Finding>& findings, const Scene& scene) {
    const bool has_game = scene.document().assets && scene.document().assets->game();
    std::set<std::string> reported;
    for (const Finding& finding : findings) {
        if (finding.kind == FindingKind::missing || finding.kind == FindingKind::unreadable)
            reported.insert(file_key(finding.subject));
    }
    for (const AssetProblem& problem : scene.library().problems()) {
        if ((problem.cause.empty() && !has_game) || !reported.insert(file_key(problem.name)).second) continue;
        findings.push_back({.kind = problem.cause.empty() ? FindingKind::missing : FindingKind::unreadable,
                            .subject = problem.name,
                            .message = problem.cause.empty() ? "in neither the map nor the game" : problem.cause,
                            .files = {problem.name}});
    }
}

} // namespace

DrawCost& DrawCost::operator+=(const DrawCost& other) {
    objects += other.objects;
    stand_ins += other.stand_ins;
    layers += other.layers;
    triangles += other.triangles;
    particles += other.particles;
    return *this;
}

Camera game_camera(vec3 target) {
    Camera camera = Camera::orbit(target, 1650, 90, 56);
    camera.fov = game_fov;
    return camera;
}

View game_view(vec3 target) {
    return {game_camera(target), {1920, 1080}, 5000};
}

std::string_view name_of(FindingKind kind) {
    constexpr std::array<std::string_view, 7> names{"stacked",    "buried",    "off_map",     "missing",
                                                    "unreadable", "duplicate", "unreferenced"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view title_of(FindingKind kind) {
    constexpr std::array<std::string_view, 7> titles{"Stacked duplicates", "Buried",           "Off the map",
                                                     "Missing files",      "Unreadable files", "Duplicated files",
                                                     "No reference found"};
    return titles[static_cast<std::size_t>(kind)];
}

Audit audit_scene(const Scene& scene) {
    const CostSurvey survey(scene);
    Audit audit{.models = survey.models(), .textures = texture_costs(scene), .findings = audit_placements(scene)};
    if (scene.document().map()) {
        audit.heat = survey.heat_map();
        audit.hotspots = survey.hotspots(audit.heat);
    } else {
        audit.notes.emplace_back("Only Warcraft maps have a game camera, so there is no heat map.");
    }
    DrawCost total;
    for (const ModelCost& model : audit.models) total += model.total;
    if (total.stand_ins > 0) {
        audit.notes.push_back(
            fmt::format("{} of {} objects are drawn with stand-in art. They count as objects, but their layers, "
                        "triangles and particles in the game are unknown and left out.",
                        total.stand_ins, total.objects));
    }
    return audit;
}

void add_import_audit(Audit& audit, const Scene& scene, const ImportAudit& imports) {
    std::vector<Finding> findings = imports.findings;
    add_scene_problems(findings, scene);
    const auto users = placements_by_file(scene, findings);
    for (Finding& finding : findings) {
        std::set<PlacementId> placements;
        for (const std::string& file : finding.files)
            placements.insert(users.at(file_key(file)).begin(), users.at(file_key(file)).end());
        // A file of another kind may share the name of one that nothing refers to.
        if (finding.kind != FindingKind::unreferenced) finding.placements.assign(placements.begin(), placements.end());
        audit.findings.push_back(std::move(finding));
    }
    std::ranges::stable_sort(audit.findings, {}, &Finding::kind);
    audit.notes.insert(audit.notes.end(), imports.notes.begin(), imports.notes.end());
}

} // namespace farsight
