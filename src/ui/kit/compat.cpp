#include "ui/kit/compat.h"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>

#include "ui/kit/gui.h"

namespace farsight::ui::compat {
namespace {

// ImGui needs only the keys that edit text.
constexpr auto text_keys = std::to_array<std::pair<Key, ImGuiKey>>({
    {Key::tab, ImGuiKey_Tab},
    {Key::left, ImGuiKey_LeftArrow},
    {Key::right, ImGuiKey_RightArrow},
    {Key::up, ImGuiKey_UpArrow},
    {Key::down, ImGuiKey_DownArrow},
    {Key::home, ImGuiKey_Home},
    {Key::end, ImGuiKey_End},
    {Key::insert, ImGuiKey_Insert},
    {Key::del, ImGuiKey_Delete},
    {Key::backspace, ImGuiKey_Backspace},
    {Key::enter, ImGuiKey_Enter},
    {Key::escape, ImGuiKey_Escape},
    {Key::a, ImGuiKey_A},
    {Key::c, ImGuiKey_C},
    {Key::v, ImGuiKey_V},
    {Key::x, ImGuiKey_X},
    {Key::y, ImGuiKey_Y},
    {Key::z, ImGuiKey_Z},
});

} // namespace

#if IMGUI_VERSION_NUM < 18700

void set_up_input() {
    ImGuiIO& io = ImGui::GetIO();
    for (int& index : io.KeyMap) index = 0;
    for (const auto& [key, theirs] : text_keys) io.KeyMap[theirs] = static_cast<int>(key);
}

void feed(const InputEvent& event, int modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = (modifiers & ctrl) != 0;
    io.KeyShift = (modifiers & shift) != 0;
    io.KeyAlt = (modifiers & alt) != 0;
    switch (event.kind) {
        case InputEvent::Kind::move: io.MousePos = {event.amount.x, event.amount.y}; break;
        case InputEvent::Kind::button: io.MouseDown[static_cast<int>(event.button)] = event.down; break;
        case InputEvent::Kind::wheel: io.MouseWheel += event.amount.y; break;
        case InputEvent::Kind::key: io.KeysDown[static_cast<int>(event.legend)] = event.down; break;
        case InputEvent::Kind::character: io.AddInputCharacter(event.character); break;
        case InputEvent::Kind::focus_lost: std::ranges::fill(io.KeysDown, false); break;
    }
}

#else

void set_up_input() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false; // Input has done that
}

void feed(const InputEvent& event, int modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Ctrl, (modifiers & ctrl) != 0);
    io.AddKeyEvent(ImGuiMod_Shift, (modifiers & shift) != 0);
    io.AddKeyEvent(ImGuiMod_Alt, (modifiers & alt) != 0);
    switch (event.kind) {
        case InputEvent::Kind::move: io.AddMousePosEvent(event.amount.x, event.amount.y); break;
        case InputEvent::Kind::button: io.AddMouseButtonEvent(static_cast<int>(event.button), event.down); break;
        case InputEvent::Kind::wheel: io.AddMouseWheelEvent(0, event.amount.y); break;
        case InputEvent::Kind::character: io.AddInputCharacter(event.character); break;
        case InputEvent::Kind::key:
        case InputEvent::Kind::focus_lost:
            for (const auto& [key, theirs] : text_keys) {
                if (key == event.legend || event.kind == InputEvent::Kind::focus_lost)
                    io.AddKeyEvent(theirs, event.down);
            }
            break;
    }
}

#endif

void set_up_clipboard() {
    const auto read = [](auto*) { return Gui::current().clipboard.read(); };
    const auto write = [](auto*, const char* text) { Gui::current().clipboard.write(text); };
#if IMGUI_VERSION_NUM < 19110
    ImGui::GetIO().GetClipboardTextFn = read;
    ImGui::GetIO().SetClipboardTextFn = write;
#else
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = write;
#endif
}

// A pointer before 1.91.4 and an integer since, so only this cast does for both.
ImTextureID texture_id(unsigned gl_texture) {
    return (ImTextureID) static_cast<std::uintptr_t>(gl_texture);
}

#if IMGUI_VERSION_NUM < 19200

void set_text_size(float) {}

void push_font(ImFont* font, float) {
    ImGui::PushFont(font);
}

void upload_font_atlas() {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    ImGui::GetIO().Fonts->ClearTexData();
}

#else

void set_text_size(float pixels) {
    ImGui::GetStyle().FontSizeBase = pixels;
}

void push_font(ImFont* font, float pixels) {
    ImGui::PushFont(font, pixels);
}

void upload_font_atlas() {}

#endif

// 1 was `true` before 1.90, and is the border flag since.
void begin_framed_child(const char* id, ImVec2 size) {
    constexpr std::conditional_t<(IMGUI_VERSION_NUM < 19000), bool, int> border{1};
    ImGui::BeginChild(id, size, border);
}

#if IMGUI_VERSION_NUM < 19123

void unwinding(const std::function<void()>& draw) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const int depth = context.CurrentWindowStack.Size;
    try {
        draw();
    } catch (...) {
        while (context.CurrentWindowStack.Size > depth) {
            ImGui::ErrorCheckEndWindowRecover(nullptr);
            (context.CurrentWindow->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? ImGui::EndChild() : ImGui::End();
        }
        throw;
    }
}

#else

void unwinding(const std::function<void()>& draw) {
    ImGuiErrorRecoveryState before;
    ImGui::ErrorRecoveryStoreState(&before);
    try {
        draw();
    } catch (...) {
        ImGuiIO& io = ImGui::GetIO();
        io.ConfigErrorRecoveryEnableAssert = io.ConfigErrorRecoveryEnableTooltip = false;
        ImGui::ErrorRecoveryTryToRecoverState(&before);
        throw;
    }
}

#endif

} // namespace farsight::ui::compat
