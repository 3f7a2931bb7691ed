#include "world/pathing/footprint_layer.h"

#include <algorithm>

#include "world/document.h"

namespace farsight {
namespace {

constexpr int stamp_block_side = 16;

template <class T>
void keep_each_once(std::vector<T>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

} // namespace

FootprintLayer::FootprintLayer(const Document& map, Stamper stamper)
    : stamper_(stamper),
      grid_(blank_pathing(all_cells(map.map()->terrain).size())),
      blocks_wide_(grid_.width / stamp_block_side + 1),
      blocks_(static_cast<std::size_t>(blocks_wide_) * (grid_.height / stamp_block_side + 1)) {
    for (const Placement& placement : map.placements) {
        const Stamp stamp = stamp_of(map, &placement);
        if (!stamp.footprint) continue;
        press(stamp, stamp.cells);
        for_each_in(blocks_under(stamp),
                    [&](ivec2 at) { blocks_[at.y * blocks_wide_ + at.x].push_back(placement.id); });
        stamps_[placement.id] = {placement.type, stamp};
    }
}

Stamp FootprintLayer::stamp_of(const Document& map, const Placement* placement) {
    if (!placement || footprints_.stamper_of(map, *placement) != stamper_) return {};
    return footprints_.stamp_of(map, *placement);
}

Rect FootprintLayer::blocks_under(const Stamp& stamp) const {
    const Rect cells = stamp.cells.clipped({{0, 0}, {grid_.width, grid_.height}});
    return cells.empty() ? Rect{} : Rect{cells.min / stamp_block_side, (cells.max - 1) / stamp_block_side + 1};
}

void FootprintLayer::press(const Stamp& stamp, Rect within) {
    for_each_in(stamp.cells.clipped(within).clipped({{0, 0}, {grid_.width, grid_.height}}),
                [&](ivec2 cell) { grid_.at(cell.x, cell.y) |= stamp.at(cell); });
}

FootprintLayer::Update FootprintLayer::follow(const Document& map, std::span<const PlacementId> ids) {
    Update update;
    std::vector<int> touched;
    const auto note = [&](const Stamped& stamped) {
        if (!stamped.stamp.footprint->exact) update.uncertain.push_back(stamped.type);
        for_each_in(blocks_under(stamped.stamp), [&](ivec2 at) { touched.push_back(at.y * blocks_wide_ + at.x); });
    };
    for (const PlacementId id : ids) {
        const Placement* placement = map.find(id);
        const Stamp stamp = stamp_of(map, placement);
        if (const auto before = stamps_.find(id); before != stamps_.end()) {
            if (before->second.stamp == stamp) continue;
            note(before->second);
            stamps_.erase(before);
        }
        if (!stamp.footprint) continue;
        note(stamps_[id] = {placement->type, stamp});
        for_each_in(blocks_under(stamp), [&](ivec2 at) { blocks_[at.y * blocks_wide_ + at.x].push_back(id); });
    }

    keep_each_once(touched);
    for (const int index : touched) {
        const ivec2 block(index % blocks_wide_, index / blocks_wide_);
        const Rect area = Rect{block * stamp_block_side, (block + 1) * stamp_block_side}.clipped(
            {{0, 0}, {grid_.width, grid_.height}});
        std::vector<PlacementId>& objects = blocks_[index];
        keep_each_once(objects);
        std::erase_if(objects, [&](PlacementId id) {
            const auto found = stamps_.find(id);
            return found == stamps_.end() || !blocks_under(found->second.stamp).contains(block);
        });
        for_each_in(area, [&](ivec2 cell) { grid_.at(cell.x, cell.y) = 0; });
        for (const PlacementId id : objects) press(stamps_.at(id).stamp, area);
        update.areas.push_back(area);
    }
    keep_each_once(update.uncertain);
    return update;
}

std::vector<FourCC> FootprintLayer::uncertain_types() const {
    std::vector<FourCC> types;
    for (const auto& [id, stamped] : stamps_) {
        if (!stamped.stamp.footprint->exact) types.push_back(stamped.type);
    }
    keep_each_once(types);
    return types;
}

} // namespace farsight
