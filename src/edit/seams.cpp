#include "edit/seams.h"

#include <set>

#include "edit/session.h"
#include "world/pathing/cells.h"

namespace farsight {
namespace {

constexpr int highest_seam = 2;
constexpr int longest_ramp = 3;

} // namespace

bool is_too_high(const MapTerrain& terrain, ivec2 a, ivec2 b) {
    return terrain.all_corners().contains(a) && terrain.all_corners().contains(b) &&
           std::abs(terrain.at(a.x, a.y).layer - terrain.at(b.x, b.y).layer) > highest_seam;
}

Rect bounds_of(const std::vector<ivec2>& corners) {
    Rect area;
    for (const ivec2 at : corners) area = area.joined({at, at + 1});
    return area;
}

std::vector<ivec2> mend_cliffs(EditSession& session, const std::vector<ivec2>& put, const SeamRules& rules) {
    const MapTerrain& terrain = session.document().map()->terrain;
    const auto layer_at = [&](ivec2 at) { return int{terrain.at(at.x, at.y).layer}; };
    std::vector<ivec2> open = put;
    const auto change = [&](ivec2 at, const auto& edit) {
        session.change_corners({at, at + 1}, [&](MapTerrain& whole) { edit(whole.at(at.x, at.y)); });
        open.push_back(at);
    };

    // A corner rises only towards fixed ones, and is then fixed itself; else corners only sink. So it ends.
    std::set<std::pair<int, int>> raised;
    const auto is_fixed = [&](ivec2 at) { return rules.fixed.contains(at) || raised.contains({at.x, at.y}); };
    for (std::size_t i = 0; i < open.size(); ++i) {
        const ivec2 a = open[i];
        for_each_in({a - 1, a + 2}, [&](ivec2 b) {
            if (!is_too_high(terrain, a, b) || rules.was_too_high(a, b)) return;
            const ivec2 high = layer_at(a) > layer_at(b) ? a : b;
            const ivec2 low = a + b - high;
            if (is_fixed(high) && !is_fixed(low)) {
                raised.emplace(low.x, low.y);
                change(low, [&](Corner& corner) {
                    corner.layer = static_cast<u8>(layer_at(high) - highest_seam);
                    corner.cliff = terrain.at(high.x, high.y).cliff;
                });
            } else {
                change(high, [&](Corner& corner) { corner.layer = static_cast<u8>(layer_at(low) + highest_seam); });
            }
        });
    }

    // Clearing one flag can break the ramp beside it.
    for (std::size_t checked = 0; checked < open.size();) {
        const Rect around = bounds_of({open.begin() + checked, open.end()});
        checked = open.size();
        std::vector<ivec2> broken;
        for_each_in(around.grown(longest_ramp).clipped(terrain.all_corners()), [&](ivec2 at) {
            if (terrain.at(at.x, at.y).ramp && ramp_reason(terrain, at) < rules.ramp_reason_before(at))
                broken.push_back(at);
        });
        for (const ivec2 at : broken) change(at, [](Corner& corner) { corner.ramp = false; });
    }
    return {open.begin() + put.size(), open.end()};
}

} // namespace farsight
