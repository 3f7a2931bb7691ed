#include "compare/corners.h"
#include "compare/keep_apart.h"
#include "compare/merge_run.h"
#include "compare/object_match.h"
#include "compare/painted_cells.h"
#include "edit/symmetry.h"
#include "formats/map_info.h"

namespace farsight {
namespace {

// Most maps lie around the origin, so ground in common proves little. Any one sign of kinship is enough.
void require_kinship(const Document& base, const Document& side, const char* which) {
    if (!base.map() || !side.map()) fail("only maps can be merged");
    const WorldCorners first(base.map()->terrain);
    const WorldCorners second(side.map()->terrain);
    const Rect shared = in_file(fmt::format("the base and {}", which), [&] { return common_ground(first, second); });
    if (base.name == side.name) return;
    i64 equal = 0;
    for (int y = shared.min.y; y < shared.max.y; ++y) {
        for (int x = shared.min.x; x < shared.max.x; ++x) equal += first.find({x, y}) == second.find({x, y}) ? 1 : 0;
    }
    constexpr int one_in = 20;
    if (equal * one_in >= i64{shared.size().x} * shared.size().y) return;
    const ObjectMatch match(base.placements, side.placements);
    const auto kept = std::ranges::count_if(base.placements, [&](const Placement& object) {
        return match.of(object) && match.of(object)->position.x == object.position.x;
    });
    if (kept > 0 && kept * one_in >= std::ssize(base.placements)) return;
    fail("the base and {} have no common ground: their names, terrain and objects all differ", which);
}

void note_newer_formats(MergeRun& run) {
    const auto versions = [](const Document& map) {
        return std::array{map.info() ? map.info()->version : 0, map.map()->terrain.version,
                          map.map()->doodad_layout.version, map.map()->unit_layout.version};
    };
    if (std::ranges::equal(versions(run.theirs), versions(run.ours), std::less_equal())) return;
    run.report.notes.emplace_back(
        "theirs was saved by a newer editor, and the merged map has the older formats of ours. "
        "To keep settings that only the newer ones hold, swap the two sides");
}

} // namespace

std::size_t MergeReport::unsettled() const {
    return std::ranges::count_if(conflicts, [](const Conflict& conflict) { return !conflict.settled; });
}

bool MergeRun::prefers_theirs(const std::string& key) const {
    const auto chosen = choices.by_key.find(key);
    return (chosen == choices.by_key.end() ? choices.prefer : chosen->second) == MergeSide::theirs;
}

bool MergeRun::clash(Conflict conflict) {
    const bool for_theirs = prefers_theirs(conflict.key);
    if (choices.prefer || choices.by_key.contains(conflict.key))
        conflict.settled = for_theirs ? MergeSide::theirs : MergeSide::ours;
    report.conflicts.push_back(std::move(conflict));
    return for_theirs;
}

MergeReport merge_maps(EditSession& session, const Document& base, const Document& theirs, const Choices& choices) {
    const SymmetryPause pause(session);
    const Document ours = session.document();
    require_kinship(base, ours, "ours");
    require_kinship(base, theirs, "theirs");
    std::vector<std::string> notes;
    const Document apart = kept_apart(base, ours, theirs, notes);
    MergeRun run{session, base, ours, apart, choices, {.notes = std::move(notes)}};
    note_newer_formats(run);
    // Types and their pathing images come before the objects that use them.
    merge_records(run);
    merge_files(run);
    // It grows first and is cut last, so that objects have somewhere to move to.
    const MapFrame frame = merged_frame(run);
    take_tiles(session, frame.tiles.joined(frame_of(ours).tiles));
    merge_terrain(run, frame);
    merge_objects(run, frame);
    take_frame(session, frame);
    merge_painted_cells(session, base, apart);
    merge_baked_shadows(session, base, apart);
    return std::move(run.report);
}

} // namespace farsight
