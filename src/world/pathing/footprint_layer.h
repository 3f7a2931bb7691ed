#pragma once

#include <span>
#include <vector>

#include "world/pathing/footprint.h"

namespace farsight {

// The footprints of a map's doodads, or of its destructibles and buildings, in one grid: the second of pathing's
// three layers. Footprints overlap, so it remembers where each lies, and stamps the neighbours of one that goes.
class FootprintLayer {
public:
    struct Update {
        std::vector<Rect> areas;       // cells that may have changed
        std::vector<FourCC> uncertain; // types that came or went, and whose footprint is not known exactly
    };

    FootprintLayer(const Document& map, Stamper stamper);

    // Follows objects that were added, changed or removed.
    Update follow(const Document& map, std::span<const PlacementId> ids);
    const PathingMap& grid() const { return grid_; }
    // Of the objects that are there now; each once.
    std::vector<FourCC> uncertain_types() const;

private:
    struct Stamped {
        FourCC type;
        Stamp stamp;
    };

    Stamp stamp_of(const Document& map, const Placement* placement);
    Rect blocks_under(const Stamp& stamp) const;
    void press(const Stamp& stamp, Rect within);

    Stamper stamper_;
    Footprints footprints_;
    PathingMap grid_;
    int blocks_wide_;
    std::unordered_map<PlacementId, Stamped> stamps_;
    std::vector<std::vector<PlacementId>> blocks_; // the objects on each; ones that left go when it is next stamped
};

} // namespace farsight
