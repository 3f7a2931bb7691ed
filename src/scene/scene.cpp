#include "scene/scene.h"

#include <algorithm>
#include <set>

#include "art/art_reader.h"
#include "core/parallel.h"
#include "core/random.h"
#include "scene/effects.h"
#include "scene/environment.h"
#include "scene/lamps.h"
#include "terrain/terrain.h"
#include "world/document.h"
#include "world/placing.h"

namespace farsight {
namespace {

// Placements with equal keys look the same.
std::string look_key(const Placement& placement, Stance stance) {
    const std::array<u32, 3> fields{placement.type.value, placement.skin.value, static_cast<u32>(placement.variation)};
    std::string key(reinterpret_cast<const char*>(fields.data()), sizeof fields);
    return key.append({static_cast<char>(placement.kind), static_cast<char>(stance)}).append(placement.model);
}

// The reverse, for a map's objects, which name no model.
std::pair<Placement, Stance> sample_of(const std::string& key) {
    ByteReader reader(as_bytes(key));
    Placement placement{.type = reader.read<FourCC>(), .skin = reader.read<FourCC>(), .variation = reader.read<i32>()};
    placement.kind = static_cast<PlacementKind>(reader.read<u8>());
    return {std::move(placement), reader.read<Stance>()};
}

ModelRequest request_for(Appearance appearance, int variation, Stance stance) {
    if (stance == Stance::swimming) appearance.anim_props.emplace_back("swim");
    if (stance == Stance::dead) {
        appearance.shadow = {};
        appearance.shadow_known = true;
    }
    return {std::move(appearance), variation, stance == Stance::dead};
}

// `ray` is in model space.
std::optional<float> first_hit(const ArtModel& model, const Ray& ray) {
    // Something that is all particles is picked by the middle of its effect.
    if (model.bounds.empty()) return ray.hit(Box{vec3(-24, -24, 0), vec3(24, 24, 48)});
    if (!ray.hit(model.bounds)) return std::nullopt;
    const Mesh& mesh = model.mesh;
    const auto glows = [&](const MeshLayer& layer) {
        return model.source->materials[layer.material].layers[layer.layer].filter > mdx::FilterMode::blend;
    };
    const bool only_glows = std::ranges::all_of(mesh.layers, glows);

    std::optional<float> nearest;
    for (std::size_t i = 0; i < mesh.layers.size(); ++i) {
        if (model.stand_alpha[i] <= 0 || (glows(mesh.layers[i]) && !only_glows)) continue;
        const MeshPart& part = mesh.parts[mesh.layers[i].part];
        const auto corner = [&](u32 at) {
            return model.stand_positions[part.first_vertex + mesh.indices[part.lods[0].first + at]];
        };
        for (u32 at = 0; at < part.lods[0].count; at += 3) {
            const std::optional<float> hit = ray.hit(corner(at), corner(at + 1), corner(at + 2));
            if (hit && (!nearest || *hit < *nearest)) nearest = hit;
        }
    }
    return nearest;
}

} // namespace

Scene::Scene(const Document& document, ArtMode art, Progress& progress, std::size_t texture_budget)
    : document_(&document),
      assets_(document.assets),
      library_(document.assets, art, document.tileset(), texture_budget) {
    progress.begin("Building the terrain");
    terrain_ = std::make_shared<Terrain>(document, art);
    environment_ = std::make_shared<Environment>(document, terrain_->reader());

    std::vector<const Placement*> placements;
    for (const Placement& placement : document.placements) placements.push_back(&placement);
    const std::vector<u32> looks = looks_of(placements, progress);

    instances_.resize(placements.size());
    parallel_runs(placements.size(), 2048, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) instances_[i] = instance_of(*placements[i], looks[i]);
    });
    indices_.reserve(instances_.size());
    for (u32 i = 0; i < instances_.size(); ++i) indices_[instances_[i].placement] = i;
    lamps_ = std::make_shared<Lamps>();
    lamps_->rebuild(*this);
    terrain_->reader().report_to(library_);
}

