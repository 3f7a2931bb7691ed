#pragma once

#include <bit>
#include <span>
#include <vector>

#include "core/bytes.h"
#include "world/heightfield.h"

namespace farsight {

// What the tessellator knows about the ground: for each sample, as the midpoint of a hypotenuse, an error and a
// radius. Both enclose those of the sample's descendants, across patch borders and the wrap seam, so that a split
// never needs a neighbour's consent (Lindstrom and Pascucci, "Terrain simplification simplified", 2002).
class ErrorTree {
public:
    struct Node {
        float z = 0;
        // The upper halves of floats, rounded up.
        u16 error_bits = 0;
        u16 radius_bits = 0;

        float error() const { return std::bit_cast<float>(u32{error_bits} << 16); }
        float radius() const { return std::bit_cast<float>(u32{radius_bits} << 16); }
        bool operator==(const Node&) const = default;
    };

    ErrorTree() = default;
    // `holes` is empty, or has a byte for each cell: non-zero where no ground is drawn. Holes are for maps, whose
    // cells split north-west to south-east. Ground that wraps must come in whole patches.
    explicit ErrorTree(const Heightfield& ground, std::span<const u8> holes = {});

    // After these samples, or the cells whose corners they are, changed. Returns how many nodes it recomputed.
    std::size_t update(const Heightfield& ground, std::span<const u8> holes, Rect samples);

    bool empty() const { return nodes_.empty(); }
    // The ground's settings, without its heights.
    const Heightfield& grid() const { return grid_; }
    // Ground that does not wrap is padded to whole patches.
    ivec2 patches() const { return patches_; }
    // Rows hold both of their ends, even when those are the same sample.
    int stride() const { return stride_; }
    const Node& node(int x, int y) const { return nodes_[index(x, y)]; }
    // Laid out like the nodes; null if there are none.
    const u8* holes() const { return holes_.empty() ? nullptr : holes_.data(); }

    bool operator==(const ErrorTree& other) const { return nodes_ == other.nodes_ && holes_ == other.holes_; }

private:
    std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * stride_ + x; }
    template <class Change>
    void change_copies(ivec2 at, const Change& change);
    void store_bounds(ivec2 at, Node bounds);
    void copy_heights(const Heightfield& ground, std::span<const u8> holes, Rect samples);
    std::size_t update_level(Rect samples, int step, bool centres);
    Node measured(ivec2 at, int step, bool centre) const;
    void add_cell_centres(ivec2 at, float& error, float& radius) const;
    bool must_split(ivec2 at, int step) const;

    Heightfield grid_;
    ivec2 patches_{0};
    int stride_ = 0;
    std::vector<Node> nodes_;
    std::vector<u8> holes_;
};

} // namespace farsight
