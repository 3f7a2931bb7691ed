#include "ui/map/form.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>

#include "core/text.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "world/weather_names.h"

namespace farsight::ui {
namespace {

std::string step_for_row(std::string_view label) {
    return "Change " + lower(label.substr(0, label.find("##")));
}

} // namespace

void Form::update() {
    if (draft_ && (draft_->typed_in == 0 || ImGui::GetActiveID() != draft_->typed_in)) finish();
}

void Form::finish() {
    if (const std::optional<Draft> draft = std::exchange(draft_, std::nullopt); draft && draft->apply)
        workspace_.open.edit(draft->name, draft->apply);
}

const Form::Draft* Form::draft_of(const char* label) const {
    return draft_ && draft_->row == ImGui::GetID(label) ? &*draft_ : nullptr;
}

void Form::hold(const char* label, Draft draft) {
    if (!draft_of(label)) finish();
    draft.row = ImGui::GetID(label);
    draft.typed_in = ImGui::GetActiveID();
    draft.name = step_for_row(label);
    draft_ = std::move(draft);
}

void Form::text(const char* label, const std::string& current, const Apply<std::string>& apply, int lines) {
    typed(label, current, apply,
          [&](std::string& value) { return lines > 1 ? text_area(label, value, lines) : text_input(label, value); });
}

void Form::path(const char* label, const std::string& current, const Apply<std::string>& apply) {
    typed(label, current, apply, [&](std::string& value) { return search_box(label, value); });
}

void Form::typed(const char* label, const std::string& current, const Apply<std::string>& apply,
                 const std::function<bool(std::string&)>& widget) {
    std::string value = draft_of(label) ? draft_of(label)->text : current;
    const bool changed = widget(value);
    report(label, value);
    if (!changed) return;
    hold(label, {.text = value});
    if (value != current) draft_->apply = [apply, value](EditSession& session) { apply(session, value); };
}

void Form::number(const char* label, float current, const Range& range, const Apply<float>& apply) {
    float value = draft_of(label) ? draft_of(label)->number : current;
    if (!number_row(label, value, range.speed, range.format)) return;
    if (ImGui::IsItemActive() && !ImGui::TempInputIsActive(ImGui::GetActiveID())) {
        value = std::clamp(value, range.least, range.most);
        workspace_.edit_by_widget(step_for_row(label), [&](EditSession& session) { apply(session, value); });
        return;
    }
    hold(label, {.number = value});
    if (value != current) draft_->apply = [apply, value](EditSession& session) { apply(session, value); };
}

void Form::whole(const char* label, int current, const Apply<int>& apply) {
    float value = draft_of(label) ? draft_of(label)->number : static_cast<float>(current);
    if (!number_row(label, value, 0.1f, "%.0f")) return;
    hold(label, {.number = value});
    const int rounded = static_cast<int>(std::clamp(std::round(value), -1e6f, 1e6f));
    if (rounded != current) draft_->apply = [apply, rounded](EditSession& session) { apply(session, rounded); };
}

void Form::colour(const char* label, Rgba current, const Apply<Rgba>& apply) {
    row_label(label);
    vec3 value = vec3(current) / 255.0f;
    const bool changed =
        ImGui::ColorEdit3(fmt::format("##{}", label).c_str(), &value.x, ImGuiColorEditFlags_DisplayHex);
    mark(label);
    if (!changed) return;
    const Rgba chosen(glm::round(glm::clamp(value, 0.0f, 1.0f) * 255.0f), current.a);
    workspace_.edit_by_widget(step_for_row(label), [&](EditSession& session) { apply(session, chosen); });
}

void Form::flag(const char* label, bool current, const Apply<bool>& apply) {
    if (checkbox(label, current))
        workspace_.open.edit(step_for_row(label), [&](EditSession& session) { apply(session, current); });
}

void Form::weather(FourCC current, const Apply<FourCC>& apply) {
    std::vector<std::string> names;
    for (const NamedWeather& weather : named_weathers) names.emplace_back(weather.name);
    int index = static_cast<int>(std::ranges::find(named_weathers, current, &NamedWeather::id) - named_weathers);
    if (index == std::ssize(named_weathers)) names.push_back(current.text());
    if (combo("Weather", index, names))
        workspace_.open.edit("Change weather", [&](EditSession& session) { apply(session, named_weathers[index].id); });
}

void OverlayForTab::update(Workspace& workspace, bool in_front) {
    if (std::exchange(was_in_front_, in_front) == in_front) return;
    if (!in_front && switched_on_) workspace.view.shown_overlays.erase(title_);
    switched_on_ = in_front && workspace.view.shown_overlays.emplace(title_).second;
}

} // namespace farsight::ui
