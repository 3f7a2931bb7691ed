#include "ui/kit/dialog.h"

#include <imgui_internal.h>

#include <algorithm>

#include "ui/kit/gui.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {
namespace {

void close_popups() {
    if (!ImGui::GetCurrentContext()->OpenPopupStack.empty()) ImGui::ClosePopupToLevel(0, true);
}

// If it returns true, finish with ImGui::EndPopup().
bool begin_dialog(const Dialog& dialog) {
    const vec2 screen = vec(ImGui::GetIO().DisplaySize);
    const float pixels = std::min(px(dialog.width), screen.x - px(16));
    ImGui::SetNextWindowPos(im(glm::floor(screen / 2.0f)), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({pixels, 0}, {pixels, screen.y - px(16)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(20, 16));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    const bool open = ImGui::BeginPopupModal(
        dialog.title.c_str(), nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar(3);
    if (!open) return false;
    title(dialog.title);
    ImGui::Dummy({pixels - px(40) - ImGui::GetStyle().ScrollbarSize, 0});
    report("dialog", dialog.title);
    return true;
}

} // namespace

Dialog failure_dialog(std::string title, std::string cause, std::string advice) {
    auto draw = [cause = std::move(cause), advice = std::move(advice)] {
        note(cause, Tone::normal);
        report("failure", cause);
        if (!advice.empty()) note(advice);
        return dialog_buttons("OK", nullptr) != DialogAnswer::none || pressed_in_dialog(Key::enter);
    };
    return {std::move(title), std::move(draw), 480};
}

void DialogStack::show(Dialog dialog) {
    std::erase_if(dialogs_, [&dialog](const auto& other) { return other->title == dialog.title; });
    dialogs_.push_back(std::make_shared<Dialog>(std::move(dialog)));
}

void DialogStack::close_all() {
    dialogs_.clear();
    on_screen_.reset();
    close_popups();
}

void DialogStack::draw() {
    if (empty()) return;
    const std::shared_ptr<Dialog> dialog = dialogs_.back();
    if (on_screen_ != dialog || !ImGui::IsPopupOpen(dialog->title.c_str())) {
        close_popups();
        ImGui::OpenPopup(dialog->title.c_str());
        on_screen_ = dialog;
    }
    if (!begin_dialog(*dialog)) return;
    const auto close = [&] {
        std::erase(dialogs_, dialog);
        on_screen_.reset();
        close_popups();
    };
    try {
        if (dialog->draw()) close();
    } catch (...) {
        close();
        throw;
    }
    ImGui::EndPopup();
}

} // namespace farsight::ui
