#include "world/object_index.h"

#include "world/document.h"

namespace farsight {
namespace {

constexpr float samples_per_index_cell = 2;

u64 key_of_cell(ivec2 cell) {
    return u64{static_cast<u32>(cell.x)} << 32 | static_cast<u32>(cell.y);
}

} // namespace

ObjectIndex::ObjectIndex(const Document& document)
    : cell_side_(document.ground.spacing * samples_per_index_cell),
      origin_(document.ground.origin),
      period_(document.ground.wrap ? document.ground.period() : vec2(0)) {
    entries_.reserve(document.placements.size());
    for (const Placement& placement : document.placements) update(placement.id, &placement);
}

// A damaged file can hold any float.
ivec2 ObjectIndex::cell_of(vec2 at) const {
    constexpr float outermost = 1e6f;
    const vec2 cell = glm::floor((at - origin_) / cell_side_);
    return glm::any(glm::isnan(cell)) ? ivec2(0) : ivec2(glm::clamp(cell, -outermost, outermost));
}

void ObjectIndex::update(PlacementId id, const Placement* placement) {
    if (const auto old = entries_.find(id); old != entries_.end()) {
        std::erase(cells_[key_of_cell(cell_of(old->second.at))], id);
        types_[old->second.type].erase(id);
        all_.erase(id);
        entries_.erase(old);
    }
    if (!placement) return;
    vec2 at = placement->position;
    if (period_.x > 0) at -= glm::floor((at - origin_) / period_) * period_;
    entries_[id] = {at, placement->type};
    cells_[key_of_cell(cell_of(at))].push_back(id);
    std::set<PlacementId>& alike = types_[placement->type];
    alike.insert(alike.end(), id);
    all_.insert(all_.end(), id);
}

void ObjectIndex::collect(vec2 min, vec2 max, std::vector<PlacementId>& found) const {
    const auto take_from = [&](const std::vector<PlacementId>& ids) {
        for (const PlacementId id : ids) {
            const vec2 at = entries_.at(id).at;
            if (at.x >= min.x && at.y >= min.y && at.x <= max.x && at.y <= max.y) found.push_back(id);
        }
    };
    const ivec2 first = cell_of(min);
    const ivec2 last = cell_of(max);
    if (i64{last.x - first.x + 1} * (last.y - first.y + 1) > static_cast<i64>(cells_.size())) {
        for (const auto& [key, ids] : cells_) take_from(ids);
        return;
    }
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (const auto cell = cells_.find(key_of_cell({x, y})); cell != cells_.end()) take_from(cell->second);
        }
    }
}

const std::set<PlacementId>& ObjectIndex::of_type(FourCC type) const {
    static const std::set<PlacementId> none;
    const auto found = types_.find(type);
    return found == types_.end() ? none : found->second;
}

} // namespace farsight
