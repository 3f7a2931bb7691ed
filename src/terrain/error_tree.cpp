#include "terrain/error_tree.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/parallel.h"
#include "world/landscape.h"

namespace farsight {
namespace {

// Splits at any distance, yet stays finite when multiplied by the tessellator's factors.
constexpr float forced_error = 1e18f;
// Keeps a radius enclosing its children's after distances are rounded.
constexpr float radius_margin = 1.004f;
constexpr std::size_t nodes_per_task = 16384;

u16 rounded_up(float value) {
    return static_cast<u16>((std::bit_cast<u32>(value) + 0xFFFF) >> 16);
}

// The first number from `least` on that leaves `rest` when divided by `step`, a power of two.
int first_from(int least, int step, int rest) {
    return least + ((rest - least) & (step - 1));
}

} // namespace

ErrorTree::ErrorTree(const Heightfield& ground, std::span<const u8> holes)
    : grid_{ground.width, ground.height, ground.spacing, ground.origin, ground.wrap, ground.split, {}} {
    if (ground.empty()) return;
    patches_ = (ground.cells() + patch_side - 1) / patch_side;
    stride_ = patches_.x * patch_side + 1;
    nodes_.resize(index(0, patches_.y * patch_side + 1));
    if (!holes.empty()) holes_.resize(nodes_.size());
    update(ground, holes, ground.samples());
}

std::size_t ErrorTree::update(const Heightfield& ground, std::span<const u8> holes, Rect samples) {
    if (empty() || samples.empty()) return 0;
    for (int axis = 0; axis < 2 && !grid_.wrap; ++axis) {
        // The padding repeats the last sample.
        if (samples.max[axis] > grid_.cells()[axis]) samples.max[axis] = patches_[axis] * patch_side + 1;
    }
    copy_heights(ground, holes, samples);

    // A node depends on the ends of its hypotenuse and on its children, so a change spreads by these margins.
    std::size_t count = 0;
    for (int step = 1; step < patch_side; step *= 2) {
        count += update_level(samples.grown(2 * step - 1), step, false);
        count += update_level(samples.grown(3 * step - 1), step, true);
    }
    return count;
}

// A node on the wrap seam is stored at both ends of its row or column.
template <class Change>
void ErrorTree::change_copies(ivec2 at, const Change& change) {
    change(nodes_[index(at.x, at.y)]);
    if (!grid_.wrap) return;
    if (at.x == 0) change(nodes_[index(grid_.width, at.y)]);
    if (at.y == 0) change(nodes_[index(at.x, grid_.height)]);
    if (at.x == 0 && at.y == 0) change(nodes_.back());
}

// Leaves the height alone, because other threads are reading it.
void ErrorTree::store_bounds(ivec2 at, Node bounds) {
    change_copies(at, [&](Node& node) {
        node.error_bits = bounds.error_bits;
        node.radius_bits = bounds.radius_bits;
    });
}

void ErrorTree::copy_heights(const Heightfield& ground, std::span<const u8> holes, Rect samples) {
    const ivec2 cells = grid_.cells();
    for (const Rect& part : stored_parts(samples, patches_ * patch_side + (grid_.wrap ? 0 : 1), grid_.wrap)) {
        for (int y = part.min.y; y < part.max.y; ++y) {
            for (int x = part.min.x; x < part.max.x; ++x) {
                const float z = ground.at(std::min(x, ground.width - 1), std::min(y, ground.height - 1));
                change_copies({x, y}, [z](Node& node) { node = {.z = z}; });
                if (!holes_.empty() && x < cells.x && y < cells.y)
                    holes_[index(x, y)] = holes[static_cast<std::size_t>(y) * cells.x + x];
            }
        }
    }
}

// At one step, the centres of squares have both coordinates at odd multiples of it, and the others have one.
std::size_t ErrorTree::update_level(Rect samples, int step, bool centres) {
    std::size_t count = 0;
    for (const Rect& part : stored_parts(samples, patches_ * patch_side + (grid_.wrap ? 0 : 1), grid_.wrap)) {
        const int row_step = centres ? 2 * step : step;
        const int first_row = first_from(part.min.y, row_step, centres ? step : 0);
        const std::size_t rows = std::max(0, (part.max.y - first_row + row_step - 1) / row_step);
        const std::size_t row_length = part.size().x / (2 * step) + 1;
        parallel_runs(rows, nodes_per_task / row_length + 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row) {
                const int y = first_row + static_cast<int>(row) * row_step;
                const int rest = centres || (y & step) == 0 ? step : 0;
                for (int x = first_from(part.min.x, 2 * step, rest); x < part.max.x; x += 2 * step)
                    store_bounds({x, y}, measured({x, y}, step, centres));
            }
        });
        count += rows * row_length;
    }
    return count;
}

