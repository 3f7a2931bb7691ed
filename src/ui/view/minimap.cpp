#include "ui/view/minimap.h"

#include <utility>

#include "scene/scene.h"
#include "scene/viewpoint.h"
#include "ui/shell/guard.h"
#include "ui/shell/workspace.h"
#include "ui/view/camera_control.h"
#include "ui/view/viewport.h"
#include "world/document.h"
#include "world/team_colours.h"

namespace farsight::ui {
namespace {

constexpr float picture_side = 512;
constexpr double quiet_seconds = 0.6;

// Where a corner of the view meets the level of the camera's target, or else a point far off that way.
vec2 footprint_corner(const Workspace& workspace, vec2 corner) {
    const Ray ray = workspace.view.projection.ray_through(corner * vec2(workspace.view.projection.size));
    const float view_distance = workspace.view.projection.view_distance;
    const float limit = view_distance > 0 ? view_distance : 6 * reach_of(workspace.view.camera);
    const float distance = ray.direction.z < 0 ? (workspace.view.camera.target.z - ray.origin.z) / ray.direction.z : 0;
    return ray.at(distance > 0 ? std::min(distance, limit) : limit);
}

} // namespace

void Minimap::refresh(Workspace& workspace) {
    const Scene& scene = workspace.scene();
    const vec2 period = workspace.document.ground.period();
    const ivec2 size = glm::max(ivec2(glm::round(period * picture_side / std::max(period.x, period.y))), 1);
    const ViewOptions options{.art = workspace.view.options.art,
                              .hide = {.particles = true, .decals = true, .fog = true},
                              .shadows = ShadowMode::off,
                              .samples = 1};
    drawn_revision_ = workspace.open.revision();
    picture_ = Picture(workspace.viewport().picture(preset_camera(scene, ViewPreset::top, size), options, size));

    starts_.clear();
    for (const Instance& instance : scene.instances()) {
        if (scene.appearance(instance).category == Category::start_location)
            starts_.emplace_back(vec2(instance.transform[3]), instance.team);
    }
}

void Minimap::draw(Workspace& workspace, const Area& area) {
    if (std::exchange(seen_revision_, workspace.open.revision()) != workspace.open.revision())
        last_change_ = workspace.host.now();
    const bool stale =
        drawn_revision_ != workspace.open.revision() && workspace.host.now() - last_change_ > quiet_seconds;
    if (!drawn_revision_ || (stale && !workspace.view.pointer.held))
        guarded(workspace.host, [&] { refresh(workspace); });

    begin_area("minimap", area, theme::bar, {0, 0});
    const Heightfield& ground = workspace.document.ground;
    const vec2 room = glm::max(area.size() - px(16), 1.0f);
    const float scale = std::min(room.x / ground.period().x, room.y / ground.period().y);
    const vec2 size = glm::max(glm::round(ground.period() * scale), 1.0f);
    const vec2 corner = glm::floor(area.min + (area.size() - size) / 2.0f);
    const vec2 south_west(corner.x, corner.y + size.y);
    const auto pixel_of = [&](vec2 place) { return im(south_west + (place - ground.origin) * vec2(scale, -scale)); };

    ImGui::SetCursorScreenPos(im(corner));
    ImGui::InvisibleButton("map", im(size));
    mark("minimap");
    if (ImGui::IsItemActive() && (ImGui::IsItemActivated() || workspace.input.mouse_step() != vec2(0))) {
        const vec2 pixel = glm::clamp(workspace.input.mouse(), corner, corner + size);
        centre_on(workspace.view.camera, ground, ground.origin + (pixel - south_west) / vec2(scale, -scale));
    }

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddImageRounded(picture_.id(), im(corner), im(corner + size), {0, 0}, {1, 1}, IM_COL32_WHITE, px(4));
    canvas.PushClipRect(im(corner), im(corner + size), true);
    for (const GroundOverlay& overlay : workspace.view.overlays.ground) {
        if (!overlay.on_minimap) continue;
        if (std::exchange(overlay_image_, overlay.image) != overlay.image) overlay_ = Picture(*overlay.image);
        canvas.AddImage(overlay_.id(), pixel_of({overlay.min.x, overlay.max.y}),
                        pixel_of({overlay.max.x, overlay.min.y}));
    }
    for (const auto& [place, team] : starts_) {
        canvas.AddCircleFilled(pixel_of(place), px(4), theme::backdrop);
        canvas.AddCircleFilled(pixel_of(place), px(3), packed(Rgba(team_colour(team) * 255.0f, 255)));
    }
    if (const Placement* chosen =
            workspace.open.selection().empty() ? nullptr : workspace.document.find(workspace.open.selection()[0]))
        canvas.AddCircle(pixel_of(chosen->position), px(4), theme::good, 0, px(2));
    const auto at = [&](float x, float y) { return pixel_of(footprint_corner(workspace, {x, y})); };
    canvas.AddQuad(at(0, 0), at(1, 0), at(1, 1), at(0, 1), theme::with_alpha(theme::backdrop, 110), px(3));
    canvas.AddQuad(at(0, 0), at(1, 0), at(1, 1), at(0, 1), IM_COL32_WHITE, px(1));
    canvas.PopClipRect();
    ImGui::End();
}

} // namespace farsight::ui