std::vector<u32> Scene::looks_of(std::span<const Placement* const> placements, Progress& progress) {
    // Only its type says whether an object can swim or die.
    std::vector<Stance> stances(placements.size(), Stance::standing);
    const std::vector<u32> standing = looks_in(placements, stances, progress);
    for (std::size_t i = 0; i < placements.size(); ++i)
        stances[i] = stance_of(*document_, *placements[i], looks_[standing[i]].appearance);
    const bool all_stand = std::ranges::count(stances, Stance::standing) == std::ssize(stances);
    return all_stand ? standing : looks_in(placements, stances, progress);
}

std::vector<u32> Scene::looks_in(std::span<const Placement* const> placements, std::span<const Stance> stances,
                                 Progress& progress) {
    std::vector<u32> looks;
    std::vector<std::size_t> firsts;
    for (std::size_t i = 0; i < placements.size(); ++i) {
        const auto [entry, added] = look_ids_.try_emplace(look_key(*placements[i], stances[i]),
                                                          static_cast<u32>(looks_.size() + firsts.size()));
        if (added) firsts.push_back(i);
        looks.push_back(entry->second);
    }
    if (firsts.empty() && library_.textures().size() > 0) return looks;

    std::vector<ModelRequest> requests(firsts.size());
    parallel_for(firsts.size(), [&](std::size_t i) {
        const Placement& placement = *placements[firsts[i]];
        requests[i] =
            request_for(appearance_of(*document_, placement, library_.art()), placement.variation, stances[firsts[i]]);
    });
    const std::vector<ModelId> models = library_.load(requests, progress);

    const std::size_t first = looks_.size();
    looks_.resize(first + firsts.size());
    parallel_for(firsts.size(), [&](std::size_t i) {
        const ArtModel& model = library_.model(models[i]);
        Box reach = model.reach;
        if (has_effects(*model.source)) reach.add(effect_bounds(*model.source, *model.skeleton, model.stand));
        looks_[first + i] = {std::move(requests[i].appearance), models[i], reach};
    });
    check_splats(first);
    return looks;
}

// The renderer reads them again for each copy of the scene that it holds, and has nobody to tell.
void Scene::check_splats(std::size_t first_look) {
    std::set<std::string> names;
    for (const Look& look : std::span(looks_).subspan(first_look)) names.insert(look.appearance.splat.texture);
    for (const std::string& name : names) terrain_->reader().image(name, ArtReader::Need::expected);
}

Instance Scene::instance_of(const Placement& placement, u32 look_index) const {
    const Look& look = looks_[look_index];
    const mat4 transform = transform_of(*document_, placement, look.appearance);
    const float scale =
        std::max({glm::length(vec3(transform[0])), glm::length(vec3(transform[1])), glm::length(vec3(transform[2]))});
    return {.transform = transform,
            .centre = vec3(transform * vec4(look.reach.empty() ? vec3(0) : look.reach.centre(), 1)),
            .radius = look.reach.radius() * scale,
            .tint = look.appearance.tint,
            .scale = scale,
            .model = look.model,
            .placement = placement.id,
            .look = look_index,
            .team = team_of(*document_, placement, look.appearance)};
}

u32 Scene::salt(const Instance& instance) const {
    return document_->is_lone_model() ? 0 : static_cast<u32>(scramble(instance.placement));
}

bool Scene::can_follow(const Changes& changes) const {
    return !changes.whole && document_->assets == assets_;
}

// A look never changes, since passes remember things by its index. One that the catalogue no longer agrees with is
// forgotten instead, and its objects get another.
void Scene::outdate_looks(std::vector<const Placement*>& outdated) {
    std::vector<bool> forgotten(looks_.size());
    std::erase_if(look_ids_, [&](const auto& entry) {
        const auto [placement, stance] = sample_of(entry.first);
        const Appearance now = appearance_of(*document_, placement, library_.art());
        forgotten[entry.second] =
            request_for(now, placement.variation, stance).appearance != looks_[entry.second].appearance;
        return forgotten[entry.second];
    });
    for (const Instance& instance : instances_) {
        if (forgotten[instance.look]) outdated.push_back(document_->find(instance.placement));
    }
}

