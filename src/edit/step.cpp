#include "edit/step.h"

#include <unordered_set>

namespace farsight {
namespace {

// Removals and insertions each take one pass, however many there are.
void swap_placements(std::map<PlacementId, std::optional<Placement>>& others, Document& document) {
    std::unordered_set<PlacementId> leaving;
    std::vector<Placement> arriving;
    for (auto& [id, other] : others) {
        Placement* current = document.find(id);
        if (current && other) {
            std::swap(*current, *other);
        } else if (current) {
            other = *current;
            leaving.insert(id);
        } else if (other) {
            arriving.push_back(std::move(*other));
            other.reset();
        }
    }
    std::vector<Placement>& all = document.placements;
    if (!leaving.empty())
        std::erase_if(all, [&](const Placement& placement) { return leaving.contains(placement.id); });
    const auto first_new =
        all.insert(all.end(), std::make_move_iterator(arriving.begin()), std::make_move_iterator(arriving.end()));
    std::inplace_merge(all.begin(), first_new, all.end(),
                       [](const Placement& a, const Placement& b) { return a.id < b.id; });
}

} // namespace

Changes Step::swap_with(Document& document) {
    Changes changes;
    if (Map* map = document.map()) {
        changes.ground = corners.swap_with(map->terrain.corners, map->terrain.width);
        if (whole_terrain) {
            std::swap(map->terrain, whole_terrain->terrain);
            std::swap(map->pathing, whole_terrain->pathing);
            changes.whole = true;
        }
        for (auto& [key, part] : parts) {
            map->content.swap(part);
            changes.files.push_back(key);
        }
    } else {
        changes.ground = heights.swap_with(document.ground.heights, document.ground.width);
    }
    if (document.landscape()) {
        Image& image = document.landscape()->colour;
        changes.colour = colour.swap_with(image.pixels, image.width);
        if (whole_colour) {
            std::swap(image, *whole_colour);
            changes.colour = {{0, 0}, {image.width + whole_colour->width, image.height + whole_colour->height}};
        }
    }
    swap_placements(placements, document);
    for (const auto& entry : placements) changes.placements.push_back(entry.first);
    return changes;
}

void Step::drop_unchanged(const Document& document) {
    if (document.map()) corners.drop_unchanged(document.map()->terrain.corners, document.map()->terrain.width);
    heights.drop_unchanged(document.ground.heights, document.ground.width);
    if (document.landscape())
        colour.drop_unchanged(document.landscape()->colour.pixels, document.landscape()->colour.width);
    std::erase_if(placements, [&](const auto& entry) {
        const Placement* current = document.find(entry.first);
        return current ? entry.second == *current : !entry.second;
    });
    std::erase_if(parts, [&](const auto& entry) {
        const Part& before = entry.second;
        const Part& now = *document.map()->content.part(entry.first);
        return before.bytes && now.bytes ? *before.bytes == *now.bytes : before.bytes == now.bytes && before.whole;
    });
}

bool Step::empty() const {
    return corners.empty() && painted_pathing.empty() && heights.empty() && colour.empty() && !whole_colour &&
           placements.empty() && !whole_terrain && parts.empty();
}

std::size_t Step::bytes() const {
    constexpr std::size_t per_placement = sizeof(Placement) + 64; // with its node in the map
    std::size_t total = sizeof(Step) + corners.bytes() + painted_pathing.bytes() + heights.bytes() + colour.bytes() +
                        placements.size() * per_placement;
    // A parsed value takes about as much again as its bytes, and the keeper as much again as the terrain.
    for (const auto& [key, part] : parts) total += part.bytes ? part.bytes->size() * (part.value ? 2 : 1) : 0;
    constexpr std::size_t per_corner = 2 * (sizeof(Corner) + std::size_t{2} * cells_per_tile * cells_per_tile);
    return total + (whole_terrain ? whole_terrain->terrain.corners.size() * per_corner : 0);
}

} // namespace farsight
