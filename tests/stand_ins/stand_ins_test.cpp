#include "stand_ins/stand_ins.h"

#include <set>

#include "core/text.h"
#include "formats/image.h"
#include "formats/mdx.h"
#include "stand_ins/models/name_match.h"
#include "stand_ins/models/rules.h"
#include "support/test.h"
#include "world/appearance.h"
#include "world/catalogue.h"
#include "world/open.h"
#include "world/team_colours.h"

namespace farsight {
namespace {

StandIn stand_in_for(Category category, FourCC id, const std::string& model = {}, int variation = 0,
                     char tileset = 'L') {
    Appearance appearance{.type = id, .base_type = id, .category = category};
    if (!model.empty()) appearance.models = {model};
    return choose_stand_in(appearance, variation, tileset);
}

StandIn doodad(FourCC id, const std::string& model = {}) {
    return stand_in_for(Category::doodad, id, model);
}
StandIn unit(FourCC id, const std::string& model = {}) {
    return stand_in_for(Category::unit, id, model);
}
vec3 size_of(const StandIn& stand_in) {
    const mdx::Extent extent = build_stand_in(stand_in.key).extent;
    return extent.max - extent.min;
}

void check_sound(const StandIn& stand_in) {
    mdx::Model model = build_stand_in(stand_in.key);
    CHECK(mdx::mend(model).empty());
    CHECK(model.geosets.size() + model.particle_emitters.size() > 0);
    CHECK(model.geosets.size() <= 3);
    std::size_t triangles = 0;
    for (const mdx::Geoset& geoset : model.geosets) triangles += geoset.indices.size() / 3;
    CHECK(triangles <= 1300);
    for (const mdx::Texture& texture : model.textures)
        CHECK((texture.replaceable_id != 0 || stand_in_texture(texture.path)));
}

vec4 mean_of(const Image& image) {
    vec4 sum(0);
    for (const Rgba pixel : image.pixels) sum += vec4(pixel);
    return sum / static_cast<float>(image.pixels.size());
}

TEST_CASE("stand-ins: every rule's words and ids give a small, sound model") {
    std::set<std::string> checked;
    for (const Category category : {Category::doodad, Category::unit}) {
        for (const StandInRule& rule : category == Category::unit ? unit_rules() : scenery_rules()) {
            INFO(rule.words << " / " << rule.ids);
            // id_closeness() steps over them five characters at a time.
            CHECK((rule.ids.empty() || rule.ids.size() % 5 == 4));
            const FourCC id(rule.ids);
            for (const StandIn& stand_in :
                 {stand_in_for(category, id),
                  stand_in_for(category, id, std::string(split(rule.words, ' ')[0]) + ".mdx")}) {
                if (checked.insert(stand_in.key).second) check_sound(stand_in);
            }
        }
    }
    CHECK(checked.size() > 150);
}

TEST_CASE("stand-ins: any id, path and variation gives a model") {
    Random random(3);
    for (int round = 0; round < 200; ++round) {
        Bytes text(random.below(24));
        for (u8& byte : text) byte = random.chance(0.7f) ? 'A' + random.below(58) : random.below(256);
        const auto category = static_cast<Category>(random.below(6));
        const std::string path(as_text(text));
        check_sound(stand_in_for(category, FourCC(path), round % 2 == 0 ? path : "", static_cast<int>(random.next()),
                                 static_cast<char>(random.next())));
        CHECK_FALSE(neutral_texture(path, round % 3 == 0).empty());
    }
    CHECK(test::contains(test::refusal([] { build_stand_in("9999.0.0.100.0"); }), "names no stand-in"));
    CHECK(test::contains(test::refusal([] { build_stand_in("tree"); }), "names no stand-in"));
}

TEST_CASE("stand-ins: the model's path outranks the base type") {
    CHECK(unit("nfrl", "units\\creeps\\RockGolem\\RockGolem.mdl").key == unit("ngst").key);
    CHECK(doodad("YOtf", "Doodads\\Ruins\\Rocks\\Ruins_Rock\\Ruins_Rock8.mdl").key == doodad("ZRrk").key);
    CHECK(doodad("LRrk", "war3mapImported\\Xyzzy.mdx").key == doodad("LRrk").key);
    CHECK(doodad("YOtf", "Buildings\\Other\\HarpyNest\\HarpyNest.mdl").key == unit("nhns").key);
    CHECK(SearchableName("EmptyCrates").has("crate"));
    CHECK_FALSE(SearchableName("EmptyCrates").has("rat"));
}

TEST_CASE("stand-ins: sizes and directions are the game's") {
    CHECK(size_of(unit("hfoo")).z == Approx(100).margin(15));
    CHECK(size_of(doodad("LTlt")).z == Approx(330).margin(70));
    CHECK(size_of(unit("htow")).x == Approx(400).margin(100));
    // Both walls are placed facing south, 320 apart: one runs east to west and the other north to south.
    CHECK(size_of(doodad("LTw0")).y == Approx(320).margin(5));
    CHECK(size_of(doodad("LTw2")).x == Approx(320).margin(5));
}

TEST_CASE("stand-ins: stock buildings and arches fill their footprints") {
    const Catalogue catalogue;
    const auto size = [&](PlacementKind kind, FourCC type) {
        return size_of(choose_stand_in(catalogue.appearance(kind, type, {}, 0, ArtMode::sd), 0, 'L'));
    };
    // Facing south, its 6 by 10 cells run along the model's X. Maps set them in rows two tiles apart.
    CHECK(size(PlacementKind::doodad, "YS09").x == Approx(320).margin(12));
    CHECK(size(PlacementKind::doodad, "YS09").y < 290);
    CHECK(size(PlacementKind::doodad, "YS03").y == Approx(320).margin(12));
    CHECK(size(PlacementKind::doodad, "YSaw").y > 500);
    CHECK(size(PlacementKind::doodad, "YSca").y > 450);
}

TEST_CASE("stand-ins: variations and tilesets differ, and equal keys give equal art") {
    const std::string first = stand_in_for(Category::destructible, "LTlt", "", 1).key;
    const std::string second = stand_in_for(Category::destructible, "LTlt", "", 2).key;
    CHECK(mdx::write(build_stand_in(first)) == mdx::write(build_stand_in(first)));
    CHECK(mdx::write(build_stand_in(first)) != mdx::write(build_stand_in(second)));
    CHECK(stand_in_for(Category::unit, "ngol", "", 0, 'B').key != stand_in_for(Category::unit, "ngol", "", 0, 'L').key);
    CHECK(doodad("BRrk").key != doodad("LRrk").key);
}

TEST_CASE("stand-ins: what the game does not show is a helper") {
    for (const char* id : {"YTpb", "YTpc", "YTab", "YTfc", "YTlb", "Ytlc", "OTip", "OTis"})
        CHECK(doodad(FourCC(id)).helper);
    for (const char* id : {"YTft", "YTct", "YT00", "OTtw"}) CHECK_FALSE(doodad(FourCC(id)).helper);
    CHECK(unit("hfoo", "dummy.mdx").helper);
    CHECK(choose_stand_in({.base_type = "hfoo", .category = Category::unit, .invisible = true}, 0, 'L').helper);
    CHECK_FALSE(doodad("YTpb", "Doodads\\Barrel.mdx").helper);
}

TEST_CASE("neutral textures guess a material from the path") {
    const vec4 wood = mean_of(neutral_texture("Textures\\HumanShipWood.blp", false));
    CHECK(wood.r > wood.b + 30);
    CHECK(wood.a == 255);
    const vec4 leaves = mean_of(neutral_texture("Textures\\Leaf.blp", false));
    CHECK(leaves.g > leaves.r + 20);
    CHECK(leaves.a == Approx(160).margin(64));
    CHECK(mean_of(neutral_texture("Fir01CanopySkin.blp", false)) == leaves);
    CHECK(mean_of(neutral_texture("Fir01TrunkSkin.blp", false)) == wood);
    CHECK(vec3(mean_of(neutral_texture("ReplaceableTextures\\TeamColor\\TeamColor01.blp", false))) ==
          glm::round(team_colour(1) * 255.0f));

    const Image glow = neutral_texture("Textures\\Blue_Glow2.blp", true);
    CHECK(vec3(glow.at(0, glow.height / 2)) == vec3(0));
    CHECK(glow.at(glow.width / 2, glow.height / 2).b > 150);

    // A flip-book needs a puff in each cell.
    const Image clouds = neutral_texture("Textures\\Clouds8x8.blp", false);
    const int cell = clouds.width / 8;
    CHECK(clouds.at(cell * 3, cell * 4).a == 0);
    CHECK(clouds.at(cell / 2, cell / 2).a > 60);
}

TEST_CASE("stand-ins: no stock type in the corpus maps falls to the last resort", "[corpus]") {
    const std::string last_resort = doodad("0000").key;
    for (const char* name : {"1.32_Ponds_v1.4.w3x", "2.0.3_TurtleRock_w3e12.w3x", "protected_DotA_6.8_AI.w3x",
                             "risk_europe.w3x", "MCFC.w3x"}) {
        Warnings warnings;
        Progress progress;
        const Document map = open_document(test::corpus("maps") / name, nullptr, warnings, progress);
        std::set<FourCC> seen;
        std::string unknown;
        for (const Placement& placement : map.placements) {
            if (!seen.insert(placement.type).second) continue;
            const Appearance appearance = appearance_of(map, placement, ArtMode::sd);
            if (appearance.stock_model && choose_stand_in(appearance, 0, map.tileset()).key == last_resort)
                unknown += appearance.base_type.text() + " ";
        }
        INFO(name << ": " << unknown);
        CHECK(unknown.empty());
    }
}

} // namespace
} // namespace farsight
