#include "core/unicode.h"

#include "support/test.h"

namespace farsight {
namespace {

TEST_CASE("unicode: search ignores case in every script") {
    CHECK(searchable("Units\\ЁЖ ΣΟΦΟΣ Łódź STRASSE") == searchable("units/ёж σοφος łÓDŹ straße"));
    CHECK(searchable("E\xCC\x81") == "é");
    CHECK(searchable("Old\xC0") == "old\xC0");
}

TEST_CASE("unicode: nothing that steers a terminal gets through") {
    CHECK(terminal_safe("a\x1B[2J\n\x7F\xC2\x9B|\x9B|骑士") == "a [2J   |\xEF\xBF\xBD|骑士");
}

TEST_CASE("unicode: other encodings are not UTF-8") {
    CHECK(is_utf8(""));
    CHECK(is_utf8({"Мир\0\0", 8}));
    CHECK_FALSE(is_utf8("\xCC\xE8\xF0"));
    CHECK_FALSE(is_utf8({"a\0b\0", 4}));
}

} // namespace
} // namespace farsight
