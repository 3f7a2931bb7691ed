#pragma once

namespace farsight::ui {

enum class Tone { normal, dim, accent, good, warning, error };

} // namespace farsight::ui
