#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "world/changes.h"
#include "world/document.h"

namespace farsight {

// The other version of the parts of a grid that a step touched, in square blocks.
template <class T>
class GridBlocks {
public:
    // Call before changing `area`, which must lie in the grid. A block is kept as it was when first touched.
    void keep(const std::vector<T>& grid, ivec2 size, Rect area) {
        if (area.empty()) return;
        for (int y = area.min.y / side; y <= (area.max.y - 1) / side; ++y) {
            for (int x = area.min.x / side; x <= (area.max.x - 1) / side; ++x) {
                const auto [entry, fresh] = blocks_.try_emplace({y, x});
                if (!fresh) continue;
                Block& block = entry->second;
                block.area = Rect{ivec2(x, y) * side, ivec2(x + 1, y + 1) * side}.clipped({{0, 0}, size});
                for (int row = 0; row < block.area.size().y; ++row) {
                    const auto start = grid.begin() + block.offset(row, size.x);
                    block.values.insert(block.values.end(), start, start + block.area.size().x);
                }
                block.values.shrink_to_fit();
            }
        }
    }

    void drop_unchanged(const std::vector<T>& grid, int width) {
        std::erase_if(blocks_, [&](const auto& entry) {
            const Block& block = entry.second;
            const ivec2 size = block.area.size();
            for (int row = 0; row < size.y; ++row) {
                const auto kept = block.values.begin() + row * size.x;
                if (!std::equal(kept, kept + size.x, grid.begin() + block.offset(row, width))) return false;
            }
            return true;
        });
    }

    // Returns the area that it covers.
    Rect swap_with(std::vector<T>& grid, int width) {
        Rect covered;
        for (auto& [key, block] : blocks_) {
            const ivec2 size = block.area.size();
            for (int row = 0; row < size.y; ++row) {
                const auto kept = block.values.begin() + row * size.x;
                std::swap_ranges(kept, kept + size.x, grid.begin() + block.offset(row, width));
            }
            covered = covered.joined(block.area);
        }
        return covered;
    }

    bool empty() const { return blocks_.empty(); }
    std::size_t bytes() const { return blocks_.size() * (sizeof(Block) + side * side * sizeof(T)); }

private:
    static constexpr int side = 16;

    struct Block {
        Rect area;
        std::vector<T> values;

        std::ptrdiff_t offset(int row, int width) const {
            return std::ptrdiff_t{area.min.y + row} * width + area.min.x;
        }
    };

    std::map<std::pair<int, int>, Block> blocks_;
};

class PathingKeeper;

// A map's terrain with all that is tied to its size.
struct WholeTerrain {
    MapTerrain terrain;
    std::optional<PathingMap> pathing;
    std::shared_ptr<PathingKeeper> keeper;
};

// One entry of the history: whatever differs on its other side. Swapping it with the document undoes it, and
// swapping again redoes it, so both restore exact values.
struct Step {
    std::string name;
    GridBlocks<Corner> corners;
    GridBlocks<u16> painted_pathing;           // of the pathing's keeper
    std::optional<WholeTerrain> whole_terrain; // instead of both, when the step replaced the terrain
    GridBlocks<float> heights;                 // scenes; a map's heights follow its corners
    GridBlocks<Rgba> colour;
    std::optional<Image> whole_colour;                          // instead, when the step gave a scene its colour image
    std::map<PlacementId, std::optional<Placement>> placements; // empty where it does not exist
    std::map<std::string, Part> parts;                          // by folded name

    // What is derived from a map's content, and the pathing's keeper, are left to the caller.
    Changes swap_with(Document& document);
    void drop_unchanged(const Document& document);
    bool empty() const;
    std::size_t bytes() const;
};

} // namespace farsight
