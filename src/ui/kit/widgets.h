#pragma once

#include <imgui.h>

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/bytes.h"
#include "core/geometry.h"
#include "ui/kit/keys.h"
#include "ui/kit/tone.h"

namespace farsight {
struct Image;
}

// The window's vocabulary. Widgets made here look alike, work with every ImGui version we support, load the glyphs
// their text needs, and can be found by their label in window tests. Text is never used as a format.
namespace farsight::ui {

// A length at 100% scale, in pixels.
float px(float length);
inline ImVec2 px(float x, float y) {
    return {px(x), px(y)};
}
inline ImVec2 im(vec2 v) {
    return {v.x, v.y};
}
inline vec2 vec(ImVec2 v) {
    return {v.x, v.y};
}
inline ImU32 packed(Rgba colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

ImU32 colour_of(Tone tone);

// --- Text

// One line.
void text(std::string_view line, Tone tone = Tone::normal);
// Wrapped.
void note(std::string_view words, Tone tone = Tone::dim);
// Wrapped, with the game's |cAARRGGBB, |r and |n codes rendered.
void game_text(std::string_view coded);
// One line of game text at a place, cut off at `right`. It is no item and takes no room. On a `selected` row its
// colours are paler, to stand out from the blue.
void draw_game_text(vec2 position, float right, std::string_view coded, Tone tone = Tone::normal,
                    bool selected = false);
void title(std::string_view line);
// Starts a group of rows.
void heading(std::string_view line);
// A heading that folds; true while open. `reveal` opens it and scrolls to it.
bool section(const char* label, bool open_at_first = true, bool reveal = false);
// A row of label and wrapped value. The value is reported to tests under the label.
void field(const char* label, std::string_view value, Tone tone = Tone::normal);
// The left part of a field, for a value that is more than text.
void field_label(std::string_view label);
// Shown while the last item is hovered.
void tooltip(std::string_view words);
// A small coloured mark after the last item, such as "HD".
void badge(std::string_view word, Tone tone = Tone::accent);
// A colour square, followed by the next item on the same line.
void swatch(vec3 colour);
struct Hint {
    const char* keys;
    const char* action;
};
// What a tool's keys and drags do.
void hint_rows(std::initializer_list<Hint> hints);
// For text that goes to ImGui directly and may be in any script.
void need_glyphs(std::string_view text);

// Rounded, and never "-0".
std::string whole_text(float number);
// "15,289" and "1.4 MB".
std::string count_text(u64 count);
std::string bytes_text(u64 bytes);
// "5 minutes ago".
std::string age_text(std::filesystem::file_time_type written);

// --- Controls. Each returns true when used or changed. A width of -1 fills the row.

bool button(const char* label, float width = 0);
bool primary_button(const char* label, float width = 0);
bool toggle_button(const char* label, bool on, float width = 0);
bool checkbox(const char* label, bool& value);
// Puts the label in the left column and makes the next ImGui item fill the right one. Follow the item with mark().
void row_label(const char* label);
// These are rows with their label on the left.
bool slider(const char* label, float& value, float low, float high, const char* format = "%.2f",
            bool logarithmic = false);
bool slider(const char* label, int& value, int low, int high);
bool combo(const char* label, int& index, std::span<const char* const> choices);
bool combo(const char* label, int& index, std::span<const std::string> choices);
// With no label in sight.
bool bare_combo(const char* name, int& index, std::span<const char* const> choices, float width);
bool text_input(const char* label, std::string& value);
// Several lines, below their label.
bool text_area(const char* label, std::string& value, int lines = 4);
// Dragged, or typed into after a double click. A value that is not finite is no change.
bool number_row(const char* label, float& value, float speed, const char* format);
bool number_row(const char* label, int& value, int low, int high, const char* format = "%d");
// Buttons side by side, of which one is lit. They share `width`, or fit their words if it is 0.
bool segments(int& index, std::span<const char* const> choices, float width = -1);
// The same in rows of `columns`. It also returns true for a click on the one that is lit.
bool button_grid(int& index, std::span<const char* const> choices, int columns);
bool search_box(const char* hint, std::string& value);
// A full-width line of a list: game text on the left, dim `detail` on the right. Push an id first if texts repeat.
bool list_row(std::string_view coded, std::string_view detail = {}, bool selected = false);

// If it returns true, finish with ImGui::EndMenu().
bool begin_menu(const char* label, bool enabled = true);
bool menu_item(const char* label, const char* shortcut = nullptr, bool checked = false, bool enabled = true);
enum class DialogAnswer { none, accept, cancel };
// A dialog's last row, set to the right. Escape cancels. Either label may be null.
DialogAnswer dialog_buttons(const char* accept, const char* cancel = "Cancel");
// After dialog_buttons(): one more, at the left end of their row.
bool third_button(const char* label);
// False in a dialog's first frame, when the key may be the one that opened it.
bool pressed_in_dialog(Key key);
// A scrolling box. A height of 0 takes the rest of the panel. Always finish with ImGui::EndChild().
void begin_list(const char* id, float height = 0);
// Calls `row` for those of `count` equally high rows that are in sight, each under an id of its own.
void visible_rows(std::size_t count, const std::function<void(int)>& row);

// An image on the GPU, for previews.
class Picture {
public:
    Picture() = default;
    explicit Picture(const Image& image);

    bool empty() const { return !texture_; }
    vec2 size() const { return size_; }
    ImTextureID id() const;
    // As an item, as large as fits in `room`.
    void draw(vec2 room) const;

private:
    struct Texture;
    std::shared_ptr<Texture> texture_;
    vec2 size_{0};
};

// --- For window tests (tests/app/window_driver.h). These cost nothing otherwise.

// Names the last item.
void mark(std::string_view name);
void report(std::string_view name, std::string_view value);

} // namespace farsight::ui
