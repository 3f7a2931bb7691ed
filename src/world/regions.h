#pragma once

#include <span>

#include "formats/map_lists.h"

namespace farsight {

inline bool region_holds(const Region& region, vec2 point) {
    return point.x >= region.min.x && point.y >= region.min.y && point.x <= region.max.x && point.y <= region.max.y;
}

// Null if the point is in none.
inline const Region* smallest_region_at(std::span<const Region> regions, vec2 point) {
    const auto area = [](const Region& region) {
        return (region.max.x - region.min.x) * (region.max.y - region.min.y);
    };
    const Region* smallest = nullptr;
    for (const Region& region : regions) {
        if (region_holds(region, point) && (!smallest || area(region) < area(*smallest))) smallest = &region;
    }
    return smallest;
}

} // namespace farsight
