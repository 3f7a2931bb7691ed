#include "ui/map_overlays.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "scene/scene.h"
#include "ui/camera_control.h"
#include "ui/model_panel.h"
#include "ui/theme.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr Rgba selection_colour{110, 255, 130, 255};
constexpr Rgba camera_colour{255, 214, 110, 255};
constexpr Rgba playable_colour{110, 190, 255, 255};
constexpr Rgba no_walk_colour{255, 70, 70, 130};
constexpr Rgba no_walk_or_fly_colour{200, 60, 220, 140};
constexpr Rgba no_fly_colour{70, 230, 120, 120};
constexpr Rgba no_build_colour{70, 120, 255, 110};
constexpr std::size_t most_boxes = 2000;
constexpr std::size_t most_skeletons = 16;
constexpr std::size_t most_labels = 200;

void add_outline(std::vector<Line>& lines, const Heightfield& ground, const std::array<vec2, 4>& corners, Rgba colour) {
    const auto on_ground = [&ground](vec2 place) { return vec3(place, ground_height(ground, place)); };
    for (std::size_t side = 0; side < 4; ++side) {
        const vec2 from = corners[side];
        const vec2 to = corners[(side + 1) % 4];
        const float length = glm::distance(from, to);
        if (!std::isfinite(length)) continue;
        const int pieces = static_cast<int>(std::clamp(std::ceil(length / ground.spacing), 1.0f, 256.0f));
        const auto point = [&](int i) { return on_ground(glm::mix(from, to, static_cast<float>(i) / pieces)); };
        for (int i = 0; i < pieces; ++i) lines.push_back({point(i), colour, point(i + 1), px(2)});
    }
}

std::array<vec2, 4> corners_of(vec2 min, vec2 max) {
    return {min, vec2(max.x, min.y), max, vec2(min.x, max.y)};
}

void add_camera(std::vector<Line>& lines, const Camera& camera) {
    const View view(camera, {16, 9});
    const std::array<vec2, 4> screen = corners_of({0, 0}, view.size);
    const auto corner = [&](std::size_t i) { return view.ray_through(screen[i % 4]).at(220); };
    for (std::size_t i = 0; i < 4; ++i) {
        lines.push_back({camera.eye, camera_colour, corner(i), px(1.5f)});
        lines.push_back({corner(i), camera_colour, corner(i + 1), px(1.5f)});
    }
    lines.push_back({camera.eye, Rgba(camera_colour.r, camera_colour.g, camera_colour.b, 130), camera.target, px(1)});
}

void add_map_bounds(std::vector<Line>& lines, const Document& document) {
    const Heightfield& ground = document.ground;
    const std::array<i32, 4> border = document.info() ? document.info()->border : std::array<i32, 4>{};
    const vec2 min = ground.origin + vec2(border[0], border[2]) * ground.spacing;
    const vec2 max = ground.origin + ground.period() - vec2(border[1], border[3]) * ground.spacing;
    add_outline(lines, ground, corners_of(min, max), playable_colour);
    if (!document.info()) return;
    const auto& limits = document.info()->camera_bounds; // south-west, north-east, north-west, south-east
    add_outline(lines, ground, {limits[0], limits[3], limits[1], limits[2]}, camera_colour);
}

GroundOverlay pathing_overlay(const Document& document) {
    const PathingMap& pathing = *document.map()->pathing;
    Image image = Image::filled(pathing.width, pathing.height);
    for (int y = 0; y < pathing.height; ++y) {
        for (int x = 0; x < pathing.width; ++x) {
            const u8 cell = pathing.at(x, y);
            Rgba& pixel = image.at(x, pathing.height - 1 - y);
            if (cell & PathingMap::no_build) pixel = no_build_colour;
            if (cell & PathingMap::no_fly) pixel = no_fly_colour;
            if (cell & PathingMap::no_walk) pixel = cell & PathingMap::no_fly ? no_walk_or_fly_colour : no_walk_colour;
        }
    }
    const Heightfield& ground = document.ground;
    return {std::make_shared<Image>(std::move(image)), ground.origin, ground.origin + ground.period()};
}

