#include "art/simplifier.h"

#include <functional>

#include "art/library.h"
#include "art/mesh.h"
#include "art/mesh_lod.h"
#include "art/solid_split.h"
#include "art/triangle_sight.h"
#include "art/welding.h"
#include "core/random.h"
#include "stand_ins/kit/model_parts.h"
#include "support/model_yard.h"
#include "support/test.h"

using namespace farsight;

namespace {

constexpr int sheet_cells = 20;

// A grid over 0..1 squared, whose UVs are those coordinates.
void add_sheet(Triangles& mesh, const std::function<vec3(vec2)>& place, bool reversed = false) {
    const auto first = static_cast<u32>(mesh.vertices.size());
    constexpr u32 row = sheet_cells + 1;
    for (u32 i = 0; i < row * row; ++i) {
        const vec2 uv = vec2(glm::uvec2(i % row, i / row)) / float{sheet_cells};
        mesh.vertices.push_back({.position = place(uv), .normal = glm::packSnorm4x8(vec4(0, 0, 1, 0)), .uv = uv});
        if (i % row == sheet_cells || i / row == sheet_cells) continue;
        for (const u32 step : {0U, 1U, row + 1, 0U, row + 1, row}) mesh.indices.push_back(first + i + step);
        if (reversed) std::reverse(mesh.indices.end() - 6, mesh.indices.end());
    }
}

vec3 on_square(vec2 uv) {
    return {uv * 100.0f, 0};
}

vec3 on_tube(vec2 uv) {
    return {10 * std::cos(2 * pi * uv.x), 10 * std::sin(2 * pi * uv.x), 200 * uv.y};
}

vec3 on_ball(vec2 uv) {
    return vec3(vec2(on_tube(uv)) * std::sin(pi * uv.y), -10 * std::cos(pi * uv.y));
}

float area_covered(const Triangles& mesh) {
    float area = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](int n) { return mesh.vertices[mesh.indices[i + n]].position; };
        area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    return area;
}

Triangles reduced(const Triangles& mesh, float tolerance) {
    Simplifier simplifier(mesh.vertices, mesh.indices);
    const std::size_t left = simplifier.reduce(tolerance);
    const Triangles result = simplifier.result();
    REQUIRE(result.indices.size() == 3 * left);
    return result;
}

} // namespace

TEST_CASE("simplifier: a flat sheet keeps its outline and its texture's place, with one side or two") {
    Triangles mesh;
    add_sheet(mesh, on_square);
    const bool two_sides = GENERATE(false, true);
    if (two_sides) add_sheet(mesh, on_square, true);
    const Triangles result = reduced(mesh, 0.01f);
    CHECK(result.indices.size() < mesh.indices.size() / 4);
    CHECK(area_covered(result) == Approx(area_covered(mesh)).epsilon(0.001));
    for (const ModelVertex& vertex : result.vertices)
        CHECK(glm::distance(vertex.position, on_square(vertex.uv)) < 0.05f);
}

TEST_CASE("simplifier: a stretched texture, or a change of bone, keeps triangles that the shape would not") {
    Triangles even, stretched;
    add_sheet(even, on_square);
    add_sheet(stretched, [](vec2 uv) { return on_square(uv * uv); });
    Triangles jointed = even;
    for (ModelVertex& vertex : jointed.vertices) vertex.joints[0] = static_cast<u16>(vertex.uv.x * 4);
    const std::size_t plain = reduced(even, 0.2f).indices.size();
    CHECK(reduced(stretched, 0.2f).indices.size() > 10 * plain);
    CHECK(reduced(jointed, 0.2f).indices.size() >= 4 * plain);
}

TEST_CASE("simplifier: random triangles give finite vertices and ever fewer triangles") {
    Random random(3);
    for (int round = 0; round < 30; ++round) {
        Triangles mesh;
        for (int i = 0; i < 40; ++i) {
            const glm::ivec3 at{random.below(4), random.below(4), random.below(2)};
            mesh.vertices.push_back({.position = vec3(at), .uv = vec2(static_cast<float>(random.below(3)))});
        }
        for (int i = 0; i < 600; ++i) mesh.indices.push_back(random.below(40));
        Simplifier simplifier(mesh.vertices, mesh.indices);
        std::size_t before = 200;
        for (const float tolerance : {0.0f, 0.1f, 1.0f, 100.0f}) {
            const std::size_t left = simplifier.reduce(tolerance);
            REQUIRE(left <= std::exchange(before, left));
            for (const ModelVertex& vertex : simplifier.result().vertices) REQUIRE(glm::length(vertex.position) < 20);
        }
    }
}

