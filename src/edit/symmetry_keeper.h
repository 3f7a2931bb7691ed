#pragma once

#include <map>
#include <optional>

#include "edit/symmetry.h"

namespace farsight {

// What a session has changed since it last repeated its changes under a symmetry.
class SymmetryKeeper {
public:
    Symmetry symmetry = Symmetry::off;
    int pauses = 0;

    // Call the first two before the change, and the third after it.
    void note_corners(const MapTerrain& terrain, Rect area);
    void note_object(PlacementId id, const Placement* before);
    void note_paint(ivec2 cell, u8 before, u8 after);
    bool is_noting() const { return symmetry != Symmetry::off && pauses == 0; }

    void repeat(EditSession& session);
    void forget();

private:
    struct Paint {
        ivec2 cell;
        u8 bits;
        u8 flags;
    };
    using CornerKey = std::pair<int, int>;

    void repeat_corners(EditSession& session, const Mirror& mirror) const;
    void repeat_objects(EditSession& session, const Mirror& mirror) const;
    void repeat_paint(EditSession& session, const Mirror& mirror) const;

    std::map<CornerKey, Corner> corners_;
    std::map<PlacementId, std::optional<Placement>> objects_;
    std::vector<Paint> paint_;
};

// Runs `write`, which copies corners across to `put`, and mends the cliffs and ramps that it breaks.
void mend_mirrored(EditSession& session, const Mirror& mirror, const std::vector<ivec2>& put,
                   const std::function<void()>& write);

} // namespace farsight
