#include "ui/view/steering.h"

#include <cmath>

#include "render/gpu_view.h"
#include "ui/kit/layout.h"
#include "ui/shell/workspace.h"
#include "ui/view/camera_control.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr float zoom_per_notch = 0.82f;

float flying_speed(const Workspace& workspace) {
    const Heightfield& ground = workspace.document.ground;
    const vec3 eye = workspace.view.camera.eye;
    return std::max(eye.z - ground_height(ground, vec2(eye)), 14 * human_scale(ground));
}

// What a ray meets on the level of `height`, or for a model on the plane through the target.
vec3 point_under(const Workspace& workspace, const Ray& ray, float height) {
    const float distance = glm::distance(workspace.view.camera.eye, workspace.view.camera.target);
    if (workspace.document.ground.empty())
        return ray.at(distance / glm::dot(ray.direction, workspace.view.projection.forward));
    const float along = ray.direction.z < -0.03f ? (height - ray.origin.z) / ray.direction.z : 0;
    return ray.at(along > 0 ? along : distance);
}

void read_pointer(Workspace& workspace, const Area& area) {
    const Input& input = workspace.input;
    Pointer& pointer = workspace.view.pointer;
    pointer.over = area.contains(input.mouse()) && !ImGui::GetIO().WantCaptureMouse;
    pointer.pixel = input.mouse() - area.min;
    pointer.pressed = pointer.over && input.pressed(Button::left);
    pointer.released = pointer.held && !input.held(Button::left);
    pointer.held = pointer.pressed || (pointer.held && !pointer.released);
    if (pointer.pressed) pointer.press_pixel = pointer.pixel;
    const bool moved = glm::distance(pointer.pixel, pointer.press_pixel) > px(4);
    pointer.dragged = (pointer.held || pointer.released) && !pointer.pressed && (pointer.dragged || moved);
}

} // namespace

void Steering::update(Workspace& workspace, const Area& area, float seconds) {
    const ivec2 size = glm::max(ivec2(area.size()), 1);
    const auto update_view = [&] {
        vec2& half = workspace.view.camera.ortho_half;
        half.x = half.y * static_cast<float>(size.x) / static_cast<float>(size.y);
        workspace.view.projection = view_of(workspace.scene(), workspace.view.camera, workspace.view.options, size);
        Pointer& pointer = workspace.view.pointer;
        pointer.ray = workspace.view.projection.ray_through(pointer.pixel);
        const bool wanted = pointer.over || pointer.held || pointer.released;
        pointer.ground = wanted ? pick_ground(workspace.document.ground, pointer.ray) : std::nullopt;
    };
    workspace.view.corner = area.min;
    read_pointer(workspace, area);
    update_view();

    const Camera before = workspace.view.camera;
    steer_by_mouse(workspace, seconds);
    steer_by_keys(workspace, seconds);
    if (workspace.view.camera != before) update_view();
}

void Steering::steer_by_mouse(Workspace& workspace, float seconds) {
    const Input& input = workspace.input;
    const Pointer& pointer = workspace.view.pointer;
    const Heightfield& ground = workspace.document.ground;
    Camera& camera = workspace.view.camera;
    const bool in_flight = workspace.view.flying && camera.ortho_half.y == 0;

    for (const Button button : {Button::left, Button::right, Button::middle}) {
        if (!pointer.over || !input.pressed(button) || (button == Button::left && !ground.empty())) continue;
        dragging_ = button;
        dragged_pixels_ = 0;
        grabbed_height_ = pointer.ground.value_or(camera.target).z;
    }
    dragged_pixels_ += glm::length(input.mouse_step());
    right_clicked_ = dragging_ == Button::right && input.released(Button::right) && dragged_pixels_ <= px(4);
    if (dragging_ && !input.held(*dragging_)) dragging_.reset();
    if (const vec2 step = input.mouse_step(); dragging_ && step != vec2(0)) {
        const vec2 degrees = vec2(-step.x, step.y) * 25.0f / px(100);
        const bool main_move = *dragging_ == (ground.empty() ? Button::left : Button::right) && input.modifiers() == 0;
        if (in_flight && main_move) {
            look_around(camera, degrees * 0.6f);
        } else if (main_move == ground.empty()) {
            orbit(camera, ground, degrees);
        } else {
            const Ray earlier = workspace.view.projection.ray_through(pointer.pixel - step);
            if (ground.empty() || earlier.direction.z < -0.03f)
                drag(camera, ground, point_under(workspace, earlier, grabbed_height_), pointer.ray);
        }
    }

    if (pointer.over && input.modifiers() == 0) pending_zoom_ += input.wheel();
    if (pending_zoom_ == 0) return;
    const float notches =
        std::abs(pending_zoom_) < 0.02f ? pending_zoom_ : pending_zoom_ * (1 - std::exp(-18 * seconds));
    pending_zoom_ -= notches;
    if (in_flight) return fly(camera, ground, {0, notches * flying_speed(workspace) * 0.25f, 0});
    const vec3 anchor = pointer.ground.value_or(point_under(workspace, pointer.ray, camera.target.z));
    zoom(camera, ground, anchor, std::pow(zoom_per_notch, notches));
}

void Steering::steer_by_keys(Workspace& workspace, float seconds) {
    const Input& input = workspace.input;
    const auto axis = [&input](Key more, Key less) { return static_cast<float>(input.held(more) - input.held(less)); };
    const vec2 move = glm::sign(
        vec2(axis(Key::d, Key::a) + axis(Key::right, Key::left), axis(Key::w, Key::s) + axis(Key::up, Key::down)));
    const vec2 turn(axis(Key::q, Key::e), axis(Key::page_up, Key::page_down));
    by_keys_ = (move != vec2(0) || turn != vec2(0)) && (input.modifiers() & (ctrl | alt)) == 0;
    if (!by_keys_) return;

    const Heightfield& ground = workspace.document.ground;
    Camera& camera = workspace.view.camera;
    const float step = seconds * (input.modifiers() == shift ? 3.0f : 1.0f);
    if (workspace.view.flying && camera.ortho_half.y == 0) {
        if (turn.x != 0) look_around(camera, {turn.x * 70 * seconds, 0});
        fly(camera, ground, vec3(move, turn.y) * flying_speed(workspace) * step);
        return;
    }
    if (turn != vec2(0)) orbit(camera, ground, turn * vec2(90, 45) * step);
    if (move != vec2(0)) slide(camera, ground, vec3(move, 0) * reach_of(camera) * step);
}

} // namespace farsight::ui
