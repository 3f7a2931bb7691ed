#include "ui/shell/guard.h"

#include <new>

#include "ui/kit/compat.h"
#include "ui/shell/host.h"

namespace farsight::ui {

std::string cause_of(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) ? "There is not enough memory." : error.what();
}

void guarded(Host& host, const std::function<void()>& part) {
    try {
        compat::unwinding(part);
    } catch (const std::exception& error) {
        host.notify(cause_of(error), Tone::error);
    }
}

} // namespace farsight::ui
