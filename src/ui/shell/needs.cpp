#include "ui/shell/needs.h"

#include "world/document.h"

namespace farsight::ui {

bool is_met(Needs needs, const Document* document) {
    if (!document) return needs == Needs::nothing;
    if (needs == Needs::map) return document->map() != nullptr;
    if (needs == Needs::ground || needs == Needs::model) return document->ground.empty() == (needs == Needs::model);
    return true;
}

} // namespace farsight::ui
