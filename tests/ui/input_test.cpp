#include "ui/kit/input.h"

#include <map>

#include "core/text.h"
#include "support/test.h"

namespace farsight::ui {
namespace {

// As X11 and Wayland report it: with the modifiers from before the event.
void key_event(Input& input, Key key, bool down, int modifiers) {
    input.push({.kind = InputEvent::Kind::key, .key = key, .legend = key, .down = down, .modifiers = modifiers});
    input.advance();
}

// The layout types these characters, one for each letter of `positions`, and otherwise what a US keyboard does.
Key legend_in(std::string_view positions, const std::vector<std::string>& typed, Key position) {
    std::string text;
    return legend_of(position, [&](Key key) -> std::string_view {
        const std::size_t index = positions.find(static_cast<char>(key));
        text = index == positions.npos ? lower(std::string(1, static_cast<char>(key))) : typed[index];
        return text;
    });
}

} // namespace

TEST_CASE("Caps Lock works as Ctrl where the desktop has made it so") {
    Input input;
    key_event(input, Key::caps_lock, true, 0);
    key_event(input, Key::s, true, ctrl);
    CHECK(input.pressed(Key::s, ctrl));
    key_event(input, Key::s, false, ctrl);
    key_event(input, Key::caps_lock, false, ctrl);
    CHECK(input.modifiers() == 0);

    // The wheel brings no modifiers along.
    key_event(input, Key::caps_lock, true, 0);
    CHECK(input.modifiers() == ctrl);
}

TEST_CASE("the usual modifiers come and go with their keys, in any order") {
    Input input;
    key_event(input, Key::left_ctrl, true, 0);
    key_event(input, Key::right_shift, true, ctrl);
    CHECK(input.modifiers() == (ctrl | shift));
    key_event(input, Key::left_ctrl, false, ctrl | shift);
    CHECK(input.modifiers() == shift);
    key_event(input, Key::right_shift, false, shift);
    key_event(input, Key::left_ctrl, true, 0);
    CHECK(input.modifiers() == ctrl);
}

TEST_CASE("the letter of a shortcut does nothing once Ctrl is let go") {
    Input input;
    key_event(input, Key::left_ctrl, true, 0);
    key_event(input, Key::s, true, ctrl);
    key_event(input, Key::left_ctrl, false, ctrl);
    CHECK_FALSE(input.held(Key::s));
    key_event(input, Key::s, true, 0); // a repeat
    CHECK_FALSE(input.held(Key::s));
    CHECK_FALSE(input.pressed(Key::s));

    key_event(input, Key::s, false, 0);
    key_event(input, Key::s, true, 0);
    CHECK(input.held(Key::s));
}

TEST_CASE("a text field keeps only the keys that edit text") {
    Input input;
    input.set_focus(Focus::text_field);
    for (const Shortcut free : {Shortcut{Key::s, ctrl}, {Key::o, ctrl}, {Key::s, ctrl | shift}, {Key::f5}}) {
        key_event(input, free.key, true, free.modifiers);
        CHECK(input.pressed(free.key, free.modifiers));
        key_event(input, free.key, false, 0);
    }
    for (const Shortcut kept : {Shortcut{Key::g}, {Key::del}, {Key::z, ctrl}, {Key::a, ctrl}, {Key::q, ctrl | alt}}) {
        key_event(input, kept.key, true, kept.modifiers);
        CHECK(input.pressed_key() == Key::none);
        key_event(input, kept.key, false, 0);
    }
}

TEST_CASE("shortcuts go by what the layout prints on a key") {
    const std::vector<std::string> dvorak{"'", "q", "x", "b"};
    CHECK(legend_in("QXB'", dvorak, Key::q) == Key::apostrophe);
    CHECK(legend_in("QXB'", dvorak, Key::x) == Key::q);

    const std::vector<std::string> russian{"й", "ы", "х"};
    CHECK(legend_in("QS[", russian, Key::s) == Key::s);
    CHECK(legend_in("QS[", russian, Key::left_bracket) == Key::left_bracket);

    const std::vector<std::string> bepo{"é", "w", "\""};
    CHECK(legend_in("W]1", bepo, Key::w) == Key::none);
    CHECK(legend_in("W]1", bepo, Key::right_bracket) == Key::w);
    CHECK(legend_in("W]1", bepo, Key::n1) == Key::n1);
}

} // namespace farsight::ui
