// Imports and object data.
#include "edit/imports.h"
#include "edit/object_types.h"
#include "edit/type_uses.h"
#include "formats/map_lists.h"
#include "formats/mdx.h"
#include "storage/assets.h"
#include "support/campaigns.h"
#include "support/edit_steps.h"
#include "support/tiny_map.h"
#include "world/catalogue.h"
#include "world/map_types.h"

using namespace farsight;
using namespace farsight::test;

namespace {

void save_hut(const TempFolder& folder, const std::vector<std::string>& textures) {
    mdx::Model model = slab_model(vec2(-50), vec2(50), 100, {});
    model.textures.clear();
    for (const std::string& path : textures) model.textures.push_back({path});
    model.nodes.push_back({.name = "Overhead Ref", .kind = mdx::NodeKind::attachment});
    model.attachments.push_back({.node = 1, .path = "overhead"});
    mdx::mend(model);
    save(folder / "art/Hut.mdx", mdx::write(model));
    save(folder / "art/wall.tga", plain_tga({200, 0, 0, 255}));
}

std::vector<std::string> import_names(const Document& map) {
    std::vector<std::string> names;
    for (const ImportedFile& file : imported_files(map)) names.push_back(file.name);
    return names;
}

std::string stored_value(const Document& map, ObjectFile kind, FourCC id, FourCC field, int level = 0) {
    const ObjectChange* change = find_map_type(map, kind, id).value().change(field, level);
    return change ? text_of_value(map, *change) : "stock";
}

std::shared_ptr<const GameData> corpus_game() {
    Warnings warnings;
    return open_game(corpus("game/reforged"), warnings);
}

} // namespace

TEST_CASE("a model is imported with its textures where it expects them, and renames follow") {
    const TempFolder folder;
    save_hut(folder, {"Huts\\Wall.blp", "Textures\\Absent.blp", "..\\wall.tga"});
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, R"(
        {"op": "import", "file": "art\\Hut.mdx"},
        {"op": "define", "kind": "doodad", "id": "D0Z0", "base": "LPcr", "fields": {"dfil": "war3mapImported\\Hut.mdl"}})",
              folder.path());
    CHECK(import_names(map) == std::vector<std::string>{"Huts\\Wall.tga", "war3mapImported\\Hut.mdx"});
    CHECK(map.imports().size() == 2);
    CHECK(contains(notices_of(session), "needs Textures\\Absent.blp, ..\\wall.tga, which"));
    CHECK(map.assets->find("Huts\\Wall.blp", AssetKind::texture, ArtMode::sd));

    run_steps(session, R"(
        {"op": "rename_import", "name": "war3mapimported/hut.mdx", "to": "Town/House.mdx"},
        {"op": "rename_import", "name": "Huts\\Wall.tga", "to": "Town\\Brick.tga"})");
    CHECK(stored_value(map, ObjectFile::doodads, "D0Z0", "dfil") == "Town\\House.mdl");
    Warnings warnings;
    CHECK(mdx::read(read_import(map, "Town\\House.mdx"), warnings).textures[0].path == "Town\\Brick.blp");
    CHECK((map.imports()[0].path == "Town\\House.mdx" && map.imports()[1].path == "Town\\Brick.tga"));

    ObjectSchemas schemas(map.assets);
    session.run("Types", [&] {
        CHECK(doodad_for_model(session, schemas, "Town\\House.mdx") == FourCC("D0Z0"));
        CHECK(doodad_for_model(session, schemas, "Other.mdx") == FourCC("D000"));
    });
    run_steps(session, R"({"op": "remove_import", "name": "Town\\Brick.tga"})");
    CHECK((import_names(map).size() == 1 && map.imports().size() == 1));
}

TEST_CASE("a bad import or field is refused by its name and range, and changes nothing") {
    const std::pair<const char*, const char*> cases[] = {
        {R"("import", "file": "none.mdx")", "none.mdx"},
        {R"("import", "file": "art/wall.tga", "as": "war3map.j")", "one of the map's own files"},
        {R"("import", "file": "art/wall.tga", "as": "..\\x.tga")", "x.tga"},
        {R"("import", "file": "bad.mdx")", "bad.mdx: "},
        {R"("remove_import", "name": "war3map.w3i")", "has no import"},
        {R"("define", "kind": "unit", "id": "h000", "fields": {"unam": "X", "uhpm": 0})",
         "Hit points (uhpm) must be a whole number from 1 to 500000, not \"0\""},
        {R"("define", "kind": "unit", "id": "h000", "fields": {"usca": "1,5"})", "from 0.01 to 20, not \"1,5\""},
        {R"("define", "kind": "unit", "id": "h000", "fields": {"usca": [1, 2]})", "Scale (usca) has no levels"},
        {R"("define", "kind": "unit", "id": "h000", "fields": {"uxyz": 1})", "not known without game data"},
        {R"("define", "kind": "item", "id": "h000", "base": "phea")", "the id h000 is taken"},
        {R"("define", "kind": "unit", "id": "h'00", "base": "hfoo")", "no space, quote"},
        {R"("define", "kind": "unit", "id": "hfoo", "delete": true)", "no unit hfoo of its own"},
        {R"("define", "kind": "unit", "id": "h000", "delete": true)", "used by 1 placed object at (128, 0)"},
    };
    const TempFolder folder;
    save_hut(folder, {"wall.tga"});
    save_text(folder / "bad.mdx", "not a model");
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, R"({"op": "define", "kind": "unit", "id": "h000", "base": "hfoo"},
                          {"op": "place", "kind": "unit", "type": "h000", "at": [128, 0]})");
    const Contents before = files_now(map);
    for (const auto& [step, message] : cases) {
        const std::string said =
            refusal([&, step = step] { run_steps(session, fmt::format("{{\"op\": {}}}", step), folder.path()); });
        INFO(step << " -> " << said);
        CHECK(contains(said, message));
        CHECK(files_now(map) == before);
    }
}

