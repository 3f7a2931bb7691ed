// Edited maps, as two programs that share no map code with Farsight read them.
#include <nlohmann/json.hpp>

#include "edit/script.h"
#include "support/scripted_maps.h"

using namespace farsight;
using namespace farsight::test;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

constexpr std::string_view edits = R"({"version": 1, "edits": [
    {"op": "raise", "at": [[-600, 0], [-500, 100]], "radius": 4, "amount": 90},
    {"op": "cliff", "at": [512, 512], "radius": 3, "shape": "square"},
    {"op": "ramp", "at": [512, 128], "radius": 1.5},
    {"op": "water", "at": [0, -900], "radius": 3, "depth": 100},
    {"op": "blight", "at": [-900, -900]},
    {"op": "place", "type": "LTlt", "at": [100, 200], "facing": 30, "scale": [1, 2, 3], "variation": 2, "life": 40},
    {"op": "duplicate", "by": [300, 0]},
    {"op": "place", "kind": "unit", "type": "ngol", "at": [-300, 50], "owner": 3, "gold": 777},
    {"op": "select", "kind": "doodad", "index": 0},
    {"op": "delete"}]})";

void run(const std::string& command) {
    INFO(command);
    REQUIRE(std::system(command.c_str()) == 0); // NOLINT(bugprone-command-processor): the test's own paths
}

json records_of(const Document& map, PlacementKind kind) {
    json records = json::array();
    for (const Placement& p : map.placements) {
        if (p.kind != kind) continue;
        const bool is_unit = kind == PlacementKind::unit;
        records.push_back({p.type.text(), p.position.x, p.position.y, p.position.z, p.facing, p.scale.x, p.scale.y,
                           p.scale.z, p.creation_number, is_unit ? p.owner : p.variation,
                           is_unit ? p.unit.gold : p.life});
    }
    return records;
}

json description_of(const Document& map, std::size_t files) {
    const MapTerrain& terrain = map.map()->terrain;
    json described{{"files", files},
                   {"size", {terrain.width, terrain.height}},
                   {"pathing", map.map()->pathing->cells},
                   {"doodads", records_of(map, PlacementKind::doodad)},
                   {"units", records_of(map, PlacementKind::unit)}};
    for (const FourCC id : terrain.ground_ids) described["grounds"].push_back(id.text());
    for (const Corner& c : terrain.corners) {
        described["corners"].push_back(
            {c.smooth_z(), c.water_z(0), c.layer, c.ground, c.ground_variation, c.cliff, c.ramp, c.blight, c.water});
    }
    return described;
}

void check_with_peers(Document map) {
    INFO(map.name);
    const TempFolder folder;
    EditSession session(map);
    run_script(session, as_bytes(edits), {});
    dab(session, {.kind = BrushKind::ground, .ground = 2}, {900, -300});
    const Contents edited = contents_of(*files_to_save(map));
    save_to(map, folder / "map.w3x");

    fs::create_directory(folder / "out");
    run(fmt::format("cd '{}' && smpq --quiet --extract ../map.w3x", (folder / "out").string()));
    CHECK(contents_of(*open_folder(folder / "out")) == edited);

    run(fmt::format("node tools/peers/read_map.js '{0}/map.w3x' > '{0}/seen.json'", folder.path().string()));
    const json seen = json::parse(load_text(folder / "seen.json"));
    const json expected = description_of(map, edited.files.size());
    for (const auto& part : expected.items()) {
        INFO(part.key());
        CHECK((seen.at(part.key()) == part.value()));
    }
    const json& mine = seen["units"].back();
    CHECK((mine[0] == "ngol" && mine[1] == -300 && mine[9] == 3 && mine[10] == 777));
    CHECK(seen["doodads"].back()[1] == 400);
}

} // namespace

TEST_CASE("smpq and mdx-m3-viewer read an edited new map", "[linux]") {
    check_with_peers(blank_map());
}

// mdx-m3-viewer does not know terrain version 12.
TEST_CASE("smpq and mdx-m3-viewer read edited maps of three ages", "[corpus][linux]") {
    for (const char* name : {"roc_w3i18_small.w3m", "ForestDefense_0.18w_signed.w3x", "1.32_Ponds_v1.4.w3x"})
        check_with_peers(open_plain(corpus("maps") / name));
}
