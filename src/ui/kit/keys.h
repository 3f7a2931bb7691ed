#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace farsight::ui {

// The numbers are GLFW's: ASCII for the keys that type.
// clang-format off
enum class Key {
    none = 0, space = ' ', apostrophe = '\'', comma = ',', minus = '-', period = '.', slash = '/', semicolon = ';',
    equal = '=', left_bracket = '[', backslash = '\\', right_bracket = ']', backtick = '`',
    n0 = '0', n1, n2, n3, n4, n5, n6, n7, n8, n9,
    a = 'A', b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    escape = 256, enter, tab, backspace, insert, del, right, left, down, up, page_up, page_down, home, end,
    caps_lock = 280, pause = 284, f1 = 290, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, keypad_enter = 335,
    left_shift = 340, left_ctrl, left_alt, left_super, right_shift, right_ctrl, right_alt, right_super, menu, count
};
// clang-format on

// Modifier keys, to be joined with |.
inline constexpr int shift = 1;
inline constexpr int ctrl = 2;
inline constexpr int alt = 4;

struct Shortcut {
    Key key = Key::none; // by what is printed on it
    int modifiers = 0;

    bool operator==(const Shortcut&) const = default;
};

// Such as "Ctrl+Shift+S"; empty for no key.
std::string name_of(Shortcut shortcut);

// The key that shortcuts see at a position of the keyboard. `typed_by` gives the UTF-8 text that the layout has at a
// position. A Latin letter that the layout lacks, as a Russian one does, is where a US keyboard has it.
Key legend_of(Key position, const std::function<std::string_view(Key)>& typed_by);

} // namespace farsight::ui