ErrorTree::Node ErrorTree::measured(ivec2 at, int step, bool centre) const {
    const float z = node(at.x, at.y).z;
    const ivec2 last = patches_ * patch_side;
    float error = 0;
    float radius = 0;
    if (centre || step > 1) {
        const int half = step / 2;
        const std::array<ivec2, 4> children =
            centre ? std::array<ivec2, 4>{{{step, 0}, {-step, 0}, {0, step}, {0, -step}}}
                   : std::array<ivec2, 4>{{{half, half}, {-half, half}, {half, -half}, {-half, -half}}};
        const float apart = static_cast<float>(centre ? step * step : 2 * half * half) * grid_.spacing * grid_.spacing;
        for (const ivec2 offset : children) {
            ivec2 place = at + offset;
            if (place.x < 0 || place.y < 0 || place.x > last.x || place.y > last.y) {
                if (!grid_.wrap) continue;
                place = grid_.stored(place);
            }
            const Node& child = node(place.x, place.y);
            error = std::max(error, child.error());
            radius = std::max(radius, std::sqrt(apart + (child.z - z) * (child.z - z)) + child.radius());
        }
    } else if (grid_.split == CellSplit::north_west_to_south_east) {
        add_cell_centres(at, error, radius);
    }

    // A square's diagonal points at its parent's centre. A whole patch's runs south-west to north-east.
    ivec2 end = (at.x & step) != 0 ? ivec2(step, 0) : ivec2(0, step);
    if (centre) end = {step, 2 * step == patch_side || ((at.x ^ at.y) & (2 * step)) == 0 ? step : -step};
    if (at.x <= grid_.cells().x && at.y <= grid_.cells().y)
        error += std::abs(z - (node(at.x - end.x, at.y - end.y).z + node(at.x + end.x, at.y + end.y).z) / 2);
    if (must_split(at, step)) error = std::max(error, forced_error);
    return {z, rounded_up(error), rounded_up(radius * radius_margin)};
}

// Where the bintree's diagonal crosses the map's, the cell gets one more vertex, in the middle of the map's diagonal.
void ErrorTree::add_cell_centres(ivec2 at, float& error, float& radius) const {
    for (ivec2 cell : {at - ivec2(1, 0), at - ivec2(0, 1)}) {
        if (grid_.wrap) cell = grid_.stored(cell);
        if (!Rect{{0, 0}, grid_.cells()}.contains(cell)) continue;
        const float middle = (node(cell.x + 1, cell.y).z + node(cell.x, cell.y + 1).z) / 2;
        const float rise = middle - node(at.x, at.y).z;
        error = std::max(error, std::abs(middle - (node(cell.x, cell.y).z + node(cell.x + 1, cell.y + 1).z) / 2));
        radius = std::max(radius, std::sqrt(grid_.spacing * grid_.spacing / 2 + rise * rise));
    }
}

// No triangle may straddle the edge of the ground or of a hole.
bool ErrorTree::must_split(ivec2 at, int step) const {
    const ivec2 cells = grid_.cells();
    for (int axis = 0; axis < 2 && !grid_.wrap; ++axis) {
        const int beyond = at[axis] - cells[axis];
        const bool along_edge = beyond == 0 && (at[axis] & step) == 0;
        if (std::abs(beyond) < step && !along_edge && at[1 - axis] - step < cells[1 - axis]) return true;
    }
    if (holes_.empty()) return false;
    const ivec2 before = glm::max(at - 1, 0);
    return (holes_[index(at.x, at.y)] | holes_[index(before.x, at.y)] | holes_[index(at.x, before.y)] |
            holes_[index(before.x, before.y)]) != 0;
}

} // namespace farsight
