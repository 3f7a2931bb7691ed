#include "audit/audit.h"

#include <set>

#include "audit/fix_step.h"
#include "edit/imports.h"
#include "formats/map_lists.h"
#include "formats/model_file.h"
#include "formats/object_data.h"
#include "scene/scene.h"
#include "support/installs.h"
#include "support/test.h"
#include "support/tiny_map.h"
#include "world/open.h"

namespace farsight {
namespace {

using Names = std::vector<std::string>;
using test::text_bytes;

struct Audited {
    explicit Audited(Document opened)
        : document(std::move(opened)), scene(document, ArtMode::sd, progress), audit(audit_scene(scene)) {
        add_import_audit(audit, scene,
                         audit_imports(*document.assets, *document.catalogue, document.imports(), progress));
    }

    std::vector<Finding> of_kind(FindingKind kind) const {
        std::vector<Finding> findings = audit.findings;
        std::erase_if(findings, [&](const Finding& finding) { return finding.kind != kind; });
        return findings;
    }
    Names subjects(FindingKind kind) const {
        Names names;
        for (const Finding& finding : of_kind(kind)) names.push_back(fold_name(finding.subject));
        std::ranges::sort(names);
        return names;
    }
    vec3 position(const Finding& finding) const { return document.find(finding.placements.at(0))->position; }

    Progress progress;
    Document document;
    Scene scene;
    Audit audit;
};

Bytes slab(const std::string& texture, int layers = 1, float z = 50) {
    return mdx::write(test::slab_model(vec2(-40), vec2(40), z, {texture}, layers));
}

Bytes fountain() {
    mdx::Model model = test::slab_model(vec2(-40), vec2(40), 50, {"Stone.blp"});
    model.nodes.push_back({.name = "Spray", .kind = mdx::NodeKind::particle_emitter});
    model.particle_emitters.push_back({.node = 1, .speed = {100}, .rate = {50}, .life = 2, .texture = 0});
    return mdx::write(model);
}

// A map with nothing wrong, to plant faults in.
struct Map {
    Map() {
        define("Dwal", "war3mapImported\\Wall.mdl");
        define("Dfou", "Fountain.mdx");
        define("Dvar", "war3mapImported\\Bush.mdl");
        objects.custom.back().changes.push_back({"dvar", 2});
        for (const FourCC type : {FourCC("Dwal"), FourCC("Dfou"), FourCC("Dvar"), FourCC("LTlt")}) {
            place(type, {-5000 + 300 * static_cast<float>(placements.size()), -5000, 0});
        }
    }
    void define(FourCC type, const std::string& model) { objects.custom.push_back({"LRrk", type, {{"dfil", model}}}); }
    Placement& place(FourCC type, vec3 position) {
        return placements.emplace_back(Placement{.type = type, .position = position});
    }

    Document open(const std::shared_ptr<const GameData>& game = nullptr) {
        files["war3map.w3e"] = write_terrain(terrain);
        files["war3map.doo"] = write_doodads({}, placements);
        files["war3mapUnits.doo"] = write_units({}, placements);
        files["war3map.w3d"] = write_object_data(objects, ObjectFile::doodads);
        files["war3map.imp"] = write_imports(imports);
        Warnings warnings;
        Progress progress;
        return open_map(test::in_memory(files), "planted", game, warnings, progress);
    }

