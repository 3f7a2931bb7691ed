#include "formats/wts.h"

#include "core/random.h"
#include "formats/colour_codes.h"
#include "support/saved_text.h"
#include "support/test.h"

namespace farsight {
namespace {

std::string written_text(const StringTable& table) {
    return std::string(as_text(write_wts(table)));
}

TEST_CASE("wts: braces, comments and blank lines inside an entry are text") {
    for (const std::string& text :
         test::as_saved("STRING 0\n{\nМир\n}\n\nSTRING 12\n// Units: h000\n{\n{a}\n\n// b\n}\nSTRING 3\n{\ncut")) {
        const StringTable table = read_wts(as_bytes(text));
        CHECK(table.resolve("TRIGSTR_000") == "Мир");
        CHECK(table.resolve(string_reference(12)) == "{a}\n\n// b");
        CHECK(table.resolve("TRIGSTR_003") == "TRIGSTR_003");
        CHECK(table.resolve("plain") == "plain");
        CHECK(table.numbers() == std::vector<u32>{0, 12});
        CHECK(written_text(table) == text);
    }
}

TEST_CASE("wts: an edit changes only its own entry, in the file's line ends") {
    const auto before = test::as_saved(
        "note\nSTRING 9\n// a\n{\n\xC0\xE0\n}\n\nSTRING 2\n// b\n{\nold\n}\n\n"
        "// c\nSTRING 4\n// d\n{\ngone\n}\n\nSTRING 4\n{\ntwin\n}\nSTRING 5\n{\n}");
    const auto after = test::as_saved(
        "note\nSTRING 9\n// a\n{\n\xC0\xE0\n}\n\nSTRING 2\n// b\n{\nnew\nlines\n}\n\n"
        "// c\nSTRING 5\n{\n}\nSTRING 10\n{\nadded\n}\n\n");
    for (std::size_t form = 0; form < before.size(); ++form) {
        StringTable table = read_wts(as_bytes(before[form]));
        CHECK(table.resolve("TRIGSTR_004") == "gone");
        table.set(5, "");
        table.set(2, "new\nlines");
        CHECK(table.remove(4));
        CHECK_FALSE(table.remove(4));
        CHECK(table.add("added") == 10);
        CHECK(written_text(table) == after[form]);
    }
    CHECK(written_text({{1, "A"}}) == "\xEF\xBB\xBFSTRING 1\r\n{\r\nA\r\n}\r\n\r\n");
}

TEST_CASE("wts: what cannot be stored is refused") {
    StringTable table;
    CHECK(test::contains(test::refusal([&] { table.add("a\n}\nb"); }), "only \"}\""));
    CHECK(table == StringTable());
    const Bytes wide = test::as_utf16("STRING 1\r\n{\r\nName\r\n}\r\n");
    table = read_wts(wide);
    CHECK(test::contains(test::refusal([&] { table.add("a"); }), "UTF-8"));
    CHECK(write_wts(table) == wide);
}

TEST_CASE("wts: any file keeps its bytes, and reads back as it was edited") {
    const std::array<std::string_view, 11> pieces{"STRING 1", "STRING 2", "STRING 3\n{\n", "{",  "}",   "\n}\n",
                                                  "\n",       "\r",       "\r\n",          "//", "\xFF"};
    Random random(5);
    int entries = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string text;
        for (int left = random.below(30); left > 0; --left) text += pieces[random.below(pieces.size())];
        StringTable table = read_wts(as_bytes(text));
        REQUIRE(written_text(table) == text);
        entries += static_cast<int>(table.numbers().size());
        table.remove(random.below(4));
        table.set(random.below(4), "x\n\ny");
        table.add("z");
        const StringTable again = read_wts(write_wts(table));
        INFO(text);
        REQUIRE(again.numbers() == table.numbers());
        for (const u32 number : table.numbers()) REQUIRE(*again.find(number) == *table.find(number));
    }
    CHECK(entries > 500);
}

TEST_CASE("colour codes: a doubled bar is a bar, and a broken code is text") {
    CHECK(without_colour_codes("Red||Crimson Keep") == "Red|Crimson Keep");
    CHECK(without_colour_codes("Red|Crimson Keep") == "Red|Crimson Keep");
    CHECK(without_colour_codes("|c00FF 0 0Red|R|nMap|") == "Red\nMap|");
    const std::vector<TextRun> runs = text_runs("a|CFFffcc00gold|rb");
    REQUIRE(runs.size() == 3);
    CHECK(runs[1].text == "gold");
    CHECK(runs[1].colour == Rgba(255, 204, 0, 255));
    CHECK_FALSE(runs[2].colour);
}

} // namespace
} // namespace farsight
