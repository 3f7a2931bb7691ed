// Times the tessellator on one core, over all of demo:wrap's heightmap, for tools/bench/martini.
// Usage: bench_terrain HEIGHTS.f32 PIXEL_ERROR ROUNDS. Writes the heights; prints the triangles and median CPU ms.

#include <fmt/core.h>
#include <tbb/global_control.h>

#include <ctime>
#include <filesystem>
#include <fstream>

#include "demos/wrap.h"
#include "render/benchmark.h"
#include "terrain/tessellator.h"

namespace farsight {
namespace {

// Martini wants both edges: 1025 by 1025.
Heightfield unwrapped(const Heightfield& period) {
    Heightfield ground{period.width + 1, period.height + 1, period.spacing, period.origin, false, period.split, {}};
    for (int y = 0; y < ground.height; ++y) {
        for (int x = 0; x < ground.width; ++x) ground.heights.push_back(period.sample({x, y}));
    }
    return ground;
}

void measure(const std::filesystem::path& heights_file, float pixel_error, int rounds) {
    const tbb::global_control one_core(tbb::global_control::max_allowed_parallelism, 1);
    const Heightfield ground = unwrapped(wrap_demo_ground());
    std::ofstream(heights_file, std::ios::binary)
        .write(reinterpret_cast<const char*>(ground.heights.data()), std::ssize(ground.heights) * sizeof(float));
    const ErrorTree tree(ground);

    // Nothing is culled, since martini culls nothing.
    const GroundView view{.eye = {0, 0, 150}, .focal = 1300, .pixel_error = pixel_error};
    GroundMesh mesh;
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
        const std::clock_t start = std::clock();
        tessellate(tree, view, mesh);
        times.push_back(static_cast<double>(std::clock() - start) * 1000 / CLOCKS_PER_SEC);
    }
    fmt::print("{} {}\n", mesh.size(), spread_of(times).median);
}

} // namespace
} // namespace farsight

int main(int argc, char** argv) {
    if (argc != 4) {
        fmt::print(stderr, "usage: bench_terrain HEIGHTS.f32 PIXEL_ERROR ROUNDS\n");
        return 2;
    }
    farsight::measure(argv[1], std::stof(argv[2]), std::stoi(argv[3]));
}
