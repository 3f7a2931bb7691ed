// The CPU time of one brush step on a map: bench_brush MAP [RADIUS]
// A step is the command with its history, pathing and objects, and then the scene's update of its terrain and
// instances.
#include <algorithm>
#include <ctime>

#include "core/random.h"
#include "edit/brushes.h"
#include "edit/session.h"
#include "scene/scene.h"
#include "world/open.h"

using namespace farsight;

namespace {

constexpr int strokes = 50;
constexpr int dabs_per_stroke = 20;

// Of all threads together. Unlike the wall clock, it stands still while other programs run.
double cpu_ms() {
    return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

void measure(EditSession& session, Scene& scene, Brush brush) {
    const Document& map = session.document();
    Random random(1);
    std::vector<double> times;
    double mirroring = 0;
    for (int stroke = 0; stroke < strokes; ++stroke) {
        // Strokes start on an object, so that they cross the crowded parts of the map.
        const vec2 start = map.placements[random.below(static_cast<int>(map.placements.size()))].position;
        brush.seed = stroke;
        const Brush held = anchored(brush, map, start);
        session.begin("Stroke");
        for (int i = 0; i < dabs_per_stroke; ++i) {
            const double started = cpu_ms();
            apply_brush(session, held, start + vec2(i * 64, i * 32));
            const double editing = cpu_ms() - started;
            scene.apply(session.take_changes());
            times.push_back(cpu_ms() - started);
            mirroring += times.back() - editing;
        }
        session.cancel();
        scene.apply(session.take_changes());
    }
    std::ranges::sort(times);
    fmt::print("{:<8} median {:.3f} ms, 99th percentile {:.3f} ms (scene: mean {:.3f} ms)\n",
               brush_names[static_cast<int>(brush.kind)], times[times.size() / 2], times[times.size() * 99 / 100],
               mirroring / static_cast<double>(times.size()));
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 2) fail("usage: bench_brush MAP [RADIUS]");
    Warnings warnings;
    Progress progress;
    Document map = open_document(argv[1], nullptr, warnings, progress);
    if (!map.map() || map.placements.empty()) fail("{}: the benchmark needs a map with objects", argv[1]);
    Scene scene(map, ArtMode::sd, progress);
    EditSession session(map);
    for (int kind = 0; kind <= static_cast<int>(BrushKind::water); ++kind) {
        measure(session, scene,
                {.kind = static_cast<BrushKind>(kind), .radius = argc > 2 ? std::stof(argv[2]) : 8, .ground = 1});
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