    test::InstallFiles files{
        {"war3mapImported/Wall.mdx", slab("Stone.blp", 3)},
        {"war3mapImported/Bush0.mdx", slab("war3mapImported\\Leaf, green.blp")},
        {"war3mapImported/Bush1.mdx", slab("Stone.blp", 1, 60)},
        {"war3mapImported/Leaf, green.tga", test::plain_tga({0, 200, 0, 255}, 256)},
        {"_hd.w3mod/Stone.tga", test::plain_tga({9, 9, 9, 255})},
        {"Stone.tga", test::plain_tga({99, 99, 99, 255})},
        {"Fountain.mdx", fountain()},
        {"Fountain_Portrait.mdx", slab("Stone.blp", 2)},
        {"Effects/Boom.mdx", slab("Stone.blp", 4)},
        {"Theme.mp3", text_bytes("music")},
        {"war3map.lua", text_bytes("AddSpecialEffect('Effects\\\\Boom.mdl', 0, 0)\r\nPlayMusic(\"Theme.mp3\")")},
    };
    MapTerrain terrain = test::level_terrain(96);
    ObjectData objects;
    ImportFile imports{.list = {{8, "Wall.mdx"}, {13, "Stone.tga"}}};
    std::vector<Placement> placements;
};

TEST_CASE("a sound map gives costs and no findings") {
    Map map;
    map.place("sloc", {0, 0, 0}).kind = PlacementKind::unit; // the game does not draw it
    const Audited result(map.open());
    for (const Finding& finding : result.audit.findings) FAIL_CHECK(finding.subject << ": " << finding.message);

    const std::vector<ModelCost>& models = result.audit.models;
    REQUIRE(models.size() == 4);
    CHECK(models[0].name == "fountain.mdx");
    CHECK(static_cast<double>(models[0].each.particles) == Approx(100).margin(2));
    CHECK((models[1].each == DrawCost{.objects = 1, .layers = 3, .triangles = 6}));
    CHECK(models[3].stand_in);
    CHECK((models[3].total == DrawCost{.objects = 1, .stand_ins = 1}));
    CHECK(test::contains(result.audit.notes.at(0), "1 of 4 objects are drawn with stand-in art"));

    const std::vector<TextureCost>& textures = result.audit.textures;
    REQUIRE(textures.size() == 2);
    CHECK(textures[0].bytes == (4 * 256 * 256 * 4 - 4) / 3);
    CHECK(textures[1].placements.size() == 2);
}

TEST_CASE("planted faults are found, each at its place") {
    Map map;
    for (int i = 0; i < 3; ++i) map.place("Dwal", {1000, 1000, 0});
    map.place("Dwal", {1000, 1000, 0}).facing = 1; // turned, raised or resized copies are on purpose
    map.place("Dwal", {1000, 1000, 64});
    map.place("Dwal", {1000, 1000, 0}).scale = vec3(2);
    map.place("Dwal", {2000, 0, -80});
    map.place("Dwal", {2200, 0, -40});  // still shows
    map.place("Dfou", {2400, 0, -80});  // its spray shows
    map.place("LTlt", {2600, 0, -600}); // the real tree may show
    map.place("LTlt", {2800, 0, -5000});
    map.define("Drol", "Left.mdx");
    map.objects.custom.back().changes.push_back({"dmar", -pi / 2});
    map.files["Left.mdx"] = mdx::write(test::slab_model({-40, 20}, {40, 200}, 0, {"Stone.blp"}));
    map.place("Drol", {3000, 0, -80}); // rolled, its left side rises out of the ground
    map.place("Dwal", {7000, 0, 0});
    map.define("Dgon", "war3mapImported\\Gone.mdl");
    map.place("Dgon", {3000, 3000, 0});
    map.define("Dbad", "Bad.mdx");
    map.place("Dbad", {3300, 3000, 0});
    map.define("Dbar", "Bare.mdx");
    map.place("Dbar", {3600, 3000, 0});
    map.files["Bad.mdx"] = text_bytes("not a model");
    map.files["Bare.mdx"] = slab("war3mapImported\\Skin.blp");
    map.files["Copy.tga"] = map.files["Stone.tga"];
    map.files["war3mapImported/Bush2.mdx"] = slab("Stone.blp", 5);
    map.imports.list.push_back({13, "Listed.blp"});

    const Audited result(map.open());
    const auto stacked = result.of_kind(FindingKind::stacked);
    REQUIRE(stacked.size() == 1);
    CHECK(stacked[0].placements.size() == 3);
    CHECK(result.position(stacked[0]).x == 1000);

    const auto buried = result.of_kind(FindingKind::buried);
    REQUIRE(buried.size() == 2);
    CHECK((result.position(buried[0]).x == 2000 && !buried[0].stand_in));
    CHECK(buried[0].message == "its top is 30.0 below the ground");
    CHECK((result.position(buried[1]).x == 2800 && buried[1].stand_in));

    REQUIRE(result.of_kind(FindingKind::off_map).size() == 1);
    CHECK(result.position(result.of_kind(FindingKind::off_map)[0]).x == 7000);

    REQUIRE(result.subjects(FindingKind::missing) ==
            Names{"listed.blp", "war3mapimported/gone.mdl", "war3mapimported/skin.blp"});
    CHECK(result.position(result.of_kind(FindingKind::missing)[1]).x == 3000);
    CHECK(result.position(result.of_kind(FindingKind::missing)[2]).x == 3600);
    REQUIRE(result.subjects(FindingKind::unreadable) == Names{"bad.mdx"});
    CHECK(result.position(result.of_kind(FindingKind::unreadable)[0]).x == 3300);
    REQUIRE(result.of_kind(FindingKind::duplicate).size() == 1);
    CHECK(result.of_kind(FindingKind::duplicate)[0].files == Names{"Copy.tga", "Stone.tga"});
    CHECK(result.subjects(FindingKind::unreferenced) == Names{"copy.tga", "war3mapimported/bush2.mdx"});
    CHECK(result.of_kind(FindingKind::unreferenced)[0].message == "no reference found");
}

TEST_CASE("removing faults keeps one of a stack, what drops items and what is in doubt, and is one step") {
    Map map;
    for (int i = 0; i < 3; ++i) map.place("Dwal", {1000, 1000, 0});
    map.place("Dwal", {2000, 0, -80});
    map.place("LTlt", {2800, 0, -5000}); // buried, by its stand-in
    map.place("Dwal", {7000, 0, 0});
    map.place("LTcr", {7000, 500, 0}).item_sets = {{{"ratf", 100}}};
    map.files["Spare.tga"] = test::plain_tga({1, 2, 3, 255});
    Document document = map.open();
    EditSession session(document);
    const auto eastings_after = [&](std::string_view step) {
        run_script(session, as_bytes(fmt::format(R"({{"version": 1, "edits": [{{{}}}]}})", step)), {}, audit_steps());
        std::vector<float> eastings;
        for (const Placement& placement : std::span(document.placements).subspan(4))
            eastings.push_back(placement.position.x);
        return eastings;
    };
    const std::size_t imports = imported_files(document).size();
    CHECK(eastings_after(R"("op": "remove_faults")") == std::vector<float>{1000, 2800, 7000});
    CHECK(test::contains(session.take_notices().back(), "objects 11 to 7"));
    CHECK(imported_files(document).size() == imports);
    CHECK(eastings_after(R"("op": "undo")").size() == 7);

    CHECK(eastings_after(R"("op": "remove_faults", "stacked": false, "doubtful": true, "unreferenced": true)") ==
          std::vector<float>{1000, 1000, 1000, 7000});
    CHECK(imported_files(document).size() == imports - 1);
    CHECK(Audited(document).subjects(FindingKind::missing).empty());
}

TEST_CASE("a spot is named by the smallest region that it lies in") {
    Map map;
    for (int i = 0; i < 40; ++i) map.place("Dwal", {3000.0f + i, 3000, 0});
    map.files["war3map.w3r"] = write_regions({.list = {{.min = vec2(-7000), .max = vec2(7000), .name = "All"},
                                                       {.min = vec2(0), .max = vec2(6000), .name = "Market"}}});
    const Audited result(map.open());
    CHECK((result.audit.hotspots.at(0).region == "Market" && result.audit.hotspots.at(1).region == "All"));
}

TEST_CASE("the game's files decide what is missing and what is a replacement") {
    Map map;
    map.placements.pop_back();
    map.files["UI/Cursor.tga"] = test::plain_tga({1, 2, 3, 255});
    map.files["Effects/Boom.mdx"] = slab("Textures\\Typo.blp");
    const Audited without(map.open());
    CHECK(without.subjects(FindingKind::missing).empty());
    CHECK(test::contains(without.of_kind(FindingKind::unreferenced).at(0).message, "may replace"));

    const Audited with(map.open(
        std::make_shared<GameData>(GameData{.sources = {test::in_memory(test::self_named({"ui/cursor.dds"}))}})));
    CHECK(with.subjects(FindingKind::missing) == Names{"textures/typo.blp"});
    CHECK(with.subjects(FindingKind::unreferenced).empty());

    const Audited with_some(map.open(
        std::make_shared<GameData>(GameData{.sources = {test::in_memory(test::self_named({"ui/other.dds"}))}})));
    CHECK(with_some.of_kind(FindingKind::unreferenced).at(0).doubtful);
}

TEST_CASE("what only unused models name is unused too, and text models count as binary ones do") {
    Map map;
    Warnings warnings;
    mdx::Model holder = test::slab_model(vec2(-40), vec2(40), 50, {"Stone.blp"});
    holder.nodes.emplace_back();
    holder.attachments.push_back({.node = 1, .path = "Hat.mdl"});
    map.files["Hat.mdl"] = convert_model(slab("Felt.blp"), ModelForm::text, warnings);
    map.files["Felt.tga"] = test::plain_tga({1, 2, 3, 255});
    map.files["Spare.mdx"] = mdx::write(holder);
    const Audited unused(map.open());
    CHECK(unused.subjects(FindingKind::unreferenced) == Names{"felt.tga", "hat.mdl", "spare.mdx"});
    CHECK(test::contains(unused.of_kind(FindingKind::unreferenced).at(0).message, "except in Hat.mdl"));

    map.define("Dspa", "Spare.mdl");
    CHECK(Audited(map.open()).subjects(FindingKind::unreferenced).empty());
}

TEST_CASE("a map's own start location model counts as referenced") {
    Map map;
    map.files["Objects/StartLocation/StartLocation.mdx"] = slab("Textures\\Flag.blp");
    CHECK(Audited(map.open()).subjects(FindingKind::unreferenced).empty());
}

TEST_CASE("an import left in the editor's folder is traced to the model that wants it elsewhere") {
    Map map;
    map.files["war3mapImported/Bush1.mdx"] = slab("Textures\\Bark.blp");
    map.files["war3mapImported/Bark.tga"] = test::plain_tga({1, 2, 3, 255});
    const Audited result(map.open());
    REQUIRE(result.subjects(FindingKind::unreferenced) == Names{"war3mapimported/bark.tga"});
    CHECK(result.of_kind(FindingKind::unreferenced)[0].message ==
          "no reference found; its path may be wrong, for war3mapImported/Bush1.mdx names textures/bark.blp");
}

TEST_CASE("the worst spot is the crowd, and every cell matches a camera placed there") {
    Map map;
    Random random(5);
    for (Corner& corner : map.terrain.corners) corner.height += random.below(1200);
    for (int i = 0; i < 200; ++i) map.place("Dwal", {random.between(2700, 3300), random.between(-2300, -1700), 0});
    for (int i = 0; i < 300; ++i)
        map.place("Dvar", {random.between(-6000, 6000), random.between(-6000, 6000), random.between(0, 900)});
    const Audited result(map.open());

    const Hotspot& worst = result.audit.hotspots.at(0);
    CHECK(worst.cost.layers >= 600);
    CHECK(worst.costliest_model == "war3mapimported/wall.mdx");
    CHECK(game_view(worst.position).frustum.touches({3000, -2000, 0}, 0));
    CHECK(result.audit.hotspots.at(1).cost.score() <= worst.cost.score());

    const HeatMap& heat = result.audit.heat;
    for (const Hotspot& spot : result.audit.hotspots) {
        const ivec2 cell((vec2(spot.position) - heat.origin) / heat.spacing);
        for (const ivec2 step : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)})
            CHECK(heat.at(glm::clamp(cell + step, ivec2(0), heat.size - 1)).score() <= spot.cost.score());
    }
    for (int i = 0; i < 200; ++i) {
        const ivec2 cell(random.below(heat.size.x), random.below(heat.size.y));
        const View view =
            game_view({heat.centre_of(cell), ground_height(result.document.ground, heat.centre_of(cell))});
        const auto seen = std::ranges::count_if(result.scene.instances(), [&](const Instance& instance) {
            return view.frustum.touches(instance.centre, instance.radius);
        });
        CHECK(heat.at(cell).objects == static_cast<u64>(seen));
    }
}

