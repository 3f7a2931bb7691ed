#include "terrain/tessellator.h"

#include <set>

#include "support/drawn_ground.h"
#include "support/random_ground.h"
#include "support/test.h"

namespace farsight {
namespace {

using namespace test;

constexpr int seeds = 90;

// On wrapping ground the eye is in any of a few periods, and always sees across a seam.
GroundView random_view(const Heightfield& ground, int seed) {
    Random random(seed + 1000);
    const float spread = ground.wrap ? 2 : 0.3f;
    const vec2 share{random.between(-spread, 1 + spread), random.between(-spread, 1 + spread)};
    const vec2 at = ground.origin + share * ground.period();
    return {.eye = {at, ground_height(ground, at) + random.between(0.5f, 40) * ground.spacing},
            .focal = random.between(100, 900),
            .pixel_error = random.between(0.7f, 12),
            .distance = ground.wrap ? 70 * ground.spacing : 0};
}

struct Flaws {
    int upside_down = 0;
    int repeated_edges = 0;
    int torn_vertices = 0; // one place at two heights
    int open_edges = 0;    // cracks and T-junctions: no neighbour has the same two ends
    int morphing_vertices = 0;
    double area = 0; // in cells
};

Flaws flaws_of(const RandomGround& subject, const GroundMesh& mesh, const GroundView& view) {
    Flaws flaws;
    std::unordered_map<u32, float> heights;
    std::unordered_set<u64> edges;
    for (const auto& [a, b, c] : triangles_of(mesh)) {
        const int area = twice_area(a.half_cells(), b.half_cells(), c.half_cells());
        flaws.upside_down += area <= 0 ? 1 : 0;
        flaws.area += area / 8.0;
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
            flaws.torn_vertices += heights.try_emplace(from.xy, from.z).first->second != from.z ? 1 : 0;
            flaws.repeated_edges += edges.insert(u64{from.xy} << 32 | to.xy).second ? 0 : 1;
            const ivec2 at = from.half_cells();
            if (at.x % 2 == 0 && subject.ground.sample(mesh.first_sample + at / 2) != from.z) ++flaws.morphing_vertices;
        }
    }
    for (const u64 edge : edges) {
        if (edges.contains(edge << 32 | edge >> 32)) continue;
        const vec2 from(GroundVertex{static_cast<u32>(edge >> 32), 0}.half_cells());
        const vec2 to(GroundVertex{static_cast<u32>(edge), 0}.half_cells());
        const vec2 middle = (from + to) / 2.0f;
        const vec2 outward = glm::normalize(vec2(to.y - from.y, from.x - to.x));
        const bool at_border = !subject.covers(ivec2(glm::floor((middle + outward * 0.1f) / 2.0f)));
        const bool out_of_range = view.distance > 0 && glm::distance(mesh.origin + middle * mesh.half_cell,
                                                                     vec2(view.eye)) > view.distance * 0.999f;
        flaws.open_edges += at_border || out_of_range ? 0 : 1;
    }
    return flaws;
}

Frustum random_frustum(const GroundView& view, int seed, float spacing) {
    Random random(seed + 2000);
    const float yaw = random.between(0, 2 * pi);
    const vec3 forward(std::cos(yaw), std::sin(yaw), random.between(-3, 0.2f));
    return Frustum::from(glm::perspectiveRH_ZO(random.between(0.4f, 1.5f), 1.6f, 0.1f * spacing, 300 * spacing) *
                         glm::lookAt(view.eye, view.eye + forward * spacing, vec3(0, 0, 1)));
}

} // namespace

TEST_CASE("The ground has no cracks or T-junctions, while morphing and across the wrap seam") {
    int morphing = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        const RandomGround subject(seed);
        const GroundView view = random_view(subject.ground, seed);
        const Flaws flaws = flaws_of(subject, mesh_for(ErrorTree(subject.ground, subject.holes), view), view);
        CHECK(flaws.upside_down == 0);
        CHECK(flaws.repeated_edges == 0);
        CHECK(flaws.torn_vertices == 0);
        CHECK(flaws.open_edges == 0);
        const ivec2 cells = subject.ground.cells();
        if (subject.ground.wrap) CHECK(flaws.area >= pi * 70 * 70);
        if (!subject.ground.wrap) CHECK(flaws.area == cells.x * cells.y - std::ranges::count(subject.holes, 1));
        morphing += flaws.morphing_vertices > 0 ? 1 : 0;
    }
    CHECK(morphing > seeds / 2);
}

