#include "art/from_above.h"

#include "art/mesh.h"
#include "formats/mdx.h"
#include "stand_ins/kit/model_parts.h"
#include "support/test.h"

using namespace farsight;

namespace {

constexpr float core_radius = 40;

// A ball with a smaller one inside it.
mdx::Model nested_balls() {
    MeshBuilder builder(1);
    for (const float radius : {100.0f, core_radius}) builder.blob(Paint{}, vec3(0), vec3(radius), 24, 0);
    mdx::Model model = palette_model(builder, "balls");
    mdx::mend(model);
    return model;
}

ArtModel prepared(const mdx::Model& source) {
    ArtModel model{.source = std::make_shared<mdx::Model>(source), .stand = 0};
    build_mesh(model);
    add_views_from_above(model);
    return model;
}

struct Tally {
    int core = 0;
    int upper_half = 0;
};

Tally tally_of(const ArtModel& model, int level, IndexRange range) {
    Tally tally;
    for (u32 at = range.first; at < range.first + range.count; at += 3) {
        const auto corner = [&](u32 i) {
            return model.mesh.vertices.at(model.mesh.parts[0].lods[level].vertex_offset + model.mesh.indices.at(at + i))
                .position;
        };
        const bool core = glm::length(corner(0)) < 1.5f * core_radius;
        tally.core += core ? 1 : 0;
        tally.upper_half += !core && (corner(0) + corner(1) + corner(2)).z > 0 ? 1 : 0;
    }
    return tally;
}

} // namespace

TEST_CASE("from above: buried triangles go, the upper half stays, and fine levels are left whole") {
    const ArtModel model = prepared(nested_balls());
    const MeshPart& part = model.mesh.parts.at(0);
    constexpr int level = 7;
    const Tally all = tally_of(model, level, part.lods[level]), kept = tally_of(model, level, part.from_above[level]);
    CHECK(all.core > 0);
    CHECK(kept.core == 0);
    CHECK(kept.upper_half == all.upper_half);
    CHECK(part.from_above[level - 1].count == 0);
}

TEST_CASE("from above: a layer that can be seen through hides nothing") {
    using Change = void (*)(mdx::Layer&);
    for (const Change change :
         std::array<Change, 4>{[](mdx::Layer& layer) { layer.filter = mdx::FilterMode::alpha_test; },
                               [](mdx::Layer& layer) { layer.filter = mdx::FilterMode::blend; },
                               [](mdx::Layer& layer) { layer.flags |= mdx::layer_flag::no_depth_test; },
                               [](mdx::Layer& layer) { layer.alpha.add(0, 1.0f); }}) {
        mdx::Model balls = nested_balls();
        change(balls.materials.at(0).layers.at(0));
        CHECK(prepared(balls).mesh.parts.at(0).from_above == MeshPart().from_above);
    }
}