void add_object_bounds(Workspace& workspace) {
    const Scene& scene = *workspace.scene;
    std::vector<std::pair<float, const Instance*>> seen;
    for (const Instance& instance : scene.instances()) {
        const ArtModel& model = scene.model(instance);
        if (model.bounds.empty() || (model.helper && workspace.options.hide.helpers)) continue;
        if (workspace.view.frustum.touches(instance.centre, instance.radius))
            seen.emplace_back(glm::distance(instance.centre, workspace.camera.target), &instance);
    }
    if (seen.size() > most_boxes) {
        std::ranges::nth_element(seen, seen.begin() + most_boxes);
        seen.resize(most_boxes);
    }
    for (const auto& entry : seen) {
        const Instance& instance = *entry.second;
        const auto corner = [&](int i) {
            return vec3(instance.transform * vec4(scene.model(instance).bounds.corner(i), 1));
        };
        for (int i = 0; i < 8; ++i) {
            for (const int axis : {1, 2, 4}) {
                if (!(i & axis))
                    workspace.overlays.lines.push_back({corner(i), {255, 255, 255, 170}, corner(i | axis), px(1)});
            }
        }
    }
}

void add_selection(Workspace& workspace, bool with_skeletons) {
    const Scene& scene = *workspace.scene;
    const Heightfield& ground = workspace.document.ground;
    std::size_t count = 0;
    for (const PlacementId id : workspace.selection) {
        const Instance* instance = scene.find(id);
        if (!instance) continue;
        const Box& bounds = scene.model(*instance).bounds;
        const vec2 extent = bounds.empty() ? vec2(0) : vec2(bounds.size()) * instance->scale;
        const vec2 centre(instance->transform * vec4(bounds.empty() ? vec3(0) : bounds.centre(), 1));
        const float radius = std::max(0.5f * glm::length(extent), 0.3f * human_scale(ground));
        workspace.overlays.decals.push_back(ring_decal(centre, radius, selection_colour, px(2)));
        if (with_skeletons && count++ < most_skeletons) add_skeleton(workspace, *instance);
    }
}

// Names over the view. One that would cover an earlier one is left out.
class Labels {
public:
    explicit Labels(const Workspace& workspace) : workspace_(workspace) {}

    void add(vec3 point, const std::string& name) {
        const auto pixel = workspace_.view.pixel_of(point);
        if (!pixel || placed_.size() >= most_labels || !Rect{{0, 0}, workspace_.view.size}.contains(clamped(*pixel)))
            return;
        need_glyphs(name);
        const vec2 half = glm::ceil(vec(ImGui::CalcTextSize(name.c_str())) / 2.0f) + vec(px(5, 2));
        const Rect box{*pixel - half, *pixel + half};
        if (std::ranges::any_of(placed_, [&box](const Rect& other) { return !box.clipped(other).empty(); })) return;
        placed_.push_back(box);

        const vec2 origin = workspace_.view_corner;
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        canvas.AddRectFilled(im(origin + vec2(box.min)), im(origin + vec2(box.max)),
                             theme::with_alpha(theme::backdrop, 190), px(4));
        canvas.AddText(im(origin + vec2(box.min) + vec(px(5, 2))), theme::ink, name.c_str());
    }

private:
    static ivec2 clamped(vec2 pixel) {
        return std::isfinite(pixel.x + pixel.y) ? ivec2(glm::clamp(pixel, -1.0f, 1e6f)) : ivec2(-1);
    }

    const Workspace& workspace_;
    std::vector<Rect> placed_;
};

void add_labels(const Workspace& workspace, const OverlayChoice& choice) {
    const Document& document = workspace.document;
    Labels labels(workspace);
    for (std::size_t i = 0; choice.cameras && i < document.cameras().size(); ++i)
        labels.add(camera_of(document, document.cameras()[i]).eye, document.text(document.cameras()[i].name));
    for (std::size_t i = 0; choice.regions && i < document.regions().size(); ++i) {
        const vec2 centre = (document.regions()[i].min + document.regions()[i].max) / 2.0f;
        if (std::isfinite(centre.x + centre.y))
            labels.add({centre, ground_height(document.ground, centre)}, document.text(document.regions()[i].name));
    }
}

