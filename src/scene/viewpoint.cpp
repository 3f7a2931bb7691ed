#include "scene/viewpoint.h"

#include <algorithm>
#include <map>
#include <set>

#include "art/animation.h"
#include "core/text.h"
#include "scene/effects.h"
#include "scene/pose.h"
#include "scene/scene.h"
#include "world/document.h"

namespace farsight {
namespace {

constexpr float north = 90;
constexpr float game_distance = 1650;
constexpr float game_pitch = 56;

// The nearest camera with this heading that shows the whole box, centred.
Camera framing(const Box& box, float yaw, float pitch, ivec2 size, float margin) {
    const View axes(Camera::orbit(vec3(0), 1, yaw, pitch), size);
    const vec2 slope = vec2(size) / (2 * axes.focal * margin);
    const mat3 to_camera = glm::transpose(mat3(axes.right, axes.up, axes.forward));
    // The distance and sideways shift at which the box touches both sides of a frustum of this slope, for x and y.
    const auto fit = [&](vec2 sides) {
        vec2 high(std::numeric_limits<float>::lowest());
        vec2 low = high;
        for (int i = 0; i < 8; ++i) {
            const vec3 offset = to_camera * (box.corner(i) - box.centre());
            high = glm::max(high, vec2(offset) - sides * offset.z);
            low = glm::max(low, -vec2(offset) - sides * offset.z);
        }
        return std::pair((high + low) / (2.0f * sides), (high - low) / 2.0f);
    };
    const vec2 distances = fit(slope).first;
    const float distance = std::max({distances.x, distances.y, 1.0f});
    // The box fills the picture one way only. The other way, halve in on the narrower frustum that it does fill.
    vec2 snug = slope;
    for (int halvings = 1; halvings <= 12; ++halvings) {
        const vec2 narrower = snug - slope / static_cast<float>(1 << halvings);
        snug = glm::mix(snug, narrower, glm::lessThanEqual(fit(narrower).first, vec2(distance)));
    }
    const vec2 shift = fit(snug).second;
    return Camera::orbit(box.centre() + axes.right * shift.x + axes.up * shift.y, distance, yaw, pitch);
}

Camera from_above(const Box& box, ivec2 size) {
    const vec2 half = glm::max(vec2(box.size()) / 2.0f, vec2(1));
    const vec2 pixels(size);
    const float height = box.size().z + std::max(half.x, half.y);
    return {.eye = box.centre() + vec3(0, 0, height),
            .target = box.centre(),
            .ortho_half = pixels * std::max(half.x / pixels.x, half.y / pixels.y)};
}

// Of what shows at moments all through the stand. The model's reach would do, but is too loose to frame by.
Box box_in_motion(const ArtModel& model) {
    constexpr int moments = 24;
    const mdx::Model& source = *model.source;
    Box box = model.bounds;
    if (model.stand < 0 || box.empty()) return box;
    std::vector<mat4> matrices(model.skeleton->size());
    for (int moment = 1; moment < moments; ++moment) {
        const AnimationTime time =
            phased_time(model, model.stand, 0, 1.0 * source.sequences[model.stand].length() * moment / moments);
        model.skeleton->pose(time, nullptr, matrices);
        const auto shows = [&](const mdx::Layer& layer) { return sample_layer(source, layer, time).alpha > 0; };
        for (int index = 0; index < std::ssize(source.geosets); ++index) {
            const mdx::Geoset& geoset = source.geosets[index];
            if (!geoset.drawn() || sample_geoset(source, index, time).a <= 0 ||
                std::ranges::none_of(source.materials[geoset.material].layers, shows))
                continue;
            for (std::size_t i = 0; i < geoset.positions.size(); ++i) {
                const vec3 position = skinned_position(geoset, i, matrices);
                if (std::isfinite(position.x + position.y + position.z)) box.add(position);
            }
        }
    }
    return box;
}

// With its effects. If its stand shows nothing, what its other sequences may show.
Box box_of_model(const ArtModel& model) {
    constexpr int most_sequences_tried = 16;
    Box box = box_in_motion(model);
    box.add(effect_bulk(*model.source, *model.skeleton, model.stand));
    if (box.radius() > 0) return box;
    for (const ModelVertex& vertex : model.mesh.vertices) box.add(vertex.position);
    for (int i = 0; i < std::min(static_cast<int>(model.source->sequences.size()), most_sequences_tried); ++i)
        box.add(effect_bulk(*model.source, *model.skeleton, i));
    return box;
}

Box box_of_objects(const Scene& scene) {
    Box box;
    for (const Instance& instance : scene.instances()) {
        const ArtModel& model = scene.model(instance);
        const Box bounds = scene.document().is_lone_model() ? box_of_model(model) : model.bounds;
        box.add(bounds.empty() ? Box{instance.centre - instance.radius / 2, instance.centre + instance.radius / 2}
                               : bounds.transformed(instance.transform));
    }
    return box.radius() > 0 ? box : Box{vec3(-64), vec3(64)};
}

// A portrait stands before a vast backdrop, and is meant to be seen through its own camera.
std::optional<Camera> portrait_camera(const Scene& scene) {
    if (!scene.document().is_lone_model() || scene.instances().empty()) return std::nullopt;
    const ArtModel& model = scene.model(scene.instances().front());
    const mdx::Model& source = *model.source;
    if (source.cameras.empty() || model.stand < 0 || !lower(source.sequences[model.stand].name).starts_with("portrait"))
        return std::nullopt;
    const mdx::Camera& own = source.cameras.front();
    if (own.position == own.target) return std::nullopt;
    return Camera{.eye = own.position, .target = own.target};
}

vec3 point_of_interest(const Document& document) {
    const auto start = std::ranges::find(document.placements, FourCC("sloc"), &Placement::type);
    const vec2 at = start != document.placements.end() ? vec2(start->position)
                                                       : document.ground.origin + document.ground.period() / 2.0f;
    return {at, ground_height(document.ground, at)};
}

Camera game_camera_at(vec3 target) {
    Camera camera = Camera::orbit(target, game_distance, north, game_pitch);
    camera.fov = game_fov;
    return camera;
}

// `start`, unless hardly anything is in view there. Then the place with the most kinds of object, where a building
// counts for more than a shrub.
vec2 lively_place(const Scene& scene, vec2 start) {
    constexpr float half_view = 900;
    constexpr int fewest_near_start = 3;
    struct Square {
        std::set<ModelId> models;
        int score = 0;
        vec2 sum{0};
    };
    const Heightfield& ground = scene.document().ground;
    std::map<std::pair<int, int>, Square> squares;
    int near_start = 0;
    for (const Instance& instance : scene.instances()) {
        const vec2 at(instance.transform[3]);
        const Category category = scene.appearance(instance).category;
        if (scene.model(instance).helper || category == Category::start_location ||
            glm::clamp(at, ground.origin, ground.origin + ground.period()) != at)
            continue;
        near_start += glm::distance(at, start) < half_view ? 1 : 0;
        const ivec2 cell((at - ground.origin) / (2 * half_view));
        Square& square = squares[{cell.x, cell.y}];
        if (!square.models.insert(instance.model).second) continue;
        square.score += category == Category::building ? 3 : 1;
        square.sum += at;
    }
    if (near_start >= fewest_near_start) return start;
    const auto best = std::ranges::max_element(squares, {}, [](const auto& entry) { return entry.second.score; });
    if (best == squares.end() || best->second.score <= near_start) return start;
    return best->second.sum / static_cast<float>(best->second.models.size());
}

Camera over_landscape(const Document& document, float share_of_view, float pitch) {
    const float reach = std::min(document.landscape()->view_distance, document.ground.period().y);
    const vec3 target = point_of_interest(document) + vec3(0, 0, reach * 0.03f);
    Camera camera = Camera::orbit(target, reach * share_of_view, north, pitch);
    camera.eye.z = std::max(camera.eye.z, ground_height(document.ground, vec2(camera.eye)) + reach * 0.04f);
    return camera;
}

} // namespace

Camera preset_camera(const Scene& scene, ViewPreset preset, ivec2 picture_size) {
    const Document& document = scene.document();
    const Heightfield& ground = document.ground;
    if (preset == ViewPreset::top)
        return from_above(ground.empty() ? box_of_objects(scene) : ground.bounds(), picture_size);
    if (const auto portrait = portrait_camera(scene); portrait && preset == ViewPreset::overview) return *portrait;
    if (ground.empty())
        return framing(box_of_objects(scene), 150, preset == ViewPreset::game ? game_pitch : 22, picture_size, 1.05f);
    if (preset == ViewPreset::overview) {
        return ground.wrap ? over_landscape(document, 0.3f, 22)
                           : framing(ground.bounds(), north, 50, picture_size, 1.02f);
    }
    if (document.landscape()) return over_landscape(document, 0.17f, 7);
    return game_camera_at(point_of_interest(document));
}

Camera opening_camera(const Scene& scene, ivec2 picture_size) {
    const Document& document = scene.document();
    if (!document.map())
        return preset_camera(scene, document.is_lone_model() ? ViewPreset::overview : ViewPreset::game, picture_size);
    const vec2 place = lively_place(scene, point_of_interest(document));
    return game_camera_at({place, ground_height(document.ground, place)});
}

Camera within_period(const Heightfield& ground, Camera camera) {
    if (!ground.wrap) return camera;
    const vec3 shift(glm::floor((vec2(camera.eye) - ground.origin) / ground.period()) * ground.period(), 0);
    camera.eye -= shift;
    camera.target -= shift;
    return camera;
}

std::vector<vec2> visible_repeats(const Heightfield& ground, const View& view) {
    if (!ground.wrap) return {vec2(0)};
    const vec2 period = ground.period();
    // Objects overhang the edge of their own copy.
    const vec2 overhang = period / 8.0f;
    const float reach =
        view.orthographic ? glm::length(vec2(view.size)) / view.focal + view.view_distance : view.view_distance;
    const vec2 span = glm::min((reach + overhang) / period, vec2(most_periods_in_view + 1));
    const vec2 here = (vec2(view.eye) - ground.origin) / period;
    const ivec2 first(glm::floor(here - span));
    const ivec2 last(glm::floor(here + span));

    std::vector<vec2> repeats;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const vec2 offset = vec2(x, y) * period;
            const vec2 corner = ground.origin + offset;
            const float height = view.orthographic ? 1e6f : reach;
            if (view.frustum.touches(Box{vec3(corner - overhang, view.eye.z - height),
                                         vec3(corner + period + overhang, view.eye.z + height)})) {
                repeats.push_back(offset);
            }
        }
    }
    return repeats;
}

} // namespace farsight