TEST_CASE("MCFC's findings hold against its files", "[corpus]") {
    const std::filesystem::path folder = test::corpus("maps/MCFC.w3x");
    Warnings warnings;
    Progress progress;
    const Audited result(open_document(folder, nullptr, warnings, progress));

    std::map<std::string, std::string> files;
    std::string naming; // every file that could name another
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file()) continue;
        const std::string name = fold_name(entry.path().lexically_relative(folder).string());
        files[name] = test::load_text(entry.path());
        if (extension_of(name).starts_with(".w3") && !name.ends_with(".w3e")) naming += fold_name(files[name]);
    }
    std::set<std::string_view> contents;
    for (const auto& [name, bytes] : files) contents.insert(bytes);
    CHECK(result.of_kind(FindingKind::duplicate).size() == files.size() - contents.size());
    for (const Finding& finding : result.of_kind(FindingKind::duplicate)) {
        for (const std::string& name : finding.files)
            CHECK((files.at(fold_name(name)) == files.at(fold_name(finding.subject))));
    }
    for (const std::string& name : result.subjects(FindingKind::missing)) CHECK_FALSE(files.contains(name));
    REQUIRE_FALSE(result.subjects(FindingKind::unreferenced).empty());
    for (const std::string& name : result.subjects(FindingKind::unreferenced)) {
        INFO(name);
        CHECK_FALSE(test::contains(
            naming, fmt::format("{}{}.{}", '\0', without_extension(name), extension_of(name).substr(1, 2))));
    }

    // The first 36 bytes of a doodad's record are its type, variation, position, facing and scale.
    const std::string& doodads = files.at("war3map.doo");
    REQUIRE(result.of_kind(FindingKind::stacked).size() == 4);
    for (const Finding& finding : result.of_kind(FindingKind::stacked)) {
        const Bytes alone = write_doodads({}, {*result.document.find(finding.placements[0])});
        const std::string_view record = as_text(alone).substr(16, 36);
        std::size_t copies = 0;
        for (std::size_t at = doodads.find(record); at != std::string::npos; at = doodads.find(record, at + 1))
            ++copies;
        CHECK(copies == finding.placements.size());
    }

    // Five pillars lie on their sides, sunk to show a strip of stone. With their fixed roll reversed they are buried.
    CHECK(result.subjects(FindingKind::buried).empty());
}

} // namespace
} // namespace farsight
