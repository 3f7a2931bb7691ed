#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "formats/placements.h"

namespace farsight {

struct Document;

// Finds a document's placements by place and by type, without a pass over them all.
class ObjectIndex {
public:
    explicit ObjectIndex(const Document& document);

    // `placement` is null for one that has gone.
    void update(PlacementId id, const Placement* placement);

    // Appends those in the box, edges included, in no order. On wrapping ground, an object counts as lying in the first
    // period.
    void collect(vec2 min, vec2 max, std::vector<PlacementId>& found) const;
    bool contains(PlacementId id) const { return entries_.contains(id); }
    const std::set<PlacementId>& all() const { return all_; }
    const std::set<PlacementId>& of_type(FourCC type) const;

private:
    struct Entry {
        vec2 at;
        FourCC type;
    };

    ivec2 cell_of(vec2 at) const;

    float cell_side_;
    vec2 origin_;
    vec2 period_; // zero unless the ground wraps
    std::unordered_map<PlacementId, Entry> entries_;
    std::unordered_map<u64, std::vector<PlacementId>> cells_;
    std::unordered_map<FourCC, std::set<PlacementId>> types_;
    std::set<PlacementId> all_;
};

} // namespace farsight
