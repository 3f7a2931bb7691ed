#pragma once

namespace farsight::ui {

class Host;

// Offers the copies of unsaved work that a crash left behind. False if there are none.
bool offer_recovery(Host& host);

} // namespace farsight::ui
