#include "edit/imports.h"

#include "formats/map_lists.h"
#include "support/edit_steps.h"
#include "support/saving.h"
#include "support/tiny_map.h"

namespace farsight::test {
namespace {

void import_models(EditSession& session, std::initializer_list<const char*> names) {
    const Bytes model = mdx::write(slab_model(vec2(-9), vec2(9), 1, {"Wall.blp"}));
    session.run("Import", [&] {
        for (const char* name : names) put_import(session, name, model);
    });
}

TEST_CASE("a save names the imports that are gone but still in use") {
    const TempFolder folder;
    Document map = blank_map();
    EditSession session(map);
    import_models(session, {"d\\Rock0.mdx", "d\\Rock1.mdx", "d\\Rock2.mdx", "Hero.mdx", "Wall.tga", "Wall.dds"});
    run_steps(session, R"(
        {"op": "define", "kind": "doodad", "id": "D000", "base": "LPcr", "fields": {"dfil": "d\\Rock.mdl", "dvar": 2}},
        {"op": "define", "kind": "unit", "id": "h000", "base": "hfoo", "fields": {"umdl": "Hero.mdl"}},
        {"op": "remove_import", "name": "d\\Rock2.mdx"},
        {"op": "remove_import", "name": "Wall.dds"})");
    CHECK_NONE(save_with_warnings(map, folder / "map.w3x"));

    const std::pair<const char*, const char*> cases[] = {
        {R"({"op": "rename_import", "name": "d\\Rock0.mdx", "to": "d\\Stone0.mdx"})",
         "d\\Rock0.mdx is no longer in the map, but is still used by the doodad D000 as a variation\n"},
        {R"({"op": "remove_import", "name": "Hero.mdx"})",
         "Hero.mdx is no longer in the map, but is still used by the unit h000\n"},
        {R"({"op": "remove_import", "name": "Wall.tga"})",
         "Wall.tga is no longer in the map, but is still used by Hero.mdx, d\\Rock0.mdx, d\\Rock1.mdx\n"},
    };
    for (const auto& [step, said] : cases) {
        run_steps(session, step);
        CHECK(contains(save_with_warnings(map, folder / "map.w3x"), said));
        session.undo();
    }
    CHECK_NONE(save_with_warnings(map, folder / "map.w3x"));
}

TEST_CASE("a portrait and a greyed icon follow a rename, or a notice says why not") {
    Document map = blank_map();
    EditSession session(map);
    import_models(session, {"Hero.mdx", "Hero_Portrait.mdx", "Imp_Portrait.mdx", "BTNa.blp",
                            "ReplaceableTextures\\CommandButtonsDisabled\\DISBTNa.blp"});
    const auto rename = [&](const char* from, const char* to) {
        session.run("Rename", [&] { rename_import(session, from, to); });
        return notices_of(session);
    };
    rename("Hero.mdx", "u\\King.mdx");
    rename("BTNa.blp", "BTNb.blp");
    std::vector<std::string> listed;
    for (const Import& entry : map.imports()) listed.push_back(entry.path);
    CHECK(listed == std::vector<std::string>{"Imp_Portrait.mdx", "u\\King.mdx", "u\\King_Portrait.mdx", "BTNb.blp",
                                             "ReplaceableTextures\\CommandButtonsDisabled\\DISBTNb.blp"});
    CHECK(imported_files(map).size() == listed.size());

    CHECK(contains(rename("u\\King.mdx", "u\\KING.mdx"), "keeps its spelling"));
    CHECK(contains(rename("u\\King.mdx", "Imp.mdx"), "u\\King_Portrait.mdx stays"));
    CHECK(contains(rename("Imp_Portrait.mdx", "Face.mdx"), "no longer the portrait of Imp.mdx"));
}

TEST_CASE("an import whose name Windows forbids is taken with a notice, on every system") {
    Document map = blank_map();
    EditSession session(map);
    for (const char* name : {"Art\\con.mdx", "what?.mdx", "ends.\\a.mdx"}) {
        import_models(session, {name});
        CHECK(contains(notices_of(session), fmt::format("Windows forbids the name {}", name)));
    }
    import_models(session, {"Art\\console.mdx"});
    CHECK_NONE(notices_of(session));
    session.run("Rename", [&] { rename_import(session, "Art\\console.mdx", "NUL.mdx"); });
    CHECK(contains(notices_of(session), "Windows forbids the name NUL.mdx"));
}

TEST_CASE("war3map.imp lists a file once, however its entry spells it") {
    Document map = blank_map();
    EditSession session(map);
    session.run("List", [&] {
        session.set_file("war3mapImported\\Hut.mdx", {});
        session.set_part(ImportFile{.list = {{8, "HUT.mdx"}}});
    });
    import_models(session, {"war3mapImported/hut.mdx", "Other\\Hut.mdx"});
    CHECK(map.imports().size() == 2);
    run_steps(session, R"({"op": "remove_import", "name": "war3mapImported\\Hut.mdx"})");
    REQUIRE(map.imports().size() == 1);
    CHECK(map.imports()[0].path == "Other\\Hut.mdx");
}

} // namespace
} // namespace farsight::test
