#include "ui/changes/change_marks.h"

#include "compare/corners.h"
#include "compare/diff_picture.h"
#include "scene/scene.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {
namespace {

std::vector<const Difference*> nearest_objects(std::span<const Difference> differences, vec2 focus, std::size_t most,
                                               bool only_removed) {
    std::vector<const Difference*> found;
    for (const Difference& difference : differences) {
        if (difference.section != Section::objects || (only_removed && difference.verb != Difference::Verb::removed))
            continue;
        if (std::isfinite(glm::distance(*difference.place, focus))) found.push_back(&difference);
    }
    if (found.size() <= most) return found;
    std::ranges::nth_element(found, found.begin() + most, {},
                             [&](const Difference* one) { return glm::distance(*one->place, focus); });
    found.resize(most);
    return found;
}

void add_ghost(std::vector<Line>& lines, const Mesh& mesh, const mat4& transform) {
    constexpr u32 most_indices = 3 * 150;
    constexpr Rgba colour{255, 150, 150, 120};
    for (const MeshPart& part : mesh.parts) {
        const MeshLevel& level = *std::find_if(part.lods.begin(), part.lods.end() - 1,
                                               [](const MeshLevel& one) { return one.count <= most_indices; });
        const auto point = [&](u32 index) {
            return vec3(
                transform *
                vec4(
                    mesh.vertices[part.first_vertex + level.vertex_offset + mesh.indices[level.first + index]].position,
                    1));
        };
        for (u32 i = 0; i < std::min(level.count, 4 * most_indices); ++i)
            lines.push_back({point(i), colour, point(i % 3 == 2 ? i - 2 : i + 1), px(1)});
    }
}

} // namespace

CornerTint::CornerTint(const Document& map)
    : frame_(WorldCorners(map.map()->terrain).frame()),
      origin_(map.ground.origin),
      image_(std::make_shared<Image>(Image::filled(frame_.size().x, frame_.size().y, Rgba(0)))) {}

void CornerTint::add(std::span<const ivec2> corners, Rgba colour) {
    for (const ivec2 at : corners) {
        if (frame_.contains(at))
            image_->pixels[static_cast<std::size_t>(frame_.max.y - 1 - at.y) * image_->width + at.x - frame_.min.x] =
                colour;
    }
}

void CornerTint::add(vec2 place, Rgba colour) {
    const vec2 at = glm::round((place - origin_) / tile_size);
    if (at.x >= 0 && at.y >= 0 && at.x < image_->width && at.y < image_->height)
        add(std::array{frame_.min + ivec2(at)}, colour);
}

GroundOverlay CornerTint::overlay() const {
    const vec2 min = origin_ - tile_size / 2;
    return {.image = image_, .min = min, .max = min + vec2(frame_.size()) * tile_size, .on_minimap = true};
}

void add_rings(Overlays& overlays, const Document& map, std::span<const Difference> differences, vec2 focus) {
    const auto on_ground = [&](vec2 place) { return vec3(place, ground_height(map.ground, place) + 8); };
    for (const Difference* difference : nearest_objects(differences, focus, 2000, false)) {
        const Rgba colour = farsight::colour_of(*difference);
        overlays.decals.push_back(ring_decal(*difference->place, 56, colour, px(2.5f)));
        if (difference->old_place)
            overlays.lines_on_top.push_back(
                {on_ground(*difference->old_place), colour, on_ground(*difference->place), px(2)});
    }
}

void add_ghosts(Overlays& overlays, const Scene& old_scene, std::span<const Difference> differences, vec2 focus) {
    for (const Difference* difference : nearest_objects(differences, focus, 150, true)) {
        if (const Instance* instance = old_scene.find(difference->old_object))
            add_ghost(overlays.lines, old_scene.model(*instance).mesh, instance->transform);
    }
}

} // namespace farsight::ui
