#pragma once

namespace farsight {
struct Document;
}

namespace farsight::ui {

// The documents that a panel, tool, overlay or action is for. Maps and landscapes have ground.
enum class Needs { nothing, document, ground, map, model };

// `document` is null while nothing is open.
bool is_met(Needs needs, const Document* document);

} // namespace farsight::ui
