#pragma once

#include "render/overlays.h"
#include "ui/kit/signal.h"
#include "world/changes.h"
#include "world/pathing/pathing.h"

namespace farsight::ui {

class OpenDocument;

// The game's pathing of an open map. It costs nothing while nobody asks for it.
class LivePathing {
public:
    // Catches up with the edits since the last call, and returns the cells that may have changed.
    std::vector<Rect> update(OpenDocument& open);
    // After update().
    const GamePathing& game() const { return *game_; }

private:
    std::optional<GamePathing> game_;
    Changes missed_;
    Subscription subscription_;
};

// An image with one pixel for each cell, laid over the whole map.
GroundOverlay over_all_cells(const Document& map, std::shared_ptr<const Image> image);

} // namespace farsight::ui