void key_row(Rgba colour, const char* meaning) {
    swatch(vec3(colour) / 255.0f);
    text(meaning, Tone::dim);
}

} // namespace

void overlay_checkboxes(const Document& document, OverlayChoice& choice) {
    const auto with_key = [](const char* label, bool& on, std::initializer_list<std::pair<Rgba, const char*>> key) {
        checkbox(label, on);
        if (!on) return;
        ImGui::Indent(px(25));
        for (const auto& [colour, meaning] : key) key_row(colour, meaning);
        ImGui::Unindent(px(25));
    };
    const auto counted = [](const char* label, bool& on, std::size_t count) {
        checkbox(label, on);
        ImGui::SameLine();
        text(count_text(count), Tone::dim);
    };
    if (!document.ground.empty()) checkbox("Grid", choice.grid);
    if (document.map()->pathing) {
        with_key("Pathing", choice.pathing,
                 {{no_walk_colour, "No walking"},
                  {no_fly_colour, "No flying"},
                  {no_walk_or_fly_colour, "Neither"},
                  {no_build_colour, "No building"}});
    }
    if (document.map()) {
        counted("Regions", choice.regions, document.regions().size());
        counted("Cameras", choice.cameras, document.cameras().size());
        with_key("Map bounds", choice.map_bounds,
                 {{playable_colour, "Playable area"}, {camera_colour, "Camera bounds"}});
    }
    checkbox("Object bounds", choice.object_bounds);
    if (!document.ground.empty()) checkbox("Skeleton of the selection", choice.skeleton);
}

Camera camera_of(const Document& document, const MapCamera& stored) {
    const float sum = stored.target.x + stored.target.y + stored.z_offset + stored.distance + stored.rotation +
                      stored.angle_of_attack;
    const MapCamera& sound = std::isfinite(sum) ? stored : MapCamera();
    const vec3 target(sound.target, ground_height(document.ground, sound.target) + sound.z_offset);
    return Camera::orbit(target, std::max(sound.distance, 1.0f), sound.rotation, -sound.angle_of_attack);
}

void MapOverlays::rebuild(const Document& document) {
    lines_.clear();
    pathing_.reset();
    if (choice_.pathing && document.map()->pathing && !document.map()->pathing->cells.empty())
        pathing_ = pathing_overlay(document);
    if (choice_.map_bounds && document.map()) add_map_bounds(lines_, document);
    for (std::size_t i = 0; choice_.regions && i < document.regions().size(); ++i) {
        const Region& region = document.regions()[i];
        add_outline(lines_, document.ground, corners_of(region.min, region.max), Rgba(glm::u8vec3(region.colour), 255));
    }
    for (std::size_t i = 0; choice_.cameras && i < document.cameras().size(); ++i)
        add_camera(lines_, camera_of(document, document.cameras()[i]));
}

void MapOverlays::add(Workspace& workspace, const OverlayChoice& choice) {
    const Document& document = workspace.document;
    // A large map's pathing takes too long to paint at every step of a stroke.
    if (choice != choice_ || (revision_ != workspace.revision && !workspace.pointer.held)) {
        choice_ = choice;
        revision_ = workspace.revision;
        rebuild(document);
    }
    Overlays& overlays = workspace.overlays;
    overlays.lines_on_top.insert(overlays.lines_on_top.end(), lines_.begin(), lines_.end());
    if (pathing_) overlays.ground.push_back(*pathing_);
    if (choice.object_bounds) add_object_bounds(workspace);
    if (document.ground.empty()) return;
    if (choice.grid) overlays.grid_spacing = document.ground.spacing * (document.map() ? 1.0f : 4.0f);
    add_selection(workspace, choice.skeleton);
    add_labels(workspace, choice);
}

} // namespace farsight::ui