TEST_CASE("The crack check notices a T-junction") {
    const RandomGround subject(0);
    const GroundView view = random_view(subject.ground, 0);
    GroundMesh mesh = mesh_for(ErrorTree(subject.ground), view);
    const std::vector<GroundTriangle> triangles = triangles_of(mesh);
    mesh.runs.resize(1);
    mesh.runs[0].clear();
    GroundTriangle* out = mesh.runs[0].room_for(triangles.size() + 1);
    out = std::ranges::copy(triangles, out).out;
    GroundTriangle& halved = *(out - triangles.size() / 2);
    const GroundVertex middle{(halved.left.xy + halved.right.xy) / 2, (halved.left.z + halved.right.z) / 2};
    *out = {middle, halved.apex, halved.left};
    halved = {middle, halved.right, halved.apex};
    mesh.runs[0].finish(out + 1);
    CHECK(flaws_of(subject, mesh, view).open_edges == 3);
}

TEST_CASE("The error bound holds at every height sample") {
    float closest = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        const RandomGround subject(seed);
        const Heightfield& ground = subject.ground;
        const GroundView view = random_view(ground, seed);
        float worst = 0;
        for_each_drawn(ground, mesh_for(ErrorTree(ground, subject.holes), view), 2, [&](vec3 sample, float z) {
            const float off = std::abs(z - sample.z) - 1e-5f * ground.spacing;
            worst = std::max(worst, off * view.focal / glm::distance(sample, view.eye));
        });
        CHECK(worst <= view.pixel_error);
        closest = std::max(closest, worst / view.pixel_error);
    }
    CHECK(closest > 0.75f);
}

TEST_CASE("An error of 0 gives surface_height()") {
    for (int seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        const RandomGround subject(seed);
        GroundView view = random_view(subject.ground, seed);
        view.pixel_error = 0;
        float worst = 0;
        int visited = 0;
        const GroundMesh mesh = mesh_for(ErrorTree(subject.ground, subject.holes), view);
        for_each_drawn(subject.ground, mesh, 1, [&](vec3 exact, float z) {
            worst = std::max(worst, std::abs(z - exact.z));
            ++visited;
        });
        CHECK(visited >= 9);
        CHECK(worst < 3e-3f * subject.ground.spacing);
        CHECK(flaws_of(subject, mesh, view).open_edges == 0);
    }
}

TEST_CASE("A small camera step moves the surface only a little") {
    int steps_that_split = 0;
    for (int seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        const RandomGround subject(seed);
        const ErrorTree tree(subject.ground, subject.holes);
        GroundView view = random_view(subject.ground, seed);
        const float step = 0.04f * subject.ground.spacing;
        // A vertex morphs over a quarter of the distance that its error needs, and at most 13 levels add up. A pop
        // at 20 cells from the eye would be ten times this.
        const float allowed = 4 * 13 * step * view.pixel_error / view.focal;

        GroundMesh before = mesh_for(tree, view);
        Grid<float> old_heights = drawn_heights(before);
        for (int i = 0; i < 6; ++i) {
            view.eye += glm::normalize(vec3(3, -2, i - 2)) * step;
            GroundMesh after = mesh_for(tree, view);
            Grid<float> heights = drawn_heights(after);
            const ivec2 shift = 2 * (after.first_sample - before.first_sample);
            const Rect shared = Rect{{0, 0}, heights.size}.clipped({-shift, old_heights.size - shift});
            float moved = 0;
            for (ivec2 at = shared.min; at.y < shared.max.y; ++at.y) {
                for (at.x = shared.min.x; at.x < shared.max.x; ++at.x)
                    moved = std::fmax(moved, std::abs(heights[at] - old_heights[at + shift]));
            }
            CHECK(moved <= allowed);
            steps_that_split += after.size() != before.size() ? 1 : 0;
            before = std::move(after);
            old_heights = std::move(heights);
        }
    }
    CHECK(steps_that_split > 30);
}