TEST_CASE("welding: small facets share their vertices, large ones keep them, and no corner moves") {
    Triangles smooth, faceted;
    add_sheet(smooth, on_tube);
    for (std::size_t i = 0; i < smooth.indices.size(); ++i) {
        const auto corner = [&](std::size_t n) { return smooth.vertices[smooth.indices[i / 3 * 3 + n]].position; };
        const vec3 normal = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        faceted.vertices.push_back(smooth.vertices[smooth.indices[i]]);
        faceted.vertices.back().normal = glm::packSnorm4x8(vec4(normal, 0));
        faceted.indices.push_back(static_cast<u32>(i));
    }
    // The longest edges are 10.5 long.
    CHECK(weld_small_facets(faceted.vertices, faceted.indices, 10).vertices.size() == faceted.vertices.size());
    const Triangles welded = weld_small_facets(faceted.vertices, faceted.indices, 11);
    CHECK(welded.vertices.size() == smooth.vertices.size());
    REQUIRE(welded.indices.size() == faceted.indices.size());
    for (std::size_t i = 0; i < welded.indices.size(); ++i) {
        const ModelVertex& vertex = welded.vertices[welded.indices[i]];
        REQUIRE(vertex.position == faceted.vertices[i].position);
        REQUIRE(glm::dot(vec2(glm::unpackSnorm4x8(vertex.normal)), vec2(vertex.position) / 10.0f) > 0.97f);
    }
}

TEST_CASE("levels of detail: a crown of thin fronds keeps most of its area") {
    Triangles crown;
    for (u32 frond = 0; frond < 24; ++frond) {
        const float angle = static_cast<float>(frond) * pi / 12;
        const vec3 along(std::cos(angle), std::sin(angle), 0), across(-along.y, along.x, 0);
        for (const vec3 corner :
             {along * 20.0f, along * 60.0f - across * 3.0f, along * 100.0f, along * 60.0f + across * 3.0f})
            crown.vertices.push_back({.position = corner, .normal = glm::packSnorm4x8(vec4(0, 0, 1, 0))});
        for (const u32 corner : {0, 1, 3, 1, 2, 3}) crown.indices.push_back(4 * frond + corner);
    }
    Mesh mesh{.vertices = crown.vertices, .indices = {crown.indices.begin(), crown.indices.end()}};
    MeshPart& part = mesh.parts.emplace_back();
    part.vertex_count = static_cast<u32>(crown.vertices.size());
    part.lods.fill({{0, static_cast<u32>(crown.indices.size())}});
    add_lods(mesh, 100, std::array{1.0f});
    for (const MeshLevel& level : part.lods) {
        const auto first = mesh.indices.begin() + level.first;
        const Triangles drawn{{mesh.vertices.begin() + level.vertex_offset, mesh.vertices.end()},
                              {first, first + level.count}};
        CHECK(area_covered(drawn) > 0.69f * area_covered(crown));
    }
}

