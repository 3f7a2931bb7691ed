#include "app/window_size.h"

#include "support/test.h"

namespace farsight {

TEST_CASE("the window is scaled once, by us or by the desktop") {
    constexpr ivec2 uhd{3840, 2160};
    constexpr ivec2 wanted{1440, 900};
    CHECK(Monitor{uhd, uhd, 2, true}.window_size(wanted) == wanted);
    CHECK(Monitor{uhd, uhd, 2, false}.window_size(wanted) == 2 * wanted);
    CHECK(Monitor{uhd, uhd, 1, true}.window_size(wanted) == 2 * wanted);
    CHECK(Monitor{uhd, uhd, 3, true}.window_size(wanted) == ivec2(1280, 720));
    CHECK(Monitor().window_size(wanted) == wanted);
}

} // namespace farsight
