#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "formats/placements.h"

namespace farsight {

// Which placement of one version is which of another. File order is no identity and creation numbers mostly are, so
// place and type decide first, and the number only among the rest.
class ObjectMatch {
public:
    using Objects = std::vector<const Placement*>;

    enum class By { place, place_or_number };
    ObjectMatch(const Objects& first, const Objects& second, By by);
    ObjectMatch(std::span<const Placement> first, std::span<const Placement> second);

    // The counterpart of a placement of either side, or null.
    const Placement* of(const Placement& placement) const;

private:
    std::unordered_map<const Placement*, const Placement*> partners_;
};

// The same among a common ancestor and two versions of it. An object that both added in one place is one object.
class ThreeWayMatch {
public:
    ThreeWayMatch(std::span<const Placement> base, std::span<const Placement> ours, std::span<const Placement> theirs);

    const ObjectMatch with_ours; // of the base
    const ObjectMatch with_theirs;

    const Placement* ours_of_theirs(const Placement& theirs) const;

private:
    ObjectMatch added_;
};

} // namespace farsight
