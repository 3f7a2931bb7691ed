#include <nlohmann/json.hpp>

#include "app/window_driver.h"
#include "formats/object_data.h"
#include "support/installs.h"
#include "support/test.h"
#include "support/tiny_map.h"

namespace farsight {
namespace {

// Three walls in one place, a stock tree, and a file that nothing names.
void write_faulty_map(const std::filesystem::path& path) {
    std::vector<Placement> placements(3, {.type = "Dwal", .position = {1500, -1500, 0}});
    placements.push_back({.type = "LTlt", .position = {-1500, 1500, 0}});
    const ObjectData objects{.custom = {{"LRrk", "Dwal", {{"dfil", "Wall.mdl"}, {"dnam", "Wall"}}}}};
    test::write_mpq(path, {{"war3map.w3e", write_terrain(test::level_terrain(32))},
                           {"war3map.doo", write_doodads({}, placements)},
                           {"war3map.w3d", write_object_data(objects, ObjectFile::doodads)},
                           {"Wall.mdx", mdx::write(test::slab_model(vec2(-40), vec2(40), 50, {"Stone.blp"}, 2))},
                           {"Stone.tga", test::plain_tga({99, 99, 99, 255})},
                           {"Spare.tga", test::plain_tga({1, 2, 3, 255})}});
}

TEST_CASE("the audit command reports costs and faults, and no cost for a stand-in") {
    const test::TempFolder folder;
    write_faulty_map(folder / "map.w3x");
    const test::Outcome outcome = test::run_farsight({"audit", folder / "map.w3x", "--json"});
    REQUIRE(outcome.exit_code == 0);
    const auto json = nlohmann::json::parse(outcome.out);
    CHECK(json.at("hotspots").at(0).at("layers") == 6);
    CHECK(json.at("models").at(0).at("total").at("triangles") == 12);
    CHECK(json.at("models").at(1).at("stand_in") == true);
    CHECK(json.at("models").at(1).at("total").is_null());
    CHECK(json.at("textures").at(0).at("name") == "Stone.blp");
    REQUIRE(json.at("findings").size() == 2);
    CHECK(json.at("findings").at(0).at("position") == nlohmann::json{1500, -1500, 0});
    CHECK(json.at("findings").at(1).at("subject") == "Spare.tga");

    const std::string text = test::run_farsight({"audit", folder / "map.w3x"}).out;
    CHECK(test::contains(text, "Wall (Dwal): 3 copies"));
    CHECK(test::contains(text, "LordaeronTree (stand-in)"));
}

TEST_CASE("the lag panel paints the heat map and jumps to each copy of a finding") {
    const test::TempFolder folder;
    write_faulty_map(folder / "map.w3x");
    test::WindowDriver window({folder / "map.w3x"});
    window.click("tab/Lag");
    window.click("Faults");
    window.wait_for("findings", "2");
    window.click("section/Stacked duplicates (1)");
    window.click("Wall (Dwal)");
    CHECK(window.value("selection") == "1");
    CHECK(window.value("Here") == window.value("Worst"));
    window.click("Wall (Dwal)");
    CHECK(window.value("selection") == "2");

    const auto ground_colour = [&] {
        const Image view = window.picture_of("view");
        return view.at(view.width / 2, view.height / 4);
    };
    const Rgba hot = ground_colour();
    window.click("Heat map");
    CHECK(hot.r > ground_colour().r + 40);
}

} // namespace
} // namespace farsight
