#include "edit/rebuild.h"
#include "support/scripted_maps.h"
#include "world/baked_shadows.h"
#include "world/minimap.h"
#include "world/owners.h"
#include "world/pathing/cells.h"

namespace farsight::test {
namespace {

Bytes saved_file(Document& map, const TempFolder& folder, const char* name) {
    save_to(map, folder / "map");
    return load(folder / "map" / name);
}

bool is_shaded(const Document& map, const Bytes& shadow, vec2 point) {
    const ivec2 cell = cell_at(map.map()->terrain, point);
    return shadow.at(cell.y * all_cells(map.map()->terrain).max.x + cell.x) != 0;
}

TEST_CASE("minimap icons are the World Editor's, to a pixel", "[corpus]") {
    for (const char* name : {"2.0.3_TurtleRock_w3e12.w3x", "1.32_Ponds_v1.4.w3x", "ForestDefense_0.18w_signed.w3x"}) {
        const Document map = open_plain(corpus("maps") / name);
        const Bytes file = map.files->read(minimap_icons_name).value();
        const std::vector<MinimapIcon> theirs = read_minimap_icons(file);
        const std::vector<MinimapIcon> ours = minimap_icons(map);
        INFO(name);
        CHECK(write_minimap_icons(theirs) == file);
        CHECK(std::ranges::is_permutation(ours, theirs, [](const MinimapIcon& a, const MinimapIcon& b) {
            return a.kind == b.kind && glm::distance(vec2(a.pixel), vec2(b.pixel)) <= 1 &&
                   glm::distance(vec4(a.colour), vec4(b.colour)) < 2;
        }));
    }
}

TEST_CASE("a moved mine takes its icon along, and the author's picture and other icons stay", "[corpus]") {
    const TempFolder folder;
    Document map = open_plain(corpus("maps/2.0.3_TurtleRock_w3e12.w3x"));
    const Bytes picture = map.files->read("war3mapMap.blp").value();
    const std::vector<MinimapIcon> before = read_minimap_icons(map.files->read(minimap_icons_name).value());
    EditSession session(map);
    const PlacementId mine = std::ranges::find(map.placements, FourCC("ngol"), &Placement::type)->id;
    dab(session, {});
    for (int save = 1; save <= 2; ++save) {
        session.run("Move", [&] { move_objects(session, std::array{mine}, {256, 0, 0}); });
        const std::vector<MinimapIcon> icons = read_minimap_icons(saved_file(map, folder, minimap_icons_name));
        REQUIRE(icons.size() == before.size());
        CHECK(std::ranges::count_if(icons, [&](const auto& icon) { return std::ranges::count(before, icon) == 0; }) ==
              1);
        CHECK(std::ranges::count(icons, minimap_icons(map).front()) == 1);
        CHECK(icons.back().kind == MinimapIcon::start);
    }
    CHECK((load(folder / "map" / "war3mapMap.blp") == picture) == true);
    CHECK_FALSE(std::filesystem::exists(folder / "map" / minimap_picture_name));

    session.run("Rebuild", [&] { rebuild(session, Rebuilt::minimap); });
    CHECK(is_own_minimap_picture(saved_file(map, folder, minimap_picture_name)));
    CHECK_FALSE(std::filesystem::exists(folder / "map" / "war3mapMap.blp"));
}

TEST_CASE("minimap icons outlast growing a map and cutting it back in two saves", "[corpus]") {
    const auto [name, tolerance] = GENERATE(table<std::string, float>(
        {{"protected_DotA_6.8_AI.w3x", 1.5f}, {"protected_Conquerer_1.12b.w3x", 1.5f}, {"1.32_Ponds_v1.4.w3x", 0}}));
    Document map = open_plain(corpus("maps") / name);
    const auto stored = [&] { return read_minimap_icons(map.files->read(minimap_icons_name).value()); };
    const std::vector<MinimapIcon> before = stored();
    for (const int by : {12, -12}) {
        {
            EditSession session(map);
            run_steps(session, fmt::format(R"({{"op": "resize", "west": {0}, "north": {0}}})", by));
        }
        map = saved_in_memory(map);
        CHECK(stored().size() == before.size());
        if (by > 0) CHECK(stored() != before);
    }
    CHECK(std::ranges::equal(stored(), before, [most = tolerance](const MinimapIcon& a, const MinimapIcon& b) {
        return a.kind == b.kind && a.colour == b.colour && glm::distance(vec2(a.pixel), vec2(b.pixel)) <= most;
    }));
}

TEST_CASE("a type that becomes a gold mine gives its placed units the icon") {
    Document map = new_map_after({.tiles = {32, 32}}, R"({"op": "place", "type": "hhou", "at": [512, 0]})");
    EditSession session(map);
    run_steps(session, R"({"op": "define", "kind": "unit", "id": "hhou", "fields": {"uabi": "Agld"}})");
    CHECK(read_minimap_icons(files_to_save(map)->read(minimap_icons_name).value()).at(0).kind ==
          MinimapIcon::gold_mine);
}

TEST_CASE("minimap pictures of our own are redrawn at each save, north up, and imported ones are not") {
    const TempFolder folder;
    Document map = blank_map();
    EditSession session(map);
    const Brush lake{.kind = BrushKind::water, .falloff = 0, .amount = 100};
    const auto is_blue = [](Rgba pixel) { return pixel.b > pixel.r + 40; };
    // The playable area is 20 tiles around (0, -256).
    dab(session, lake, {-640, 384});
    Image picture = read_image(saved_file(map, folder, minimap_picture_name));
    CHECK((is_blue(picture.at(64, 64)) && !is_blue(picture.at(64, 192)) && !is_blue(picture.at(192, 64))));
    dab(session, lake, {640, 384});
    picture = read_image(saved_file(map, folder, minimap_picture_name));
    CHECK(is_blue(picture.at(192, 64)));

    const Bytes painted = write_tga(picture);
    session.run("Import", [&] { session.set_file(minimap_picture_name, painted); });
    dab(session, lake, {0, -768});
    CHECK((saved_file(map, folder, minimap_picture_name) == painted) == true);
}

TEST_CASE("baked shadows fall to the north-east, and follow edits once the map has any") {
    const TempFolder folder;
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 2});
    CHECK(std::ranges::max(saved_file(map, folder, baked_shadow_name)) == 0);

