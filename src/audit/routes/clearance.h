#pragma once

#include <optional>
#include <vector>

#include "core/geometry.h"
#include "formats/map_grids.h"

namespace farsight {

// A grid of bits. Everything outside it reads as clear.
class BitGrid {
public:
    explicit BitGrid(ivec2 size);

    ivec2 size() const { return size_; }
    bool at(ivec2 place) const { return Rect{{0, 0}, size_}.contains(place) && bit(place); }
    // The same for a place that lies at most one outside.
    bool bit(ivec2 place) const { return (word(place) >> (place.x & 63) & 1) != 0; }
    // The 64 bits from `place` eastwards, lowest first. It may lie one row, or 64 columns, outside.
    u64 bits_from(ivec2 place) const {
        const int shift = place.x & 63;
        const u64* words = &word(place);
        return words[0] >> shift | words[1] << 1 << (63 - shift);
    }
    // The word that holds a place.
    const u64& word(ivec2 place) const { return words_[index(place)]; }
    u64& word(ivec2 place) { return words_[index(place)]; }
    BitGrid transposed() const;

private:
    std::size_t index(ivec2 place) const {
        return static_cast<std::size_t>(place.y + 1) * stride_ + static_cast<unsigned>(place.x + 64) / 64;
    }

    ivec2 size_;
    std::size_t stride_;
    std::vector<u64> words_; // with a clear margin all round
};

// Where a square unit fits, and which of those places are connected. A place is the square's south-west cell.
class Clearance {
public:
    // `blocking` is a pathing flag, and `side` is in cells.
    Clearance(const PathingMap& pathing, u8 blocking, int side);

    // Places in a row, from `first` up to `end`.
    struct Run {
        int y;
        int first;
        int end;
        int area; // equal for connected places
    };

    int side() const { return side_; }
    const BitGrid& rows() const { return rows_; }
    const BitGrid& columns() const { return columns_; }
    bool fits(ivec2 place) const { return rows_.at(place); }
    // Empty where the unit does not fit.
    std::optional<int> area_at(ivec2 place) const;
    const std::vector<Run>& runs() const { return runs_; }

private:
    void find_areas();

    int side_;
    BitGrid rows_;
    BitGrid columns_;
    std::vector<Run> runs_; // southern row first
};

} // namespace farsight
