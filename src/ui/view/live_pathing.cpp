#include "ui/view/live_pathing.h"

#include <utility>

#include "ui/shell/open_document.h"
#include "world/document.h"

namespace farsight::ui {

std::vector<Rect> LivePathing::update(OpenDocument& open) {
    const Document& map = open.document();
    if (game_) return game_->follow(map, std::exchange(missed_, {}));
    game_.emplace(map);
    subscription_ = open.subscribe([this](const DocumentChange& change) { missed_.merge(change.changes); });
    return {all_cells(map.map()->terrain)};
}

GroundOverlay over_all_cells(const Document& map, std::shared_ptr<const Image> image) {
    return {std::move(image), map.ground.origin, map.ground.origin + map.ground.period()};
}

} // namespace farsight::ui
