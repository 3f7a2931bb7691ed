// Times a map's game view, then again with ten times the objects, the added ones out of sight.
// Usage: bench_instances MAP
#include "core/random.h"
#include "render/benchmark.h"
#include "render/shared_gl.h"
#include "scene/viewpoint.h"
#include "world/open.h"

namespace farsight {
namespace {

constexpr float out_of_sight = 12'000;

// Sets the plan's camera if it has none.
double frame_ms(const Document& document, BenchmarkPlan& plan) {
    const test::Shown shown(document);
    if (!plan.camera) plan.camera = preset_camera(shown.scene, ViewPreset::game, plan.size);
    Benchmark benchmark(shown.scene, plan);
    while (!benchmark.done()) benchmark.step(shown.renderer.gpu_scene(), shown.renderer.view());
    const StrategyResult result = benchmark.results().front();
    fmt::print("{:>7} instances, {} drawn: frame {:.2f} ms, CPU {:.2f} ms\n", shown.scene.instances().size(),
               result.typical.instances_drawn, result.frame_ms.median, result.cpu_ms.median);
    return result.frame_ms.median;
}

void multiply_objects(Document& document, vec2 seen) {
    const vec2 extent = document.ground.period();
    if (std::min(extent.x, extent.y) < 3 * out_of_sight) fail("the map is too small to hide objects on");
    const std::vector<Placement> originals = document.placements;
    Random random(1);
    for (int round = 1; round < 10; ++round) {
        for (Placement copy : originals) {
            vec2 place = seen;
            while (glm::distance(place, seen) < out_of_sight)
                place = document.ground.origin + vec2(random.unit(), random.unit()) * extent;
            copy.id = 0;
            copy.position = vec3(place, ground_height(document.ground, place));
            document.add(std::move(copy));
        }
    }
}

} // namespace
} // namespace farsight

int main(int argc, char** argv) {
    using namespace farsight;
    if (argc != 2) return 2;
    Warnings warnings;
    Progress progress;
    Document document = open_document(argv[1], nullptr, warnings, progress);
    BenchmarkPlan plan{.strategies = {Submit::merged}};
    const double before = frame_ms(document, plan);
    multiply_objects(document, vec2(plan.camera->target));
    fmt::print("{:.2f} times the frame time\n", frame_ms(document, plan) / before);
}
