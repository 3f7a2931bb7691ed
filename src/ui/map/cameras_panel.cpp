#include "edit/places.h"
#include "scene/viewpoint.h"
#include "ui/kit/widgets.h"
#include "ui/map/form.h"
#include "ui/map/search_list.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/view/outlines.h"

namespace farsight::ui {
namespace {

struct CameraRow {
    const char* label;
    float MapCamera::* value;
    Form::Range range;
};
constexpr CameraRow camera_rows[] = {
    {"Height", &MapCamera::z_offset, {-10000, 10000, 2}},
    {"Rotation", &MapCamera::rotation, {0, 360, 0.3f, "%.1f°"}},
    {"Angle", &MapCamera::angle_of_attack, {0, 360, 0.2f, "%.1f°"}},
    {"Distance", &MapCamera::distance, {0, 100000, 4}},
    {"Field of view", &MapCamera::field_of_view, {20, 120, 0.2f, "%.1f°"}},
    {"Roll", &MapCamera::roll, {-360, 360, 0.3f, "%.1f°"}},
    {"Far plane", &MapCamera::far_plane, {100, 100000, 10}},
};

// The game has no orthographic camera, so this one looks down from as high as it takes to show the same ground.
Camera in_place_of_top_view(const Workspace& workspace, float stored_fov) {
    constexpr float highest = 90000; // the far plane must still reach the ground
    const View top(workspace.view.camera, workspace.view.projection.size);
    const float half_height = static_cast<float>(top.size.y) / (2 * top.focal);
    const float fov = std::clamp(stored_fov, 20.0f, 120.0f) / stored_fov_ratio;
    const vec2 middle = workspace.view.camera.target;
    const vec3 target(middle, ground_height(workspace.document.ground, middle));
    const float distance = std::min(half_height / std::tan(glm::radians(fov) / 2), highest);
    return {.eye = target + vec3(0, 0, distance), .target = target, .fov = fov};
}

// The reverse of camera_of().
MapCamera aimed_like(MapCamera stored, const Workspace& workspace) {
    const Heightfield& ground = workspace.document.ground;
    const Camera view = workspace.view.camera.ortho_half == vec2(0)
                            ? workspace.view.camera
                            : in_place_of_top_view(workspace, stored.field_of_view);
    const vec3 sight = view.target - view.eye;
    const float level = glm::length(vec2(sight));
    const auto turned = [](float radians) { return std::fmod(glm::degrees(radians) + 360, 360.0f); };
    stored.target = view.target;
    stored.z_offset = view.target.z - ground_height(ground, view.target);
    stored.distance = glm::length(sight);
    stored.rotation = level > stored.distance * 1e-4f ? turned(std::atan2(sight.y, sight.x)) : 90;
    stored.angle_of_attack = turned(std::atan2(sight.z, level));
    stored.field_of_view = std::clamp(view.fov * stored_fov_ratio, 20.0f, 120.0f);
    stored.far_plane = std::max(stored.far_plane, std::min(std::ceil(stored.distance / 500) * 1000, 100000.0f));
    return stored;
}

template <class Change>
auto editing_camera(ListId id, Change change) {
    return [id, change](EditSession& session, auto value) {
        const MapCamera* stored = find_camera(session.document(), id);
        if (!stored) return;
        MapCamera camera = *stored;
        change(camera, std::move(value));
        change_camera(session, std::move(camera));
    };
}

class CamerasPanel final : public Panel {
public:
    explicit CamerasPanel(Workspace& workspace) : form_(workspace) {}

    void update(Workspace& workspace, bool in_front) override {
        form_.update();
        // The view follows the camera's edits until the user moves it.
        const MapCamera* camera = find_camera(workspace.document, selected_);
        if (!camera || looking_through_ != workspace.view.camera) looking_through_.reset();
        if (looking_through_) look_through(workspace, *camera);
        overlay_.update(workspace, in_front && !looking_through_);
    }

    void draw(Workspace& workspace) override {
        const Document& map = workspace.document;
        if (primary_button("New camera from the view", -1)) add_from_view(workspace);
        if (std::exchange(revision_, workspace.open.revision()) != workspace.open.revision()) {
            std::vector<SearchList::Row> rows;
            for (const MapCamera& camera : map.cameras()) rows.push_back({camera.id, camera.name});
            list_.set_rows(std::move(rows));
        }
        const float height = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing() * 12.3f;
        if (const auto id = list_.draw("Search cameras", std::max(height, px(76)), selected_))
            look_through(workspace, *find_camera(map, selected_ = *id));
        if (const MapCamera* camera = find_camera(map, selected_)) return draw_fields(workspace, MapCamera(*camera));
        note("Click a camera to look through it.");
    }

    void add_from_view(Workspace& workspace) {
        workspace.open.edit("New camera", [&](EditSession& session) {
            selected_ = add_camera(session, aimed_like({}, workspace));
            look_through(workspace, *find_camera(workspace.document, selected_));
        });
    }

private:
    void look_through(Workspace& workspace, const MapCamera& camera) {
        looking_through_ = workspace.view.camera = camera_of(workspace.document, camera);
    }

    void draw_fields(Workspace& workspace, const MapCamera& camera) {
        const ListId id = camera.id;
        const std::string_view clicked = button_row({"Set to the view", "Delete camera"});
        if (clicked == "Set to the view") {
            workspace.open.edit("Aim camera", [&](EditSession& session) {
                change_camera(session, aimed_like(camera, workspace));
                look_through(workspace, *find_camera(workspace.document, id));
            });
        }
        if (clicked == "Delete camera")
            workspace.open.edit("Delete camera", [&](EditSession& session) { remove_cameras(session, {&id, 1}); });
        ImGui::PushID(static_cast<int>(id));
        form_.text("Name", camera.name,
                   editing_camera(id, [](MapCamera& c, std::string name) { c.name = std::move(name); }));
        for (int axis = 0; axis < 2; ++axis) {
            form_.number(axis == 0 ? "Target X" : "Target Y", camera.target[axis], {-1e5f, 1e5f, 4},
                         editing_camera(id, [axis](MapCamera& c, float at) { c.target[axis] = at; }));
        }
        for (const CameraRow& row : camera_rows) {
            form_.number(row.label, camera.*row.value, row.range,
                         editing_camera(id, [&row](MapCamera& c, float value) { c.*row.value = value; }));
        }
        ImGui::PopID();
    }

    Form form_;
    OverlayForTab overlay_{"Cameras"};
    SearchList list_;
    std::optional<u64> revision_;
    ListId selected_ = 0;
    std::optional<Camera> looking_through_;
};

} // namespace

std::unique_ptr<Panel> make_cameras_panel(Workspace& workspace) {
    return std::make_unique<CamerasPanel>(workspace);
}

void add_camera_from_view(Workspace& workspace) {
    if (auto* panel = dynamic_cast<CamerasPanel*>(workspace.panel("Cameras"))) panel->add_from_view(workspace);
}

} // namespace farsight::ui