TEST_CASE("a field changes in the file that has it, and both files list the same types") {
    const auto files = new_map_files({.tiles = {32, 32}});
    const auto add_units = [&](const char* file, std::vector<ObjectChange> changes) {
        files->add(file, write_object_data({.version = 3, .custom = {{"hfoo", "h000", std::move(changes)}}},
                                           ObjectFile::units));
    };
    add_units("war3map.w3u", {{"uhpm", 50}, {"wurs", 42}});
    add_units("war3mapSkin.w3u", {{"unam", "TRIGSTR_900"}, {"usca", 1.5f}});
    files->add("war3map.wts", write_wts({{900, "Guard"}}));
    Document map = open_files(files);
    EditSession session(map);
    run_steps(session, R"(
        {"op": "define", "kind": "unit", "id": "h001", "base": "h000", "fields": {"unam": "Captain", "wurs": 43}},
        {"op": "define", "kind": "unit", "id": "h000", "fields": {"usca": 2, "uhpm": null, "uabi": "A000"}},
        {"op": "define", "kind": "ability", "id": "A000", "base": "AHbz",
         "fields": {"acdn": [5, null, 7.5], "Hbz1": {"type": "int", "data": 1, "value": {"2": 9}}}})");
    const ObjectData& main = *map.part<ObjectData>("war3map.w3u");
    const ObjectData& skin = *map.part<ObjectData>("war3mapSkin.w3u");
    CHECK(main.custom[0].changes == std::vector<ObjectChange>{{"wurs", 42}, {"uabi", "A000"}});
    CHECK(skin.custom[0].changes == std::vector<ObjectChange>{{"unam", "TRIGSTR_900"}, {"usca", 2.0f}});
    CHECK((skin.custom.at(1).base == FourCC("hfoo") && main.custom.at(1).id == FourCC("h001")));
    CHECK(stored_value(map, ObjectFile::units, "h000", "unam") == "Guard");
    CHECK(map.catalogue->appearance(PlacementKind::unit, "h001", {}, 0, ArtMode::sd).name == "Captain");

    const ObjectData& abilities = *map.part<ObjectData>("war3map.w3a");
    CHECK(abilities.version == 3);
    CHECK(abilities.custom[0].changes ==
          std::vector<ObjectChange>{{"acdn", 5.0f, 1, 0, true}, {"acdn", 7.5f, 3, 0, true}, {"Hbz1", 9, 2, 1}});
    CHECK(uses_of_type(map, ObjectFile::abilities, "A000") == std::vector<std::string>{"the unit h000 (uabi)"});

    run_steps(session, R"({"op": "define", "kind": "unit", "id": "h000", "delete": true})");
    CHECK(map.part<ObjectData>("war3mapSkin.w3u")->custom.size() == 1);
}

TEST_CASE("an ability's data field that is not known counts its levels from 1, and asks for its column") {
    Document map = blank_map();
    EditSession session(map);
    const auto define = [&](std::string_view fields) {
        run_steps(session, fmt::format(R"({{"op": "define", "kind": "ability", "id": "A000", "base": "AHbz",
                                            "fields": {{{}}}}})",
                                       fields));
        return notices_of(session);
    };
    CHECK_NONE(define(R"("Hbz1": {"type": "int", "data": 1, "value": 9})"));
    CHECK_NONE(define(R"("Hbz1": {"type": "int", "value": [8, 7]})"));
    CHECK(map.part<ObjectData>("war3map.w3a")->custom[0].changes ==
          std::vector<ObjectChange>{{"Hbz1", 8, 1, 1}, {"Hbz1", 7, 2, 1}});
    CHECK(contains(define(R"("Hbz2": {"type": "int", "value": [9]})"), "no data column"));
    CHECK(contains(define(R"("axyz": {"type": "int", "data": 0, "value": 9})"), "no level"));
}

