#include "ui/kit/input.h"

#include <algorithm>
#include <utility>

namespace farsight::ui {
namespace {

// The keys that desktops let users turn into modifiers, with what they usually are.
constexpr auto modifier_keys = std::to_array<std::pair<Key, int>>({{Key::left_shift, shift},
                                                                   {Key::right_shift, shift},
                                                                   {Key::left_ctrl, ctrl},
                                                                   {Key::right_ctrl, ctrl},
                                                                   {Key::left_alt, alt},
                                                                   {Key::right_alt, alt},
                                                                   {Key::left_super, 0},
                                                                   {Key::right_super, 0},
                                                                   {Key::caps_lock, 0},
                                                                   {Key::menu, 0}});

bool is_modifier_key(Key key) {
    return std::ranges::count(modifier_keys, key, &std::pair<Key, int>::first) > 0;
}

bool text_field_uses(Key key, int modifiers) {
    if (key >= Key::f1 && key <= Key::f12) return false;
    // Ctrl with Alt is how some systems report AltGr, which types.
    if ((modifiers & (ctrl | alt)) != ctrl || key < Key::a || key > Key::z) return true;
    return key == Key::a || key == Key::c || key == Key::v || key >= Key::x;
}

} // namespace

std::vector<InputEvent> Input::advance() {
    using Kind = InputEvent::Kind;
    button_changed_.reset();
    pressed_ = Key::none;
    last_mouse_ = mouse_;
    wheel_ = 0;

    // A frame takes a run of moves, a run of wheel notches, or one other event; a key brings its character along.
    const auto joins = [](Kind first, Kind next) {
        if (first == Kind::key || first == Kind::character) return next == Kind::character;
        return first == next && (first == Kind::move || first == Kind::wheel);
    };
    std::vector<InputEvent> taken;
    while (!queue_.empty() && (taken.empty() || joins(taken.front().kind, queue_.front().kind))) {
        taken.push_back(queue_.front());
        queue_.pop_front();
        apply(taken.back());
    }
    return taken;
}

void Input::apply(const InputEvent& event) {
    switch (event.kind) {
        case InputEvent::Kind::move: mouse_ = event.amount; break;
        case InputEvent::Kind::wheel: wheel_ += event.amount.y; break;
        case InputEvent::Kind::button:
            buttons_[static_cast<int>(event.button)] = event.down;
            button_changed_ = event.button;
            modifiers_ = event.modifiers;
            break;
        case InputEvent::Kind::key: is_modifier_key(event.key) ? apply_modifier_key(event) : apply_key(event); break;
        case InputEvent::Kind::focus_lost:
            keys_.reset();
            modifiers_ = 0;
            break;
        case InputEvent::Kind::character: break;
    }
}

void Input::apply_key(const InputEvent& event) {
    const std::size_t index = index_of(event.key);
    const bool with_modifier = (event.modifiers & (ctrl | alt)) != 0;
    if (!keys_[index]) in_shortcut_[index] = with_modifier;
    keys_[index] = event.down;
    modifiers_ = event.modifiers;
    // When Ctrl is let go first, the letter goes on repeating by itself.
    if (event.down && (with_modifier || !in_shortcut_[index])) pressed_ = event.legend;
}

// The event does not yet include the key's own effect, and only its release shows what a remapped key stands for.
void Input::apply_modifier_key(const InputEvent& event) {
    keys_[index_of(event.key)] = event.down;
    const bool last =
        std::ranges::none_of(modifier_keys, [this](const auto& key) { return keys_[index_of(key.first)]; });
    if (last && event.modifiers != 0) remapped_[index_of(event.key)] = event.modifiers;
    modifiers_ = modifiers_of_held_keys() | (event.down ? event.modifiers : 0);
}

int Input::modifiers_of_held_keys() const {
    int modifiers = 0;
    for (const auto& [key, usual] : modifier_keys) {
        const int remapped = remapped_[index_of(key)];
        if (keys_[index_of(key)]) modifiers |= remapped != 0 ? remapped : usual;
    }
    return modifiers;
}

bool Input::pressed(Key key, int with) const {
    if (key == Key::none || pressed_ != key || modifiers_ != with) return false;
    return focus_ == Focus::view || (focus_ == Focus::text_field && !text_field_uses(key, with));
}

} // namespace farsight::ui
