#include "compare/object_match.h"

#include "compare/object_fields.h"
#include "world/script_link.h"

namespace farsight {
namespace {

// Bounds the work on a stack of objects in one place.
constexpr std::size_t most_tried = 64;

ObjectMatch::Objects pointers_to(std::span<const Placement> placements) {
    ObjectMatch::Objects objects;
    objects.reserve(placements.size());
    for (const Placement& placement : placements) objects.push_back(&placement);
    return objects;
}

u64 number_key(const Placement& placement) {
    return u64{static_cast<u32>(placement.creation_number)} << 8 | static_cast<u8>(placement.kind);
}

u64 start_key(const Placement& placement) {
    return is_start_location(placement) ? u64{static_cast<u32>(placement.owner)} + 1 : 0;
}

u64 spot_key(vec2 position) {
    constexpr float side = 16;
    constexpr float outermost = 1e7f;
    // Off the round numbers that objects snap to.
    const vec2 cell = glm::floor(position / side + 0.37f);
    if (!(std::abs(cell.x) < outermost && std::abs(cell.y) < outermost)) return 0;
    return u64{static_cast<u32>(static_cast<i32>(cell.x))} << 32 | static_cast<u32>(static_cast<i32>(cell.y));
}

// Pairs off what it can, a test at a time.
class Pairing {
public:
    using Partners = std::unordered_map<const Placement*, const Placement*>;
    using Test = bool (*)(const Placement&, const Placement&);

    Pairing(ObjectMatch::Objects first, ObjectMatch::Objects second, Partners& partners)
        : first_(std::move(first)), second_(std::move(second)), partners_(partners) {}

    void by_number(Test test) { by_key(number_key, test); }
    void by_key(u64 (*key)(const Placement&), Test test) {
        fill(key);
        for (const Placement* object : first_) take(*object, key(*object), test);
        sweep();
    }
    void by_spot(Test test) {
        fill([](const Placement& object) { return spot_key(object.position); });
        for (const Placement* object : first_) {
            for (int i = 0; i < 4; ++i) {
                const vec2 nudge = vec2(i % 2 * 2 - 1, i / 2 * 2 - 1) * position_tolerance;
                if (take(*object, spot_key(vec2(object->position) + nudge), test)) break;
            }
        }
        sweep();
    }

private:
    // Last first, so that equal objects pair in file order and leave from the end.
    void fill(u64 (*key)(const Placement&)) {
        buckets_.clear();
        for (std::size_t i = second_.size(); i-- > 0;) buckets_[key(*second_[i])].push_back(second_[i]);
    }
    bool take(const Placement& object, u64 key, Test test) {
        const auto found = buckets_.find(key);
        if (found == buckets_.end()) return false;
        ObjectMatch::Objects& bucket = found->second;
        for (std::size_t tried = 0; tried < std::min(bucket.size(), most_tried); ++tried) {
            const auto other = bucket.end() - 1 - tried;
            if (object.kind != (*other)->kind || !test(object, **other)) continue;
            partners_[&object] = *other;
            partners_[*other] = &object;
            bucket.erase(other);
            return true;
        }
        return false;
    }
    void sweep() {
        const auto is_paired = [&](const Placement* object) { return partners_.contains(object); };
        std::erase_if(first_, is_paired);
        std::erase_if(second_, is_paired);
    }

    ObjectMatch::Objects first_;
    ObjectMatch::Objects second_;
    Partners& partners_;
    std::unordered_map<u64, ObjectMatch::Objects> buckets_;
};

bool is_twin(const Placement& a, const Placement& b) {
    return differing_fields(a, b) == 0;
}

bool is_alike_in_place(const Placement& a, const Placement& b) {
    return a.type == b.type && same_spot(a, b);
}

// The editor gives a deleted object's number to the next new one, so it must also look much as it did. Terrain
// doodads have no number.
bool is_moved(const Placement& a, const Placement& b) {
    const int alike = int{a.variation == b.variation} + int{a.scale == b.scale} + int{same_angle(a.facing, b.facing)};
    return a.type == b.type && a.kind != PlacementKind::terrain_doodad && alike >= 2;
}

// Such as a rock that was moved a little, turned and scaled, or a unit that was given another type.
bool is_adjusted(const Placement& a, const Placement& b) {
    constexpr float furthest = 512;
    const bool alike = a.kind == PlacementKind::unit ? a.owner == b.owner && same_angle(a.facing, b.facing)
                                                     : a.type == b.type && a.variation == b.variation;
    return alike && a.kind != PlacementKind::terrain_doodad && is_start_location(a) == is_start_location(b) &&
           glm::distance(vec2(a.position), vec2(b.position)) <= furthest;
}

bool are_starts(const Placement& a, const Placement& b) {
    return is_start_location(a) && is_start_location(b);
}

ObjectMatch::Objects unmatched(std::span<const Placement> placements, const ObjectMatch& match) {
    ObjectMatch::Objects objects = pointers_to(placements);
    std::erase_if(objects, [&](const Placement* object) { return match.of(*object) != nullptr; });
    return objects;
}

} // namespace

ObjectMatch::ObjectMatch(const Objects& first, const Objects& second, By by) {
    partners_.reserve(first.size() + second.size());
    Pairing pairing(first, second, partners_);
    pairing.by_number(is_twin);
    pairing.by_spot(is_twin);
    pairing.by_number(is_alike_in_place);
    pairing.by_spot(is_alike_in_place);
    pairing.by_key(start_key, are_starts); // a player has one, wherever it stands
    if (by == By::place) return;
    pairing.by_number(is_moved);
    pairing.by_number(same_spot);
    pairing.by_number(is_adjusted);
}

ObjectMatch::ObjectMatch(std::span<const Placement> first, std::span<const Placement> second)
    : ObjectMatch(pointers_to(first), pointers_to(second), By::place_or_number) {}

const Placement* ObjectMatch::of(const Placement& placement) const {
    const auto found = partners_.find(&placement);
    return found == partners_.end() ? nullptr : found->second;
}

ThreeWayMatch::ThreeWayMatch(std::span<const Placement> base, std::span<const Placement> ours,
                             std::span<const Placement> theirs)
    : with_ours(base, ours),
      with_theirs(base, theirs),
      added_(unmatched(ours, with_ours), unmatched(theirs, with_theirs), ObjectMatch::By::place) {}

const Placement* ThreeWayMatch::ours_of_theirs(const Placement& theirs) const {
    const Placement* base = with_theirs.of(theirs);
    return base ? with_ours.of(*base) : added_.of(theirs);
}

} // namespace farsight
