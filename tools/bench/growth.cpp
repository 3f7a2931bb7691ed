// Times two kinds of edit script at one size and at ten times that size, with objects as dense in both.
// Usage: bench_growth
#include "core/random.h"
#include "core/stopwatch.h"
#include "edit/new_map.h"
#include "edit/objects.h"
#include "edit/script.h"
#include "world/open.h"

namespace farsight {
namespace {

constexpr int objects_per_step = 10;

// Each of `steps` works on a spot of its own.
double script_ms(int steps, bool deletes) {
    Warnings warnings;
    Progress progress;
    const int objects = steps * objects_per_step;
    const int side = steps > 500 ? 320 : 96;
    Document map = open_map(new_map_files({.tiles = ivec2(side)}), "growth", nullptr, warnings, progress);
    Random random(1);
    const float reach = std::sqrt(static_cast<float>(objects)) * tile_size;
    std::string edits;
    for (int i = 0; i < objects; ++i) {
        const float x = std::round(random.between(-reach, reach));
        const float y = std::round(random.between(-reach, reach));
        map.add(new_placement(map, PlacementKind::doodad, "LTlt", {x, y}));
        if (i % objects_per_step != 0) continue;
        edits += edits.empty() ? "" : ",";
        edits += deletes ? R"({"op": "select", "type": "LTlt", "index": 0}, {"op": "delete"})"
                         : fmt::format(R"({{"op": "raise", "at": [{}, {}]}})", x, y);
    }
    const std::string script = fmt::format(R"({{"version": 1, "edits": [{}]}})", edits);

    std::array<double, 7> ms{};
    for (double& time : ms) {
        Document copy = map;
        const Stopwatch watch;
        EditSession session(copy);
        run_script(session, as_bytes(script), ".");
        session.take_changes();
        time = watch.ms();
    }
    return std::ranges::min(ms);
}

} // namespace
} // namespace farsight

int main() {
    using namespace farsight;
    for (const bool deletes : {false, true}) {
        const int steps = deletes ? 1000 : 2000;
        const double tenth = script_ms(steps / 10, deletes);
        const double whole = script_ms(steps, deletes);
        fmt::print("{} {} on {} objects: {:.1f} ms, {:.1f} times the {:.1f} ms of a tenth\n", steps,
                   deletes ? "selects and deletes" : "dabs", steps * objects_per_step, whole, whole / tenth, tenth);
    }
}
