#include "scene/shadow_list.h"

#include <algorithm>
#include <cmath>

#include "art/silhouette.h"
#include "core/limits.h"
#include "scene/scene.h"
#include "world/document.h"

namespace farsight {
namespace {

static_assert(limits::placements <= std::size_t{1} << ShadowList::repeat_shift);

constexpr int grid_side = 32;
constexpr float longest_sweep = 3;
constexpr float with_margin = float{silhouette_side} / (silhouette_side - 2 * silhouette_margin);
// The game's images are drawn for an object that faces south, as buildings do.
constexpr float image_facing = 1.5f * pi;
// The game's rule for the images of buildings and destructibles, whose size no table gives.
constexpr float units_per_texel = 32;
constexpr vec2 place_in_image(0.3f, 0.3f);

// Maps use the game's units. Scenes have their own, and scale their objects to suit.
float table_unit(const Document& document, const Instance& instance) {
    return document.map() ? 1.0f : instance.scale;
}

ShadowDecal decal_of(const Scene& scene, const Instance& instance, const DecalArt::Look& look) {
    const mat4& transform = instance.transform;
    const vec2 position(transform[3]);
    const float facing = std::atan2(transform[0].y, transform[0].x);
    const float unit = table_unit(scene.document(), instance);
    GroundImage given = scene.appearance(instance).shadow;

    ShadowDecal decal{
        .centre = transform[3], .ground = ground_height(scene.document().ground, position), .look = instance.look};
    if (!look.box.empty()) {
        const vec3 half = look.box.size() / 2.0f;
        mat3 axes(transform);
        if (given.size.x > 0) {
            const float longest = 2 * std::max(half.x * glm::length(axes[0]), half.y * glm::length(axes[1]));
            const vec2 stretch = given.size * unit / std::max(longest, 1e-6f);
            axes[0] *= stretch.y;
            axes[1] *= stretch.x;
        }
        decal.centre += axes * look.box.centre();
        decal.half_x = axes[0] * half.x;
        decal.half_y = axes[1] * half.y;
        decal.half_z = axes[2] * half.z;
    }

    if (given.size.x <= 0 && look.own_image) {
        given.size = vec2(look.own_image->stored_size) * units_per_texel;
        given.centre = given.size * place_in_image;
    }
    decal.image_angle = facing - image_facing;
    if (given.size.x > 0) {
        decal.image_centre = position + (given.size / 2.0f - given.centre) * unit;
        decal.image_half = given.size / 2.0f * unit * with_margin;
    } else {
        decal.image_centre = decal.centre;
        decal.image_half = vec2(glm::length(decal.half_y), glm::length(decal.half_x)) * with_margin;
    }
    return decal;
}

Box bounds_of(const ShadowDecal& decal) {
    const vec3 half = (glm::abs(decal.half_x) + glm::abs(decal.half_y)) * classic_spread + glm::abs(decal.half_z);
    const float image_radius = glm::length(decal.image_half);
    return {vec3(glm::min(vec2(decal.centre - half), decal.image_centre - image_radius), 0),
            vec3(glm::max(vec2(decal.centre + half), decal.image_centre + image_radius),
                 std::max(decal.centre.z + half.z - decal.ground, 0.0f))};
}

// Where the shadows of whatever is inside `bounds` can fall, on ground between `heights`.
Box swept(const Box& bounds, vec2 sweep, vec2 heights) {
    const vec2 tip = sweep * bounds.max.z;
    return {vec3(vec2(bounds.min) + glm::min(tip, 0.0f), heights.x),
            vec3(vec2(bounds.max) + glm::max(tip, 0.0f), heights.y)};
}

Box moved(const Box& box, vec2 offset) {
    return {box.min + vec3(offset, 0), box.max + vec3(offset, 0)};
}

// Cliff models and coarse terrain stray a little from the heightfield.
vec2 drawn_heights(const HeightPyramid& heights, const Heightfield& ground, vec2 min, vec2 max) {
    return heights.range(min, max) + vec2(-1, 1) * ground.spacing;
}

} // namespace

vec2 shadow_sweep(vec3 to_sun) {
    return -vec2(to_sun) / std::max(to_sun.z, glm::length(vec2(to_sun)) / longest_sweep);
}

ShadowList::ShadowList(const Scene& scene)
    : scene_(&scene), art_(scene), heights_(scene.document().ground), cells_(std::size_t{grid_side} * grid_side) {
    decals_.resize(scene.instances().size());
    members_.resize(decals_.size());
    for (u32 index = 0; index < decals_.size(); ++index) refresh(index);
}

void ShadowList::remove(u32 index) {
    splats_.erase(index);
    Member& member = members_[index];
    if (member.cell < 0) return;
    std::vector<u32>& members = cells_[member.cell].members;
    members_[members.back()].slot = member.slot;
    members[member.slot] = members.back();
    members.pop_back();
    member = {};
}

void ShadowList::refresh(u32 index) {
    remove(index);
    const Heightfield& ground = scene_->document().ground;
    if (ground.empty()) return;
    const Instance& instance = scene_->instances()[index];
    const DecalArt::Look& look = art_.look_of(instance);
    const vec2 position(instance.transform[3]);
    if (look.splat) {
        const vec2 size = scene_->appearance(instance).splat.size * table_unit(scene_->document(), instance);
        splats_[index] = {
            .centre = position, .half_size = size / 2.0f, .shape = DecalShape::picture, .picture = look.splat->index};
    }
    if (!look.casts) return;

    decals_[index] = decal_of(*scene_, instance, look);
    const Box bounds = bounds_of(decals_[index]);
    if (!std::isfinite(bounds.radius()) || bounds.empty()) return;
    const ivec2 square(
        glm::clamp((position - ground.origin) / ground.period() * float{grid_side}, 0.0f, grid_side - 1.0f));
    const int cell = square.y * grid_side + square.x;
    members_[index] = {bounds, cell, static_cast<u32>(cells_[cell].members.size())};
    cells_[cell].members.push_back(index);
    cells_[cell].bounds.add(bounds);
}

ShadowList::Updated ShadowList::apply(Rect ground, std::span<const u32> changed_instances) {
    const std::size_t count = scene_->instances().size();
    for (auto index = static_cast<u32>(count); index < members_.size(); ++index) remove(index);
    decals_.resize(count);
    members_.resize(count);

    Updated updated{.height_squares = heights_.update(ground)};
    std::ranges::copy_if(changed_instances, std::back_inserter(updated.decals),
                         [count](u32 index) { return index < count; });
    if (!ground.empty()) {
        const Heightfield& field = scene_->document().ground;
        const Rect around = ground.grown(1);
        for (u32 index = 0; index < count; ++index) {
            if (members_[index].cell < 0) continue;
            const vec2 place = (vec2(scene_->instances()[index].transform[3]) - field.origin) / field.spacing;
            if (around.contains(field.stored(ivec2(glm::round(glm::clamp(place, -1e9f, 1e9f))))))
                updated.decals.push_back(index);
        }
    }
    for (const u32 index : updated.decals) refresh(index);
    sweep_.reset();
    return updated;
}

void ShadowList::cull_cell(const Cell& cell, const Frustum& frustum, vec2 offset, u32 repeat_bits) {
    const bool wholly_seen = frustum.contains(moved(cell.on_ground, offset));
    if (wholly_seen && repeat_bits == 0) {
        visible_.insert(visible_.end(), cell.members.begin(), cell.members.end());
        return;
    }
    const vec2 heights(cell.on_ground.min.z, cell.on_ground.max.z);
    for (const u32 index : cell.members) {
        if (wholly_seen || frustum.touches(moved(swept(members_[index].bounds, *sweep_, heights), offset)))
            visible_.push_back(index | repeat_bits);
    }
}

const std::vector<u32>& ShadowList::cull(const Frustum& frustum, std::span<const vec2> repeats, vec2 sweep,
                                         const ShadowFit* shadow_map) {
    if (sweep_ != sweep) {
        sweep_ = sweep;
        for (Cell& cell : cells_) {
            if (cell.members.empty()) continue;
            const Box area = swept(cell.bounds, sweep, vec2(0));
            cell.on_ground =
                swept(cell.bounds, sweep, drawn_heights(heights_, scene_->document().ground, area.min, area.max));
        }
    }
    visible_.clear();
    for (u32 repeat = 0; repeat < repeats.size(); ++repeat) {
        for (const Cell& cell : cells_) {
            if (cell.members.empty()) continue;
            const Box box = moved(cell.on_ground, repeats[repeat]);
            if (frustum.touches(box) && (shadow_map == nullptr || !shadow_map->covers(box)))
                cull_cell(cell, frustum, repeats[repeat], repeat << repeat_shift);
        }
    }
    return visible_;
}

bool ShadowList::bake_visible(bool everything) {
    if (!art_.has_unbaked()) return false;
    for (const u32 entry : visible_) art_.want(decals_[entry & ((1U << repeat_shift) - 1)].look);
    return art_.bake(everything);
}

void ShadowList::add_if_seen(Decal decal, const Frustum& frustum, std::span<const vec2> repeats,
                             std::vector<Decal>& seen) const {
    const Heightfield& ground = scene_->document().ground;
    if (ground.wrap) decal.centre -= glm::floor((decal.centre - ground.origin) / ground.period()) * ground.period();
    const float radius = glm::length(decal.half_size);
    const vec2 heights = drawn_heights(heights_, ground, decal.centre - radius, decal.centre + radius);
    const Box box{vec3(decal.centre - radius, heights.x), vec3(decal.centre + radius, heights.y)};
    for (const vec2 offset : repeats) {
        if (frustum.touches(moved(box, offset))) seen.emplace_back(decal).centre += offset;
    }
}

} // namespace farsight
