#include "formats/table.h"

#include <nlohmann/json.hpp>
#include <set>

#include "core/text.h"
#include "support/saved_text.h"
#include "support/test.h"

namespace farsight {
namespace {

using test::as_saved;

TEST_CASE("an SLK cursor persists, and F records move it") {
    for (const std::string& text : as_saved("ID;PWXL\nB;X1;Y1\nC;X1;Y1;K\"ID\"\nC;X2;K\"Name\"\nC;X3;K\"Size\"\n"
                                            "C;Y2;X1;K\"hfoo\"\nC;X2;K\"a;b\"\nF;P0;X3\nC;K1.5\n"
                                            "C;Y4000000000;K-2\nC;X1;K\"Hfoo\"\nE\nC;X2;K\"late\"\n")) {
        const Table expected{{"hfoo", {{"id", "hfoo"}, {"name", "a;b"}, {"size", "1.5"}}},
                             {"Hfoo", {{"id", "Hfoo"}, {"size", "-2"}}}};
        CHECK(read_slk(as_bytes(text)) == expected);
    }
    CHECK(test::contains(test::refusal([] { read_slk(as_bytes("id,name")); }), "not an SLK"));
    CHECK(test::contains(test::refusal([] { read_slk(test::as_utf16("ID;PWXL\n")); }), "UTF-16"));
}

TEST_CASE("a profile joins repeated sections and skips comments") {
    for (const std::string& text :
         as_saved("[hfoo]\nName=\"Foot, man\"\n// File=no\nFile:HD = a\\b // why\n[x]\n[hfoo]\nTip=\"a,b\",\"c\"")) {
        const TableRow row = read_profile(as_bytes(text)).at("hfoo");
        CHECK(row == TableRow{{"name", "Foot, man"}, {"file:hd", "a\\b"}, {"tip", "\"a,b\",\"c\""}});
        CHECK(list_item(row.at("tip"), 0) == "a,b");
        CHECK(list_item(row.at("tip"), 1) == "c");
        CHECK(list_item(row.at("tip"), 2).empty());
    }
    CHECK(cell_number(" -0.75") == -0.75f);
    CHECK_FALSE(cell_number("-"));
    CHECK_FALSE(cell_number("nan"));
}

TEST_CASE("merging tables replaces cells, not rows") {
    Table table{{"a", {{"x", "1"}, {"y", "2"}}}};
    merge_table(table, {{"a", {{"y", "3"}}}, {"b", {}}});
    CHECK(table == Table{{"a", {{"x", "1"}, {"y", "3"}}}, {"b", {}}});
}

TEST_CASE("the corpus tables match an independent reader", "[corpus]") {
    const auto expected = nlohmann::json::parse(test::load_text(test::corpus("expected.json")));
    for (const auto& [name, facts] : expected.at("tables").items()) {
        INFO(name);
        const Bytes bytes = test::load(test::corpus(name));
        if (facts.contains("sections")) {
            CHECK(read_profile(bytes).size() == facts.at("sections").get<std::size_t>());
            continue;
        }
        const Table table = read_slk(bytes);
        std::set<std::string> columns;
        for (const auto& [id, row] : table) {
            for (const auto& [column, value] : row) columns.insert(column);
        }
        CHECK(table.size() + 1 == facts.at("rows").get<std::size_t>());
        // A column that has a name and no cells leaves no trace in a Table.
        CHECK(facts.at("columns").get<std::size_t>() - columns.size() <= 1);
        const auto first = facts.at("first_id").get<std::string>();
        CHECK(table.at(first).at(lower(facts.at("first_header").get<std::string>())) == first);
    }
}

} // namespace
} // namespace farsight