    const PlacementId rock = put(session, PlacementKind::doodad, "LRrk", {-896, -896});
    session.run("Rebuild", [&] { rebuild(session, Rebuilt::shadows); });
    session.run("Move", [&] { move_objects(session, std::array{rock}, {1792, 0, 0}); });
    Bytes shadow = saved_file(map, folder, baked_shadow_name);
    CHECK((is_shaded(map, shadow, {368, 368}) && !is_shaded(map, shadow, {-368, -368})));
    CHECK((is_shaded(map, shadow, {912, -880}) && !is_shaded(map, shadow, {-880, -880})));

    // As another program would have traced it.
    shadow.front() = 255;
    save(folder / "map" / baked_shadow_name, shadow);
    Document again = open_plain(folder / "map");
    EditSession later(again);
    dab(later, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 2, .level = 2});
    shadow = saved_file(again, folder, baked_shadow_name);
    CHECK((!is_shaded(again, shadow, {368, 368}) && is_shaded(again, shadow, {912, -880})));
    const PlacementId same_rock = std::ranges::find(again.placements, FourCC("LRrk"), &Placement::type)->id;
    later.run("Delete", [&] { later.remove(std::array{same_rock}); });
    shadow = saved_file(again, folder, baked_shadow_name);
    CHECK(shadow.front() == 255);
    CHECK(std::ranges::count(shadow, 255) == 1);
}

TEST_CASE("our shadows fall where the World Editor's do", "[corpus]") {
    for (const char* name : {"2.0.3_TurtleRock_w3e12.w3x", "1.32_Ponds_v1.4.w3x", "protected_DotA_6.8_AI.w3x"}) {
        const Document map = open_plain(corpus("maps") / name);
        const Bytes& theirs = map.part<BakedShadow>()->cells;
        const Bytes ours = cast_shadows(map).cells;
        double both = 0;
        double either = 0;
        for (std::size_t i = 0; i < ours.size(); ++i) {
            both += ours[i] != 0 && theirs[i] != 0 ? 1 : 0;
            either += ours[i] != 0 || theirs[i] != 0 ? 1 : 0;
        }
        INFO(name);
        // Under 11% of these maps is in shadow, so chance would give under 0.06.
        CHECK(both / either > 1.0 / 3);
    }
}

} // namespace
} // namespace farsight::test
