#include "audit/routes/clearance.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace farsight {
namespace {

// Swaps ever smaller blocks across the diagonal.
void transpose_block(std::array<u64, 64>& rows) {
    u64 mask = 0xFFFFFFFF;
    for (int half = 32; half > 0; half /= 2, mask ^= mask << half) {
        for (int row = 0; row < 64; ++row) {
            if ((row & half) != 0) continue;
            const u64 differing = (rows[row] >> half ^ rows[row + half]) & mask;
            rows[row] ^= differing << half;
            rows[row + half] ^= differing;
        }
    }
}

// One bit for each of up to eight cells that lack the flag.
u64 free_of(const u8* cells, int count, u8 flag) {
    u64 bytes = ~u64{0};
    std::memcpy(&bytes, cells, count);
    return (~bytes >> std::countr_zero(flag) & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

BitGrid places_that_fit(const PathingMap& pathing, u8 blocking, int side) {
    BitGrid free_cells({pathing.width, pathing.height});
    for (int y = 0; y < pathing.height; ++y) {
        const u8* row = pathing.cells.data() + static_cast<std::size_t>(y) * pathing.width;
        int x = 0;
        for (; x + 8 <= pathing.width; x += 8) free_cells.word({x, y}) |= free_of(row + x, 8, blocking) << x % 64;
        if (x < pathing.width) free_cells.word({x, y}) |= free_of(row + x, pathing.width - x, blocking) << x % 64;
    }
    BitGrid places(free_cells.size());
    for (int y = 0; y + side <= pathing.height; ++y) {
        for (int x = 0; x < pathing.width; x += 64) {
            u64 fitting = ~u64{0};
            for (int i = 0; i < side * side; ++i) fitting &= free_cells.bits_from({x + i % side, y + i / side});
            places.word({x, y}) = fitting;
        }
    }
    return places;
}

} // namespace

BitGrid::BitGrid(ivec2 size) : size_(size), stride_(size.x / 64 + 4), words_(stride_ * (size.y + 2)) {}

BitGrid BitGrid::transposed() const {
    BitGrid result({size_.y, size_.x});
    for (int y = 0; y < size_.y; y += 64) {
        for (int x = 0; x < size_.x; x += 64) {
            std::array<u64, 64> block{};
            for (int i = 0; i < std::min(64, size_.y - y); ++i) block[i] = word({x, y + i});
            transpose_block(block);
            for (int i = 0; i < std::min(64, size_.x - x); ++i) result.word({y, x + i}) = block[i];
        }
    }
    return result;
}

Clearance::Clearance(const PathingMap& pathing, u8 blocking, int side)
    : side_(side), rows_(places_that_fit(pathing, blocking, side)), columns_(rows_.transposed()) {
    find_areas();
}

// A union-find over runs: until the end, `area` names an earlier run of the same area, or the run itself.
void Clearance::find_areas() {
    const auto root_of = [&](int run) {
        for (; runs_[run].area != run; run = runs_[run].area) runs_[run].area = runs_[runs_[run].area].area;
        return run;
    };
    int below = 0;
    for (int y = 0; y < rows_.size().y; ++y) {
        const int row_start = static_cast<int>(runs_.size());
        for (int x = 0; x < rows_.size().x;) {
            const int gap = std::countr_zero(rows_.bits_from({x, y}));
            x += gap;
            if (gap == 64) continue;
            const int first = x;
            for (int length = 64; length == 64; x += length) length = std::countr_one(rows_.bits_from({x, y}));
            const int run = static_cast<int>(runs_.size());
            runs_.push_back({y, first, x, run});
            while (below < row_start && runs_[below].end <= first) ++below;
            for (int other = below; other < row_start && runs_[other].first < x; ++other) {
                const int ours = root_of(run);
                const int theirs = root_of(other);
                runs_[std::max(ours, theirs)].area = std::min(ours, theirs);
            }
        }
        below = row_start;
    }
    for (Run& run : runs_) run.area = runs_[run.area].area;
}

std::optional<int> Clearance::area_at(ivec2 place) const {
    if (!fits(place)) return std::nullopt;
    return std::ranges::upper_bound(runs_, std::pair(place.y, place.x), {},
                                    [](const Run& run) { return std::pair(run.y, run.end); })
        ->area;
}

} // namespace farsight
