#pragma once

#include <functional>
#include <vector>

#include "edit/cliffs.h"

namespace farsight {

// What the pieces of terrain were like before they met. Real maps have illegal places, which are left as they are.
struct SeamRules {
    std::function<bool(ivec2, ivec2)> was_too_high;
    std::function<RampReason(ivec2)> ramp_reason_before;
    // Those that keep their layer, while the other side of a step gives way. Of two others, the higher sinks.
    Rect fixed;
};

bool is_too_high(const MapTerrain& terrain, ivec2 a, ivec2 b);

// Where corners from elsewhere were put in at `put`, terraces the steps that are too high and clears the ramps that
// broke. Returns the corners that it changed.
std::vector<ivec2> mend_cliffs(EditSession& session, const std::vector<ivec2>& put, const SeamRules& rules);

Rect bounds_of(const std::vector<ivec2>& corners);

} // namespace farsight
