#include <set>

#include "scene/draw_planner.h"

#include "core/random.h"
#include "scene/scene.h"
#include "stand_ins/kit/model_parts.h"
#include "support/model_yard.h"
#include "support/test.h"

using namespace farsight;
using mdx::FilterMode;
using test::flat_layer;
using test::plate_model;

namespace {

const Camera above{.eye = {0, 0, 1000}, .target = vec3(0)};

DrawList planned(DrawPlanner& planner, const Scene& scene, const Camera& camera = above,
                 const ViewOptions& options = {}) {
    const std::vector<MeshPlace> places(scene.library().model_count());
    const std::vector<vec2> repeats{vec2(0)};
    DrawList list;
    const View view(camera, {400, 400});
    planner.plan_opaque({view, options, repeats, places}, list);
    planner.plan_transparent({view, options, repeats, places}, list);
    return list;
}

struct Planned {
    explicit Planned(test::ModelYard& yard) : scene(yard.document(), ArtMode::hd, progress), planner(scene) {}
    DrawList list(const Camera& camera = above, const ViewOptions& options = {}) {
        return planned(planner, scene, camera, options);
    }

    Progress progress;
    Scene scene;
    DrawPlanner planner;
};

std::vector<PlacementId> placements_in(const DrawList& list, const Scene& scene) {
    std::vector<PlacementId> ids;
    for (const DrawItem& item : list.items) ids.push_back(scene.instances()[item.instance].placement);
    std::ranges::sort(ids);
    return ids;
}

std::vector<FilterMode> filters_of(const std::vector<Draw>& draws) {
    std::vector<FilterMode> filters;
    for (const Draw& draw : draws) filters.push_back(static_cast<FilterMode>(draw.state & surface_flag::filter_mask));
    return filters;
}

} // namespace

TEST_CASE("an opaque material's layers keep their order across the stages") {
    test::ModelYard yard;
    yard.add_model("a.mdx", plate_model({{flat_layer(FilterMode::opaque), flat_layer(FilterMode::modulate),
                                          flat_layer(FilterMode::alpha_test), flat_layer(FilterMode::blend)}},
                                        {"t"}));
    for (int i = 0; i < 5; ++i) yard.place("a.mdx", {20 * i, 0, 0});
    const DrawList list = Planned(yard).list();

    CHECK(filters_of(list[Stage::base]) == std::vector{FilterMode::opaque});
    CHECK(list[Stage::base].at(0).item_count == 5);
    CHECK(filters_of(list[Stage::upper_solid]) == std::vector{FilterMode::alpha_test});
    CHECK(filters_of(list[Stage::upper_blend]) ==
          std::vector{FilterMode::modulate, FilterMode::alpha_test, FilterMode::blend});
    CHECK(list[Stage::transparent].empty());
}

TEST_CASE("transparent draws go far to near, then by priority plane") {
    mdx::Model model = plate_model({{flat_layer(FilterMode::blend)}, {flat_layer(FilterMode::modulate)}}, {"t"});
    model.materials[0].priority_plane = 3;
    test::ModelYard yard;
    yard.add_model("a.mdx", model);
    Random random(5);
    for (int i = 0; i < 50; ++i) yard.place("a.mdx", {0, 0, random.between(-500, 500)});
    Planned shown(yard);
    const DrawList list = shown.list();

    const std::vector<Draw>& draws = list[Stage::transparent];
    REQUIRE(draws.size() == 100);
    const auto height = [&](const Draw& draw) {
        return shown.scene.instances()[list.items[draw.first_item].instance].centre.z;
    };
    CHECK(std::ranges::is_sorted(draws, {}, height));
    CHECK(filters_of({draws[0], draws[1]}) == std::vector{FilterMode::modulate, FilterMode::blend});
}

TEST_CASE("an animated model's four moments share a draw, but not their joints") {
    mdx::Model model = plate_model({{flat_layer(FilterMode::opaque)}}, {"t"});
    model.nodes[0].translation.add(0, vec3(1));
    model.nodes[0].translation.add(1000, vec3(9));
    test::ModelYard yard;
    yard.add_model("a.mdx", model);
    for (int i = 0; i < 40; ++i) yard.place("a.mdx", {5 * i, 0, 0});
    const DrawList list = Planned(yard).list();
    CHECK(list[Stage::base].size() == 1);
    std::set<u32> poses;
    for (const DrawItem& item : list.items) poses.insert(item.first_joint);
    CHECK(poses.size() == phase_count);
}

