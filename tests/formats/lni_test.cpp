#include "formats/lni.h"

#include "support/saved_text.h"
#include "support/test.h"

namespace farsight {
namespace {

TEST_CASE("lni: values are read as Lua writes them") {
    for (const std::string& text :
         test::as_saved("-- note\n[\"a]b\"]\n\"odd key\" = \"x\\\\y\\0\\\"--\\\nz\" -- why\n"
                        "long = [=[\none\n]] two]=]\nlist = {\n1 = -2.5,\n2 = nil,\n{'q'}}\n")) {
        Warnings warnings;
        const LniValue section = read_lni(as_bytes(text), warnings).items.at(0);
        CHECK(warnings.empty());
        CHECK(section.key == "a]b");
        REQUIRE(section.items.size() == 3);
        CHECK(section.items[0].key == "odd key");
        CHECK(section.items[0].text == std::string("x\\y\0\"--\nz", 9));
        CHECK(section.items[1].text == "one\n]] two");
        const std::vector<LniValue>& list = section.items[2].items;
        CHECK(list.at(0).number == -2.5);
        CHECK(list.at(1).key == "2");
        CHECK(list.at(2).items.at(0).text == "q");
    }
}

TEST_CASE("lni: a bad line gives its number, and costs only the rest of its section") {
    for (const std::string& bad : {std::string("b = \"open"), std::string("b"), "b = " + std::string(99, '{')}) {
        Warnings warnings;
        const LniValue table = read_lni(as_bytes("[A]\na = 1\n" + bad + "\n\n[B]\nd = 4"), warnings);
        CHECK(warnings.messages().at(0).starts_with("line 3: "));
        CHECK(table.items.at(0).items.size() == 1);
        CHECK(table.items.at(1).items.at(0).number == 4);
    }
    Warnings warnings;
    CHECK(read_lni(test::as_utf16("[A]\na = 1"), warnings).items.empty());
    CHECK(warnings.size() == 1);
}

TEST_CASE("lni: map properties read alike in Chinese and English") {
    Warnings warnings;
    const auto info_of = [&](std::string_view text) { return map_info_of(read_lni(as_bytes(text), warnings)); };
    const MapInfo info = info_of(
        "[地图]\n文件版本 = 31\n魔兽版本 = {1, 32, 0, 9}\n地图名称 = \"岛\"\n[选项]\n未知1 = 1\n"
        "[迷雾]\n颜色 = {1, 2, 3, 4}\n[玩家1]\n玩家 = 5\n出生点 = {0.5, -64}\n"
        "[队伍1]\n玩家列表 = {1, 6}");
    CHECK((info == info_of("[map]\nfile_version = 31\nwc3_version = {1, 32, 0, 9}\nmap_name = \"岛\"\n[config]\n"
                           "unknown_1 = 1\n[fog]\ncolor = {1, 2, 3, 4}\n[player1]\nplayer = 5\n"
                           "start_position = {0.5, -64}\n[force1]\nplayer_list = {1, 6}")));
    CHECK(info.name == "岛");
    CHECK(info.placements_have_skins());
    CHECK(info.uses_fog());
    CHECK(info.fog.colour == Rgba(3, 2, 1, 4));
    CHECK(info.players.at(0).start == vec2(0.5f, -64));
    CHECK(info.forces.at(0).players == 0b100001);
}

TEST_CASE("lni: an object whose parent is itself is a stock one, and a list counts variations") {
    Warnings warnings;
    const LniValue table = read_lni(
        as_bytes("[AWfs]\n_parent = \"AWfs\"\nother = 1\n[D000]\n_parent = \"AWfs\"\nvertR = {9, nil, 7 = 0.5}"),
        warnings);
    const ObjectData data = object_data_of(table, [](auto column) { return FourCC(column == "vertr" ? "dvr1" : ""); });
    CHECK((data == ObjectData{.stock = {{"AWfs"}}, .custom = {{"AWfs", "D000", {{"dvr1", 9, 1}, {"dvr1", 0.5f, 7}}}}}));
}

} // namespace
} // namespace farsight
