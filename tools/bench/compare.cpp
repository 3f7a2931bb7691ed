// Times a diff and a merge of a map against opening their inputs, and again at ten times the objects.
// Usage: bench_compare MAP SCRATCH_FOLDER
#include "compare/diff.h"
#include "compare/merge.h"
#include "core/stopwatch.h"
#include "edit/brushes.h"
#include "edit/objects.h"
#include "save/save.h"
#include "world/open.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

Document opened(const fs::path& path) {
    Warnings warnings;
    Progress progress;
    return open_document(path, nullptr, warnings, progress);
}

void save_as(const Document& map, const fs::path& path) {
    Warnings warnings;
    save_copy(map, path, warnings);
}

Document with_more_doodads(Document map, int times) {
    const std::vector<Placement> originals = map.placements;
    EditSession session(map);
    session.run("Copy", [&] {
        for (int copy = 1; copy < times; ++copy) {
            for (Placement object : originals) {
                object.position.x += static_cast<float>(copy) * 7;
                if (object.kind == PlacementKind::doodad) session.add(object);
            }
        }
    });
    return map;
}

// Raises a hill, and moves one doodad in a hundred.
Document reworked(Document map, int side) {
    std::vector<PlacementId> ids;
    for (const Placement& object : map.placements) {
        if (object.kind == PlacementKind::doodad && object.id % 100 == static_cast<u32>(side)) ids.push_back(object.id);
    }
    EditSession session(map);
    session.run("Rework", [&] {
        apply_brush(session, {.kind = BrushKind::raise, .radius = 8},
                    map.ground.origin + map.ground.period() * (side == 0 ? 0.3f : 0.7f));
        for (const PlacementId& id : ids) move_objects(session, {&id, 1}, {40, 0, 0});
    });
    return map;
}

void measure(const fs::path& source, const fs::path& folder, int times) {
    save_as(with_more_doodads(opened(source), times), folder / "base.w3x");
    save_as(reworked(opened(folder / "base.w3x"), 0), folder / "ours.w3x");
    save_as(reworked(opened(folder / "base.w3x"), 1), folder / "theirs.w3x");

    constexpr int turns = 5;
    std::array<std::array<double, turns>, 3> ms{};
    std::size_t objects = 0;
    for (int turn = 0; turn < turns; ++turn) {
        Stopwatch watch;
        const Document base = opened(folder / "base.w3x");
        Document ours = opened(folder / "ours.w3x");
        const Document theirs = opened(folder / "theirs.w3x");
        ms[0][turn] = watch.lap() / 3;
        diff_maps(base, ours);
        ms[1][turn] = watch.lap();
        EditSession session(ours);
        session.run("Merge", [&] { merge_maps(session, base, theirs, {}); });
        ms[2][turn] = watch.lap();
        objects = base.placements.size();
    }
    for (auto& row : ms) std::sort(row.begin(), row.end());
    const auto [open, diff, merge] = std::tuple(ms[0][turns / 2], ms[1][turns / 2], ms[2][turns / 2]);
    fmt::print(
        "{} objects: open {:.0f} ms each; diff {:.0f} ms, {:.2f} times opening two; merge {:.0f} ms, {:.2f} times "
        "opening three\n",
        objects, open, diff, diff / (2 * open), merge, merge / (3 * open));
}

} // namespace
} // namespace farsight

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    std::filesystem::create_directories(argv[2]);
    for (const int times : {1, 10}) farsight::measure(argv[1], argv[2], times);
}
