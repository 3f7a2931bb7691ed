#pragma once

#include <string_view>

#include "core/error.h"

namespace farsight {

// Throws InputError, naming the field and the range, unless `value` lies in it. Not-a-number lies in none.
template <class T>
void check_range(std::string_view field, T value, std::type_identity_t<T> least, std::type_identity_t<T> most) {
    if (!(value >= least && value <= most)) fail("{} must be from {} to {}, not {}", field, least, most, value);
}

// Other tools store what Farsight would refuse, and such a value must not stop its neighbours from being edited.
template <class T>
void check_if_changed(std::string_view field, T value, T before, std::type_identity_t<T> least,
                      std::type_identity_t<T> most) {
    if (value != before) check_range(field, value, least, most);
}

} // namespace farsight
