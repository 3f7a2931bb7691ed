#pragma once

#include <exception>
#include <functional>
#include <string>

namespace farsight::ui {

class Host;

// In words for the user.
std::string cause_of(const std::exception& error);

// Runs a part of a frame. A failure becomes a message, because ending the program would cost unsaved work.
void guarded(Host& host, const std::function<void()>& part);

} // namespace farsight::ui