TEST_CASE("levels of detail: a bevelled slab keeps the height and the light of its top") {
    Mesh mesh;
    for (const float ring : {-1.0f, 0.0f, 1.0f}) {
        for (const vec2 corner : {vec2(1, -1), vec2(1, 1), vec2(-1, 1), vec2(-1, -1)}) {
            mesh.vertices.push_back({.position = {corner * (ring == 0 ? 70.0f : 66.0f), 3 * ring},
                                     .normal = packed_normal(glm::normalize(vec3(corner, 6 * ring))),
                                     .uv = corner});
        }
    }
    mesh.indices = {8, 9, 10, 8, 10, 11, 0, 2, 1, 0, 3, 2};
    for (int from = 0; from < 8; ++from) {
        const int to = from / 4 * 4 + (from + 1) % 4;
        for (const int index : {from, to, to + 4, from, to + 4, from + 4})
            mesh.indices.push_back(static_cast<u16>(index));
    }
    MeshPart& part = mesh.parts.emplace_back();
    part.vertex_count = static_cast<u32>(mesh.vertices.size());
    part.lods.fill({{0, static_cast<u32>(mesh.indices.size())}});
    add_lods(mesh, 100, std::array{1.0f});
    for (const MeshLevel& level : part.lods) {
        float top = -100, brightest = -1;
        for (const u16 index : std::span(mesh.indices).subspan(level.first, level.count)) {
            top = std::max(top, mesh.vertices[level.vertex_offset + index].position.z);
            brightest = std::max(brightest, normal_of(mesh.vertices[level.vertex_offset + index]).z);
        }
        CHECK(top > 2.99f);
        CHECK(brightest > 0.6f);
    }
}

TEST_CASE("levels of detail: a slab that collapses to a sheet does not sink") {
    MeshBuilder builder(1);
    builder.box(Paint{}, vec3(0), {140, 140, 2});
    mdx::Model slab = palette_model(builder, "slab");
    mdx::mend(slab);
    ArtModel model{.source = std::make_shared<mdx::Model>(slab), .stand = 0};
    build_mesh(model);
    const MeshPart& part = model.mesh.parts.at(0);
    const MeshLevel& coarsest = part.lods.back();
    REQUIRE(coarsest.count > 0);
    CHECK(coarsest.count < part.lods[0].count);
    for (const u16 index : std::span(model.mesh.indices).subspan(coarsest.first, coarsest.count))
        CHECK(model.mesh.vertices[coarsest.vertex_offset + index].position.z == Approx(2).margin(0.01));
}

TEST_CASE("solid split: backs show on a sheet and in the mouths of a tube, and nowhere on a ball") {
    const auto backs_of = [](vec3 (*place)(vec2)) {
        Triangles mesh;
        add_sheet(mesh, place);
        return backs_seen(mesh.vertices, std::vector<u16>(mesh.indices.begin(), mesh.indices.end()), 160);
    };
    CHECK(std::ranges::count(backs_of(on_square), false) == 0);
    CHECK(std::ranges::count(backs_of(on_ball), true) == 0);
    const std::vector<bool> tube = backs_of(on_tube);
    constexpr int ring = 2 * sheet_cells;
    CHECK(std::count(tube.begin(), tube.begin() + ring, true) == ring);
    CHECK(std::count(tube.begin() + 9 * ring, tube.begin() + 11 * ring, true) == 0);
}

TEST_CASE("solid split: only triangles over a texture's holes keep the alpha test") {
    Triangles mesh;
    add_sheet(mesh, on_square);
    mdx::Layer layer = test::flat_layer(mdx::FilterMode::alpha_test);
    layer.shader = mdx::Shader::hd;
    mdx::Model model = test::plate_model({{layer}}, {"holed.dds"});
    model.version = 1100;
    model.geosets[0] = {.uv_sets = {{}}, .indices = {mesh.indices.begin(), mesh.indices.end()}, .material = 0};
    for (const ModelVertex& vertex : mesh.vertices) {
        model.geosets[0].positions.push_back(vertex.position);
        model.geosets[0].uv_sets[0].push_back(vertex.uv);
    }
    mdx::mend(model);
    // The hole is in the middle of the first cell.
    Image picture = Image::filled(256, 256, Rgba(255));
    picture.at(6, 6).a = 0;
    test::ModelYard yard;
    yard.add_texture("holed.dds", picture);
    yard.add_model("sheet.mdx", model);

    ArtLibrary library(yard.document().assets, ArtMode::hd, 'L', default_texture_budget);
    Progress progress;
    const std::vector<ModelRequest> requests{{.appearance = {.models = {"sheet.mdx"}}}};
    const Mesh& split = library.model(library.load(requests, progress).at(0)).mesh;
    const SolidSplit& finest = split.parts.at(0).splits.at(0);
    REQUIRE(finest.holed.count == 6);
    CHECK(finest.solid.count == mesh.indices.size() - 6);
    CHECK(split.indices[finest.holed.first] == 0);
}
