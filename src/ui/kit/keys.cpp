#include "ui/kit/keys.h"

#include <array>

namespace farsight::ui {
namespace {

bool is_between(Key key, Key first, Key last) {
    return key >= first && key <= last;
}

int steps_from(Key first, Key key) {
    return static_cast<int>(key) - static_cast<int>(first);
}

std::string key_name(Key key) {
    constexpr std::array names{"Escape", "Enter", "Tab", "Backspace", "Insert",    "Delete", "Right",
                               "Left",   "Down",  "Up",  "Page Up",   "Page Down", "Home",   "End"};
    if (key == Key::space) return "Space";
    if (is_between(key, Key::escape, Key::end)) return names[steps_from(Key::escape, key)];
    if (is_between(key, Key::f1, Key::f12)) return "F" + std::to_string(steps_from(Key::f1, key) + 1);
    return {static_cast<char>(key)};
}

// Key::none unless the text is one ASCII character that some key of a US keyboard shows.
Key key_typing(std::string_view text) {
    if (text.size() != 1) return Key::none;
    const char typed = text[0];
    if (typed >= 'a' && typed <= 'z') return static_cast<Key>(typed - 'a' + 'A');
    return typed > ' ' && typed <= '`' ? static_cast<Key>(typed) : Key::none;
}

} // namespace

std::string name_of(Shortcut shortcut) {
    if (shortcut.key == Key::none) return {};
    std::string name;
    if (shortcut.modifiers & ctrl) name += "Ctrl+";
    if (shortcut.modifiers & alt) name += "Alt+";
    if (shortcut.modifiers & shift) name += "Shift+";
    return name + key_name(shortcut.key);
}

Key legend_of(Key position, const std::function<std::string_view(Key)>& typed_by) {
    if (position == Key::keypad_enter) return Key::enter;
    // French keyboards type their digits with Shift, but print them in the usual places.
    if (!is_between(position, Key::apostrophe, Key::backtick) || is_between(position, Key::n0, Key::n9))
        return position;
    const Key typed = key_typing(typed_by(position));
    if (is_between(typed, Key::a, Key::z)) return typed;
    for (auto other = static_cast<int>(Key::apostrophe); other <= static_cast<int>(Key::backtick); ++other) {
        if (key_typing(typed_by(static_cast<Key>(other))) == position) return typed;
    }
    return typed == Key::none || is_between(position, Key::a, Key::z) ? position : typed;
}

} // namespace farsight::ui
