#include "storage/campaign.h"

#include "save/restore.h"
#include "storage/assets.h"
#include "support/campaigns.h"
#include "support/saving.h"
#include "world/catalogue.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("a campaign lists its maps, which see its imports and object data below their own") {
    const TempFolder folder;
    const fs::path path = folder / GENERATE("saga.w3n", "unpacked");
    const InstallFiles files = campaign_files(GENERATE(1, 2, 3));
    path.has_extension() ? write_mpq(path, files) : write_extracted(path, files);
    Warnings warnings;
    const Campaign campaign = read_campaign(path, warnings);
    CHECK(warnings.empty());
    CHECK(campaign.name == "|cff00ff00Saga|r");
    REQUIRE(campaign.maps.size() == 2);
    CHECK(campaign.maps[0].title == "Landing");
    CHECK(campaign.maps[1].path == path / "Two.w3x");
    CHECK(contains(refusal([&] { open_plain(path); }), (path / "One.w3x").string()));

    const Document maps[] = {open_plain(campaign.maps[0].path), open_plain(campaign.maps[1].path)};
    fs::remove_all(path);
    for (const bool first : {true, false}) {
        const Document& map = maps[first ? 0 : 1];
        const Appearance& hut = map.catalogue->appearance(PlacementKind::doodad, "D000", {}, 0, ArtMode::sd);
        CHECK(hut.name == (first ? "Own hut" : "Hut"));
        CHECK(map.assets->find_first(hut.models, AssetKind::model, ArtMode::sd).value().read() ==
              text_bytes(first ? "the map's" : "the campaign's"));
    }
}

TEST_CASE("a campaign whose list is damaged still offers the maps that it holds") {
    const TempFolder folder;
    InstallFiles files = campaign_files();
    files["war3campaign.w3f"].resize(30);
    write_mpq(folder / "saga.w3n", files);
    Warnings warnings;
    CHECK(read_campaign(folder / "saga.w3n", warnings).maps.size() == 2);
    CHECK(contains(lines_of(warnings), "war3campaign.w3f"));
}

TEST_CASE("a campaign's map is saved in its place or elsewhere") {
    const TempFolder folder;
    write_mpq(folder / "saga.w3n", campaign_files());
    const Bytes original = load(folder / "saga.w3n");
    Contents expected = contents_of(*open_archive(folder / "saga.w3n"));
    const fs::path path = folder / "saga.w3n/Two.w3x";
    Document map = open_plain(path);
    raise_ground(map);
    for (const char* name : {"saga.w3n", "saga.w3n/One.w3x", "saga.w3n/New.w3x"})
        CHECK(contains(refusal([&] { save_to(map, folder / name); }), "campaign"));

    REQUIRE(saves_in_place(map));
    CHECK(save_with_warnings(map, path).empty());
    CHECK_FALSE(changed_on_disk(map));
    CHECK(open_plain(path).map()->terrain == map.map()->terrain);
    const Contents saved = contents_of(*open_archive(folder / "saga.w3n"));
    expected.files["two.w3x"] = saved.files.at("two.w3x");
    CHECK(saved == expected);
    CHECK((load(backups_of(path).at(0).path) == original));
    CHECK(is_campaign(backups_of(path)[0].path));
    CHECK_FALSE(open_plain(path_to_open(path, backups_of(path)[0])).map()->terrain == map.map()->terrain);

    CHECK(contains(save_with_warnings(map, folder / "alone.w3x"), "without its campaign's"));
    CHECK(open_plain(folder / "alone.w3x").map()->terrain == map.map()->terrain);
}

TEST_CASE("a map in a sub-folder of an unpacked campaign sees the campaign") {
    const TempFolder folder;
    InstallFiles files = campaign_files();
    files["Maps/Act 1/Two.w3x"] = files.at("Two.w3x");
    write_extracted(folder / "saga", files);
    const Document map = open_plain(folder / "saga/Maps/Act 1/Two.w3x");
    CHECK(map.catalogue->appearance(PlacementKind::doodad, "D000", {}, 0, ArtMode::sd).name == "Hut");
}

} // namespace
} // namespace farsight::test
