#include "ui/editing/editing.h"

#include "world/team_colours.h"
#include "ui/object_text.h"
#include "world/appearance.h"

namespace farsight::ui {
namespace {

EditMemory& memory_of(Host& host) {
    if (!host.edit_memory) host.edit_memory = std::make_shared<EditMemory>();
    return *host.edit_memory;
}

} // namespace

Editing::Editing(Workspace& of) : workspace(of), document(of.document), memory(memory_of(of.host)), session(document) {}

bool Editing::run(std::string name, const std::function<void()>& commands) {
    try {
        session.run(std::move(name), commands);
        return true;
    } catch (const InputError& error) {
        refuse(error);
        return false;
    }
}

void Editing::refuse(const InputError& error) const {
    workspace.host.notify(fmt::format("Not done: {}", error.what()), Tone::error);
}

void Editing::publish() {
    // Recovered work is unsaved before its first edit.
    if (workspace.unsaved && !published_unsaved_) session.mark_unsaved();
    workspace.unsaved = published_unsaved_ = session.unsaved();
    const Changes changes = session.take_changes();
    workspace.changes.merge(changes);
    if (!changes.placements.empty())
        std::erase_if(workspace.selection, [this](PlacementId id) { return !document.find(id); });
    for (std::string& notice : session.take_notices()) workspace.host.notify(std::move(notice), Tone::warning);
}

void Editing::choose_file(FileRequest request) const {
    request.chosen = [alive = std::weak_ptr(alive_), chosen = request.chosen](const std::filesystem::path& path) {
        if (!alive.expired()) chosen(path);
    };
    workspace.host.choose_file(std::move(request));
}

vec2 Editing::snapped(vec2 position) const {
    const float step = document.ground.spacing / 2;
    return snap ? document.ground.origin + glm::round((position - document.ground.origin) / step) * step : position;
}

float Editing::snapped(float radians) const {
    constexpr float step = pi / 12;
    return snap ? std::round(radians / step) * step : radians;
}

vec3 Editing::seen_at(vec3 point) const {
    if (!document.ground.wrap) return point;
    const vec2 period = document.ground.period();
    return point + vec3(glm::round(vec2(workspace.camera.target - point) / period) * period, 0);
}

std::optional<vec2> on_level(const Ray& ray, float height) {
    const float distance = (height - ray.origin.z) / ray.direction.z;
    if (std::abs(ray.direction.z) < 0.03f || distance <= 0) return {};
    return vec2(ray.at(distance));
}

void hint_rows(std::initializer_list<Hint> hints) {
    ImGui::Spacing();
    for (const Hint& hint : hints) field(hint.keys, hint.action, Tone::dim);
}

bool owner_row(const Document& document, i32& owner) {
    // Older maps keep their four neutral players right after the twelfth.
    const bool twelve_players = team_of(document, {.kind = PlacementKind::unit, .owner = 12}, {}) != 12;
    std::vector<std::string> names(twelve_players ? 16 : team_count);
    std::vector<const char*> choices;
    for (std::string& name : names) {
        name = player_name(document, static_cast<int>(choices.size()));
        choices.push_back(name.c_str());
    }
    return combo("Player", owner, choices);
}

bool show_dialog(const char* name, float width) {
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) ImGui::OpenPopup(name);
    return begin_dialog(name, width);
}

void end_dialog(bool close) {
    if (close) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool third_button(const char* label) {
    ImGui::SameLine(ImGui::GetCursorStartPos().x);
    return button(label, px(96));
}

} // namespace farsight::ui