TEST_CASE("Culling drops only triangles that are out of sight, and changes none") {
    std::size_t kept = 0;
    std::size_t all = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        const RandomGround subject(seed);
        const ErrorTree tree(subject.ground, subject.holes);
        GroundView view = random_view(subject.ground, seed);
        const GroundMesh whole = mesh_for(tree, view);
        view.frustum = random_frustum(view, seed, subject.ground.spacing);

        const auto key = [](const GroundTriangle& triangle) { return std::bit_cast<std::array<u32, 6>>(triangle); };
        std::set<std::array<u32, 6>> culled;
        for (const GroundTriangle& triangle : triangles_of(mesh_for(tree, view))) culled.insert(key(triangle));
        kept += culled.size();
        all += whole.size();

        int missing = 0;
        for (const GroundTriangle& triangle : triangles_of(whole)) {
            const auto hides = [&](vec4 plane) {
                const auto outside = [&](GroundVertex vertex) {
                    return glm::dot(plane, vec4(whole.position_of(vertex), 1)) < 1e-3f * subject.ground.spacing;
                };
                return outside(triangle.apex) && outside(triangle.left) && outside(triangle.right);
            };
            if (culled.erase(key(triangle)) == 0 && std::ranges::none_of(view.frustum.planes, hides)) ++missing;
        }
        CHECK(missing == 0);
        CHECK(culled.empty());
    }
    CHECK(kept > all / 20);
    CHECK(kept < all / 2);
}

TEST_CASE("A mesh keeps nothing of the frame before") {
    const RandomGround subject(10);
    const ErrorTree tree(subject.ground);
    GroundMesh reused = mesh_for(tree, random_view(subject.ground, 1));
    tessellate(tree, random_view(subject.ground, 2), reused);
    const std::vector<GroundTriangle> fresh = triangles_of(mesh_for(tree, random_view(subject.ground, 2)));
    const std::vector<GroundTriangle> again = triangles_of(reused);
    CHECK(std::ranges::equal(std::as_bytes(std::span(fresh)), std::as_bytes(std::span(again))));
}

TEST_CASE("Past the triangle limit the error rises, and the surface stays closed") {
    const RandomGround subject(1);
    const ErrorTree tree(subject.ground);
    GroundView view = random_view(subject.ground, 1);
    view.pixel_error = 0;
    const GroundMesh exact = mesh_for(tree, view);
    CHECK(exact.pixel_error == 0);

    view.most_triangles = exact.size();
    CHECK(mesh_for(tree, view).size() == exact.size());
    view.most_triangles = exact.size() / 4;
    const GroundMesh limited = mesh_for(tree, view);
    CHECK(limited.size() <= view.most_triangles);
    CHECK(limited.pixel_error > 0);
    CHECK(flaws_of(subject, limited, view).open_edges == 0);
}

TEST_CASE("Updating the errors equals rebuilding them") {
    for (int seed = 0; seed < seeds; ++seed) {
        RandomGround subject(seed);
        Heightfield& ground = subject.ground;
        ErrorTree tree(ground, subject.holes);
        Random random(seed);
        for (int edit = 0; edit < 5; ++edit) {
            CAPTURE(seed, edit);
            // Some edits hang over the edge, or cross the seam.
            const ivec2 first{random.below(ground.width + 4) - 4, random.below(ground.height + 4) - 4};
            Rect area{first, first + ivec2{1 + random.below(9), 1 + random.below(9)}};
            if (!ground.wrap) area = area.clipped(ground.samples());
            const float size = edit % 2 == 0 ? 20 * ground.spacing : 0;
            for (ivec2 at = area.min; at.y < area.max.y; ++at.y) {
                for (at.x = area.min.x; at.x < area.max.x; ++at.x) {
                    ground.at(ground.stored(at).x, ground.stored(at).y) = random.unit() * size;
                    if (!subject.holes.empty() && Rect{area.min, area.max - 1}.contains(at))
                        subject.holes[at.y * ground.cells().x + at.x] = random.below(2);
                }
            }
            tree.update(ground, subject.holes, area);
            CHECK((tree == ErrorTree(ground, subject.holes)));
        }
    }
}

TEST_CASE("A small edit recomputes few errors") {
    Heightfield ground{.width = 512, .height = 512, .wrap = true, .split = CellSplit::alternating};
    ground.heights.resize(std::size_t{512} * 512);
    ErrorTree tree(ground);
    ground.at(200, 200) = 5;
    CHECK(tree.update(ground, {}, {{200, 200}, {201, 201}}) < 200);
}

} // namespace farsight
