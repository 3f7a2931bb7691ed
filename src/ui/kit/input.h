#pragma once

#include <array>
#include <bitset>
#include <deque>
#include <optional>
#include <vector>

#include "core/geometry.h"
#include "ui/kit/keys.h"

namespace farsight::ui {

enum class Button { left, right, middle };

struct InputEvent {
    enum class Kind { move, button, wheel, key, character, focus_lost };

    Kind kind = Kind::move;
    vec2 amount{0};         // move: the new position in pixels; wheel: notches
    Button button{};        // button
    Key key = Key::none;    // key: by position on the keyboard
    Key legend = Key::none; // key: by what is printed on it
    bool down = false;      // button, key
    int modifiers = 0;      // button, key: those that the system had in force just before
    unsigned character = 0;
};

// Who has the keyboard.
enum class Focus { view, text_field, popup };

// The keyboard and mouse, one frame at a time. Events that one frame could not tell apart wait for the next, so a
// quick click is never lost on a slow frame.
class Input {
public:
    void push(const InputEvent& event) { queue_.push_back(event); }
    // Starts a frame, and returns the events that belong to it.
    std::vector<InputEvent> advance();
    bool has_backlog() const { return !queue_.empty(); }
    void set_focus(Focus focus) { focus_ = focus; }

    // By position, so that W A S D stay together in any layout. A key that went down in a shortcut is not held.
    bool held(Key key) const { return focus_ == Focus::view && keys_[index_of(key)] && !in_shortcut_[index_of(key)]; }
    // The key with this legend went down or repeated, with exactly these modifiers. A menu or dialog keeps every key
    // to itself, and a text field those that edit text.
    bool pressed(Key key, int with = 0) const;
    bool pressed_even_if_captured(Key key) const { return pressed_ == key; }
    // The key for which pressed() holds with the present modifiers, if any.
    Key pressed_key() const { return pressed(pressed_, modifiers_) ? pressed_ : Key::none; }
    // The key of this frame has done its work, and nothing else is to see it.
    void use_up_key() { pressed_ = Key::none; }
    int modifiers() const { return modifiers_; }

    bool held(Button button) const { return buttons_[static_cast<int>(button)]; }
    bool pressed(Button button) const { return button_changed_ == button && held(button); }
    bool released(Button button) const { return button_changed_ == button && !held(button); }
    vec2 mouse() const { return mouse_; }
    vec2 mouse_step() const { return mouse_ - last_mouse_; }
    float wheel() const { return wheel_; }

private:
    static constexpr std::size_t key_count = static_cast<std::size_t>(Key::count);
    static std::size_t index_of(Key key) { return static_cast<std::size_t>(key); }

    void apply(const InputEvent& event);
    void apply_key(const InputEvent& event);
    void apply_modifier_key(const InputEvent& event);
    int modifiers_of_held_keys() const;

    std::deque<InputEvent> queue_;
    std::bitset<key_count> keys_;
    std::bitset<key_count> in_shortcut_;
    std::array<int, key_count> remapped_{}; // the modifier that a key has turned out to be
    int modifiers_ = 0;
    std::array<bool, 3> buttons_{};
    std::optional<Button> button_changed_;
    Key pressed_ = Key::none;
    vec2 mouse_{-1};
    vec2 last_mouse_{-1};
    float wheel_ = 0;
    Focus focus_ = Focus::view;
};

} // namespace farsight::ui