TEST_CASE("a least scale above the greatest is warned of") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, R"({"op": "define", "kind": "doodad", "id": "LPcr", "fields": {"dmis": 3, "dmas": 4}})");
    CHECK_NONE(notices_of(session));
    run_steps(session, R"({"op": "define", "kind": "doodad", "id": "LPcr", "fields": {"dmas": 2}},
                          {"op": "define", "kind": "destructible", "id": "LTlt", "fields": {"bmis": 9}})");
    const std::string notices = notices_of(session);
    CHECK((contains(notices, "3 (dmis), is above its greatest, 2") && contains(notices, "9 (bmis)")));
}

TEST_CASE("a type of the campaign is changed for one map, and copied, but not deleted") {
    const TempFolder folder;
    write_mpq(folder / "saga.w3n", campaign_files());
    Document map = open_plain(folder / "saga.w3n/Two.w3x");
    EditSession session(map);
    const auto look = [&](FourCC id) {
        return map.catalogue->appearance(PlacementKind::doodad, id, {}, 0, ArtMode::sd);
    };
    run_steps(session, R"({"op": "define", "kind": "doodad", "id": "D000", "fields": {"dnam": "Mine"}},
                          {"op": "define", "kind": "doodad", "id": "D001", "base": "D000"})");
    CHECK(contains(notices_of(session), "The campaign defines D000"));
    for (const FourCC id : {FourCC("D000"), FourCC("D001")}) {
        CHECK(find_map_type(map, ObjectFile::doodads, id).value().base == FourCC("LPcr"));
        CHECK((look(id).name == "Mine" && contains(look(id).models.at(0), "Hut")));
    }
    CHECK(contains(
        refusal([&] { run_steps(session, R"({"op": "define", "kind": "doodad", "id": "D000", "delete": true})"); }),
        "campaign"));
    run_steps(session, R"({"op": "define", "kind": "doodad", "id": "D000", "reset": true})");
    CHECK((look("D000").name == "Hut" && !find_map_type(map, ObjectFile::doodads, "D000")));
}

TEST_CASE("the game's metadata gives fields their names, choices and stock values", "[corpus]") {
    const ObjectSchema units(Assets(nullptr, corpus_game(), 'L'), ObjectFile::units);
    CHECK(units.stock_name("hfoo") == "Footman");
    CHECK(units.field("uhpm")->name == "Hit Points Maximum (Base)");
    CHECK(units.stock_value("hfoo", *units.field("uhpm"), 0) == "420");
    CHECK(units.stock_value("hrif", *units.field("ubpx"), 0) == "1");
    CHECK(units.field("umvt")->choices.front().name == "Foot");
    CHECK(units.field("ua1g")->choices.at(0).name == "Air");
    CHECK(units.field("ua1g")->choices.at(2).name == "Allied");
    CHECK(std::ranges::count(units.fields_of("Hpal"), units.field("ustr")) == 1);
    CHECK(std::ranges::count(units.fields_of("hfoo"), units.field("ustr")) == 0);

    Document map = blank_map();
    EditSession session(map);
    const FieldEdit hop{*units.field("umvt"), 0, "hop"};
    CHECK(contains(refusal([&] { session.run("Edit", [&] { edit_type(session, units, "hfoo", {&hop, 1}); }); }),
                   "must be one of foot, horse"));
}

TEST_CASE("built-in fields agree with the game's metadata, and both with what real maps store", "[corpus]") {
    const auto tables = std::make_shared<MemorySource>();
    tables->add("Units/DestructableMetaData.slk", load(corpus("tables/DestructableMetaData.slk")));
    tables->add("Doodads/DoodadMetaData.slk", load(corpus("tables/DoodadMetaData.slk")));
    ObjectSchemas game(std::make_shared<Assets>(tables, corpus_game(), 'L'));
    ObjectSchemas built_in(std::make_shared<Assets>(nullptr, nullptr, 'L'));
    const Document map = open_plain(corpus("maps/ForestDefense_0.18w_signed.w3x"));
    int stored = 0;
    for (std::size_t i = 0; i < object_kind_names.size(); ++i) {
        const auto kind = static_cast<ObjectFile>(i);
        REQUIRE(game.of(kind).has_metadata());
        for (const FieldInfo* usual : built_in.of(kind).fields_of({})) {
            INFO(usual->id.text());
            const FieldInfo* real = game.of(kind).field(usual->id);
            REQUIRE(real);
            CHECK((usual->type == real->type && usual->per_level == real->per_level && usual->column == real->column));
        }
        for (const MapType& type : map_types(map, kind)) {
            for (const ObjectChange* change : type.changes) {
                const FieldInfo* real = game.of(kind).field(change->field);
                stored += real && real->type == field_like(*change).type ? 1 : 0;
                if (real && real->type != field_like(*change).type) FAIL_CHECK(change->field.text());
            }
        }
    }
    CHECK(stored > 1000);
}
