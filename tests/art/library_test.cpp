#include "art/library.h"

#include "art/mesh.h"
#include "stand_ins/kit/model_parts.h"
#include "support/model_yard.h"
#include "support/test.h"

using namespace farsight;
using test::flat_layer;
using test::plate_model;

namespace {

ModelRequest request_for(const std::string& name) {
    return {.appearance = {.models = {name}}};
}

TextureStore::Request plain_texture(int index, int side) {
    return {.key = std::to_string(index),
            .read = [side] { return with_mips(Image::filled(side, side, Rgba(9)), TextureFormat::rgba8); }};
}

} // namespace

TEST_CASE("missing and damaged assets get stand-ins and are listed") {
    test::ModelYard yard;
    yard.add_model("good.mdx",
                   plate_model({{flat_layer(mdx::FilterMode::opaque, 0), flat_layer(mdx::FilterMode::blend, 1),
                                 flat_layer(mdx::FilterMode::blend, 2)}},
                               {"here.blp", "gone.blp", "torn.dds"}));
    yard.add_texture("here.dds", Image::filled(12, 20, Rgba(1, 2, 3, 255)));
    yard.add_file("torn.dds", {'D', 'D', 'S', ' ', 0});
    yard.add_file("torn.mdx", {'n', 'o'});
    ArtLibrary library(yard.document().assets, ArtMode::hd, 'L', default_texture_budget);
    Progress progress;
    const auto ids = library.load(std::vector{request_for("GOOD.mdl"), request_for("good.mdx"), request_for("torn.mdx"),
                                              request_for("absent.mdx")},
                                  progress);

    CHECK(ids[0] == ids[1]);
    const ArtModel& good = library.model(ids[0]);
    CHECK_FALSE(good.stand_in);
    CHECK(library.model(ids[2]).stand_in);
    CHECK(library.model(ids[3]).stand_in);
    const ArtTexture& here = library.textures()[good.textures[0].id];
    CHECK(here.full_size == ivec2(12, 20));
    CHECK(here.data.levels.size() == 5);
    CHECK(good.textures[1].missing);
    CHECK(good.textures[2].missing);

    std::map<std::string, bool> has_cause;
    for (const AssetProblem& problem : library.problems()) has_cause[problem.name] = !problem.cause.empty();
    CHECK(has_cause == std::map<std::string, bool>{
                           {"absent.mdx", false}, {"gone.blp", false}, {"torn.dds", true}, {"torn.mdx", true}});
}

TEST_CASE("the budget takes top levels from the largest textures only") {
    constexpr std::size_t budget = 2 << 20;
    TextureStore store(budget);
    Progress progress;
    const TextureId little = store.request(plain_texture(0, 64));
    const TextureId large = store.request(plain_texture(1, 512));
    store.load_pending(progress);
    CHECK(store[large].data.width == 512);

    for (int i = 2; i < 12; ++i) store.request(plain_texture(i, 512));
    store.load_pending(progress);
    std::size_t total = 0;
    for (TextureId id = 0; id < store.size(); ++id) total += store[id].bytes();
    CHECK(total == store.bytes());
    CHECK(total <= budget);
    CHECK(store[large].data.width == 128);
    CHECK(store[large].full_size == ivec2(512));
    CHECK(store[little].data.width == 64);
}

TEST_CASE("coarser levels have fewer triangles and stay near the surface") {
    constexpr float radius = 100;
    for (const auto edges : {MeshBuilder::Edges::smooth, MeshBuilder::Edges::sharp}) {
        MeshBuilder builder(1);
        builder.blob(Paint{}, vec3(0), vec3(radius), 48, 0, edges);
        mdx::Model ball = palette_model(builder, "ball");
        mdx::mend(ball);
        ArtModel model{.source = std::make_shared<mdx::Model>(ball), .stand = 0};
        build_mesh(model);

        const MeshPart& part = model.mesh.parts.at(0);
        CHECK(part.lods.back().count > 0);
        CHECK(part.lods.back().count < part.lods[0].count / 5);
        for (int level = 1; level < lod_count; ++level) {
            CHECK(part.lods[level].count <= part.lods[level - 1].count);
            if (part.lods[level] == part.lods[level - 1]) continue;
            float worst = 0;
            for (u32 i = 0; i < part.lods[level].count; i += 3) {
                vec3 middle(0);
                for (u32 corner = 0; corner < 3; ++corner)
                    middle += model.mesh.vertices
                                  .at(part.lods[level].vertex_offset +
                                      model.mesh.indices.at(part.lods[level].first + i + corner))
                                  .position /
                              3.0f;
                worst = std::max(worst, std::abs(glm::length(middle) - radius));
            }
            // The simplifier estimates a mean distance, and a level builds on the one before.
            CHECK(worst <= 1.5f * lod_errors[level] * model.reach.radius());
        }
    }
}
