#include "support/test.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {

TEST_CASE("counts and sizes are written for people") {
    CHECK(count_text(999) == "999");
    CHECK(count_text(1234567) == "1,234,567");
    CHECK(whole_text(-0.3f) == "0");
    CHECK(whole_text(-1.6f) == "-2");
    CHECK(bytes_text(3 << 19) == "1.5 MB");
}

} // namespace farsight::ui
