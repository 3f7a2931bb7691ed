#include "ui/kit/gui.h"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "core/random.h"
#include "ui/kit/compat.h"
#include "ui/kit/theme.h"

namespace farsight::ui {
namespace {

template <class T>
u64 hash_of(const ImVector<T>& items) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(items.Data), items.Size * sizeof(T)});
}

// Menus, drop-downs and colour pickers, but not the dialog that they belong to. False if none is open.
bool close_passing_popups() {
    const ImVector<ImGuiPopupData>& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    int kept = popups.Size;
    while (kept > 0 && popups[kept - 1].Window && !(popups[kept - 1].Window->Flags & ImGuiWindowFlags_Modal)) --kept;
    if (kept == popups.Size) return false;
    ImGui::ClosePopupToLevel(kept, true);
    return true;
}

} // namespace

Gui::Gui() {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = this;
    io.IniFilename = nullptr;
    io.KeyRepeatDelay = 0.45f;
    compat::set_up_input();
    compat::set_up_clipboard();
    if (!ImGui_ImplOpenGL3_Init("#version 450 core")) throw std::runtime_error("the interface could not load OpenGL");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

Gui& Gui::current() {
    return *static_cast<Gui*>(ImGui::GetIO().UserData);
}

void Gui::begin_frame(ivec2 size, float scale, float seconds_passed) {
    ++frames_since_input_;
    seconds_since_input_ += seconds_passed;
    for (const InputEvent& event : input.advance()) {
        compat::feed(event, input.modifiers());
        fonts.need(event.character);
        frames_since_input_ = 0;
        seconds_since_input_ = 0;
    }
    if (scale != scale_) theme::apply(scale);
    scale_ = scale;
    if (fonts.update(scale)) fingerprint_ = 0;
    if (probe) probe.emplace();
    kept_.clear();

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
    // ImGui repeats keys by this clock, so a stalled frame must not count in full.
    io.DeltaTime = std::clamp(seconds_passed, 1e-4f, 0.1f);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    const bool popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    input.set_focus(popup ? Focus::popup : io.WantTextInput ? Focus::text_field : Focus::view);
    // A widget that is being dragged or typed into has the first claim on Escape.
    if (input.pressed_even_if_captured(Key::escape) && !ImGui::IsAnyItemActive() && close_passing_popups())
        input.use_up_key();
}

void Gui::forget_scrolling() {
    for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) window->Scroll = {0, 0};
}

void Gui::leave_text_field() {
    if (ImGui::GetIO().WantTextInput) ImGui::ClearActiveID();
}

bool Gui::end_frame() {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    u64 fingerprint = 1;
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        fingerprint = hash_together(hash_together(fingerprint, hash_of(list.VtxBuffer)), hash_of(list.CmdBuffer));
    }
    return std::exchange(fingerprint_, fingerprint) != fingerprint;
}

void Gui::draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace farsight::ui