TEST_CASE("a small object loses its hidden triangles only when it stands upright and is seen from above") {
    MeshBuilder builder(1);
    for (const float radius : {100.0f, 70.0f}) builder.blob(Paint{}, vec3(0), vec3(radius), 24, 0);
    const auto indices_drawn = [&](float pitch, float stretch) {
        test::ModelYard yard;
        yard.add_model("a.mdx", palette_model(builder, "balls"));
        yard.document().add({.kind = PlacementKind::model, .scale = {1 / stretch, 1 / stretch, 1}, .model = "a.mdx"});
        return Planned(yard).list(Camera::orbit(vec3(0), 6500, 0, pitch))[Stage::base].at(0).index_count;
    };
    const u32 from_the_side = indices_drawn(20, 1);
    CHECK(indices_drawn(56, 1) < from_the_side * 3 / 4);
    CHECK(indices_drawn(56, 1.3f) == indices_drawn(20, 1.3f));
}

TEST_CASE("specks are dropped unless the view is exact") {
    test::ModelYard yard;
    yard.add_model("a.mdx", plate_model({{flat_layer(FilterMode::opaque)}}, {"t"}));
    yard.place("a.mdx", vec3(0), 0, 0.005f);
    yard.place("a.mdx", vec3(0), 0, 0.05f);
    yard.place("a.mdx", {2000, 0, 0});
    Planned shown(yard);
    CHECK(shown.list().items.size() == 1);
    CHECK(shown.list(above, {.exact = true}).items.size() == 2);
}

TEST_CASE("after random edits, the scene and its planner equal ones built afresh") {
    test::ModelYard yard;
    const std::array<std::string, 2> names{"a.mdx", "b.mdx"};
    yard.add_model(names[0], plate_model({{flat_layer(FilterMode::opaque)}}, {"t"}));
    yard.add_model(names[1], plate_model({{flat_layer(FilterMode::blend)}}, {"t"}, 20));
    Random random(9);
    const auto anywhere = [&] { return vec3(random.between(-900, 900), random.between(-900, 900), 0); };
    for (int i = 0; i < 30; ++i) yard.place(names[0], anywhere());
    Document& document = yard.document();
    Planned shown(yard);

    for (int round = 0; round < 40; ++round) {
        std::set<PlacementId> touched;
        for (int edit = random.below(6); edit >= 0; --edit) {
            const auto victim =
                document.placements.begin() + random.below(static_cast<int>(document.placements.size()));
            const int kind = document.placements.size() < 5 ? 0 : random.below(3);
            touched.insert(kind == 0 ? yard.place(names[random.below(2)], anywhere()) : victim->id);
            if (kind == 1) victim->position = anywhere();
            if (kind == 2) document.placements.erase(victim);
        }
        shown.planner.update(shown.scene.apply({.placements = {touched.begin(), touched.end()}}));

        Planned fresh(yard);
        REQUIRE(shown.scene.instances().size() == document.placements.size());
        for (const Instance& instance : fresh.scene.instances())
            REQUIRE(shown.scene.find(instance.placement)->transform == instance.transform);
        REQUIRE(placements_in(shown.list(), shown.scene) == placements_in(fresh.list(), fresh.scene));
    }
}

TEST_CASE("a click picks the nearest object whose triangles are under it") {
    test::ModelYard yard;
    yard.add_model("a.mdx", plate_model({{flat_layer(FilterMode::opaque)}}, {"t"}));
    const PlacementId low = yard.place("a.mdx", {0, 0, 0});
    const PlacementId high = yard.place("a.mdx", {0, 0, 30}, pi / 4, 0.5f);
    const Planned shown(yard);
    CHECK(shown.scene.pick({.origin = {0, 0, 500}}) == high);
    CHECK(shown.scene.pick({.origin = {24, 24, 500}}) == low);
    CHECK_FALSE(shown.scene.pick({.origin = {60, 0, 500}}));
}