std::vector<u32> Scene::apply(const Changes& changes) {
    terrain_->apply(changes);
    environment_->follow(*document_, changes.files, terrain_->reader());
    std::vector<u32> changed;
    std::vector<const Placement*> present;
    for (const PlacementId id : changes.placements) {
        if (const Placement* placement = document_->find(id)) {
            present.push_back(placement);
        } else if (const auto entry = indices_.extract(id)) {
            const u32 index = entry.mapped();
            instances_[index] = instances_.back();
            instances_.pop_back();
            if (index < instances_.size()) indices_[instances_[index].placement] = index;
            changed.push_back(index);
        }
    }

    if (changes.looks) outdate_looks(present);

    Progress unwatched;
    const std::vector<u32> looks = looks_of(present, unwatched);
    for (std::size_t i = 0; i < present.size(); ++i) {
        const auto [entry, added] = indices_.try_emplace(present[i]->id, static_cast<u32>(instances_.size()));
        if (added) instances_.emplace_back();
        instances_[entry->second] = instance_of(*present[i], looks[i]);
        changed.push_back(entry->second);
    }
    if (!changes.ground.empty()) follow_ground(changes.ground, changed);

    std::erase_if(changed, [&](u32 index) { return index >= instances_.size(); });
    std::ranges::sort(changed);
    changed.erase(std::ranges::unique(changed).begin(), changed.end());
    lamps_->follow(*this, changes.placements, changed);
    terrain_->reader().report_to(library_);
    return changed;
}

// Units stand on the ground or swim, and some doodads tilt or float, with no change to their records.
void Scene::follow_ground(const Rect& samples, std::vector<u32>& changed) {
    const Heightfield& ground = document_->ground;
    const vec2 low = ground.position_of(samples.grown(2).min);
    const vec2 high = ground.position_of(samples.grown(2).max);
    Progress unwatched;
    for (u32 i = 0; i < instances_.size(); ++i) {
        const vec2 at(instances_[i].transform[3]);
        if (at.x < low.x || at.y < low.y || at.x > high.x || at.y > high.y) continue;
        const Placement* placement = document_->find(instances_[i].placement);
        const bool swims = appearance(instances_[i]).movement == Movement::amphibious;
        const Instance moved =
            instance_of(*placement, swims ? looks_of({&placement, 1}, unwatched).front() : instances_[i].look);
        if (moved.transform == instances_[i].transform && moved.look == instances_[i].look) continue;
        instances_[i] = moved;
        changed.push_back(i);
    }
}

const Instance* Scene::find(PlacementId id) const {
    const auto entry = indices_.find(id);
    return entry == indices_.end() ? nullptr : &instances_[entry->second];
}

std::optional<PlacementId> Scene::pick(const Ray& ray, bool with_helpers) const {
    const Heightfield& ground = document_->ground;
    std::optional<vec3> on_ground = pick_ground(ground, ray);
    if (on_ground && terrain_->is_see_through(*on_ground)) on_ground.reset();
    // A little past the ground, for objects that lie flat on it.
    float nearest = on_ground ? glm::distance(ray.origin, *on_ground) * 1.002f / glm::length(ray.direction)
                              : std::numeric_limits<float>::max();

    std::optional<PlacementId> picked;
    for (const Instance& instance : instances_) {
        if (model(instance).helper && !with_helpers) continue;
        Ray local = ray;
        if (ground.wrap) {
            const vec2 away = vec2(on_ground.value_or(ray.origin) - instance.centre);
            local.origin -= vec3(glm::round(away / ground.period()) * ground.period(), 0);
        }
        const float reach = std::max(instance.radius, 48 * instance.scale);
        if (!local.hit(Box{instance.centre - reach, instance.centre + reach})) continue;
        const mat4 inverse = glm::inverse(instance.transform);
        const auto hit =
            first_hit(model(instance), {vec3(inverse * vec4(local.origin, 1)), mat3(inverse) * local.direction});
        if (hit && *hit < nearest) {
            nearest = *hit;
            picked = instance.placement;
        }
    }
    return picked;
}

} // namespace farsight
