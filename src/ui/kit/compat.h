#pragma once

#include <imgui.h>

#include <functional>

#include "ui/kit/input.h"

// Everything that differs between ImGui 1.86 and 1.90 to 1.92.
namespace farsight::ui::compat {

// From 1.92 ImGui rasterises glyphs as it meets them. Before, the atlas must be rebuilt to gain any.
inline constexpr bool loads_glyphs_itself = IMGUI_VERSION_NUM >= 19200;

void set_up_input();
void feed(const InputEvent& event, int modifiers);

// Gui::current() holds the clipboard's functions.
void set_up_clipboard();

ImTextureID texture_id(unsigned gl_texture);
void set_text_size(float pixels);
void push_font(ImFont* font, float pixels);
void upload_font_atlas();
// A child window with a border and padding.
void begin_framed_child(const char* id, ImVec2 size);
// Runs `draw`. If that throws, the windows that it had begun are ended before the exception goes on.
void unwinding(const std::function<void()>& draw);

} // namespace farsight::ui::compat
