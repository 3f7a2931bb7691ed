#include "compare/painted_cells.h"

#include "compare/frame.h"
#include "core/parallel.h"
#include "world/pathing/pathing.h"

namespace farsight {
namespace {

Rect cells_in_world(const Document& map) {
    const Rect tiles = frame_of(map).tiles;
    return {tiles.min * cells_per_tile, tiles.max * cells_per_tile};
}

struct CellChange {
    ivec2 at; // in the world
    u8 bits;  // those that changed
    u8 now;
};

// Where `before` has no cell, it counts as clear.
std::vector<CellChange> changed_cells(const Bytes& before, Rect before_area, const Bytes& after, Rect area) {
    std::vector<CellChange> changes;
    const int width = area.size().x;
    for (int y = area.min.y; y < area.max.y; ++y) {
        const u8* row = &after[static_cast<std::size_t>(y - area.min.y) * width];
        const std::ptrdiff_t start = std::ptrdiff_t{y - before_area.min.y} * before_area.size().x - before_area.min.x;
        if (before_area == area && std::memcmp(row, &before[start + area.min.x], width) == 0) continue;
        for (int x = area.min.x; x < area.max.x; ++x) {
            const u8 now = row[x - area.min.x];
            const u8 bits = now ^ (before_area.contains({x, y}) ? before[start + x] : 0);
            if (bits != 0) changes.push_back({{x, y}, bits, now});
        }
    }
    return changes;
}

// `now` holds the flags that are painted in `after`.
std::vector<CellChange> changed_paint(const Document& before, const Document& after) {
    if (!before.map()->pathing || !after.map()->pathing || before.map()->pathing == after.map()->pathing) return {};
    PathingMap first;
    PathingMap second;
    alongside([&] { first = unexplained_pathing(before); }, [&] { second = unexplained_pathing(after); });
    std::vector<CellChange> changes =
        changed_cells(first.cells, cells_in_world(before), second.cells, cells_in_world(after));

    // A flag that stays as it was, while its explanation comes or goes, was not painted.
    const Rect old_area = cells_in_world(before);
    const Rect area = cells_in_world(after);
    for (CellChange& change : changes) {
        if (!old_area.contains(change.at)) continue;
        const ivec2 a = change.at - old_area.min;
        const ivec2 b = change.at - area.min;
        change.bits &= before.map()->pathing->at(a.x, a.y) ^ after.map()->pathing->at(b.x, b.y);
    }
    std::erase_if(changes, [](const CellChange& change) { return change.bits == 0; });
    return changes;
}

} // namespace

std::size_t differing_painted_cells(const Document& a, const Document& b) {
    const Rect area = cells_in_world(a);
    return std::ranges::count_if(changed_paint(a, b),
                                 [&](const CellChange& change) { return area.contains(change.at); });
}

void merge_painted_cells(EditSession& session, const Document& base, const Document& theirs) {
    std::vector<CellChange> changes = changed_paint(base, theirs);
    const Rect area = cells_in_world(session.document());
    std::erase_if(changes, [&](const CellChange& change) { return !area.contains(change.at); });
    if (changes.empty()) return;
    Rect touched;
    for (const CellChange& change : changes) touched = touched.joined({change.at - area.min, change.at - area.min + 1});
    const PathingMap derived = rebuilt_pathing(session.document());
    const ivec2 their_start = cells_in_world(theirs).min;
    session.paint_pathing(touched, [&](PathingMap& pathing) {
        for (const auto& [at, bits, painted] : changes) {
            const ivec2 own = at - area.min;
            const u8 wanted = (theirs.map()->pathing->at(at.x - their_start.x, at.y - their_start.y) & painted) |
                              (derived.at(own.x, own.y) & ~painted);
            pathing.at(own.x, own.y) = (pathing.at(own.x, own.y) & ~bits) | (wanted & bits);
        }
    });
}

void merge_baked_shadows(EditSession& session, const Document& base, const Document& theirs) {
    const auto* before = base.part<BakedShadow>();
    const auto* after = theirs.part<BakedShadow>();
    const auto* own = session.document().part<BakedShadow>();
    if (!after || !own) return;
    const std::vector<CellChange> changes = changed_cells(
        before ? before->cells : Bytes(), before ? cells_in_world(base) : Rect(), after->cells, cells_in_world(theirs));
    if (changes.empty()) return;
    const Rect area = cells_in_world(session.document());
    BakedShadow shadow = *own;
    for (const CellChange& change : changes) {
        const ivec2 at = change.at - area.min;
        if (area.contains(change.at)) shadow.cells[static_cast<std::size_t>(at.y) * shadow.width + at.x] = change.now;
    }
    session.set_part(std::move(shadow));
}

} // namespace farsight
