#pragma once

#include <span>
#include <vector>

#include "art/art_model.h"
#include "core/geometry.h"

namespace farsight {

class Scene;

// A scene's instances, bucketed by position, so that culling costs what is in view rather than what is on the map.
class InstanceGrid {
public:
    struct Entry {
        vec3 centre;
        float radius;
        float scale;
        u32 instance;
        ModelId model;
        u16 salt;     // the low bits of Scene::salt
        bool upright; // and no more stretched upwards than sideways, so the model sees the eye as high as it is
    };

    explicit InstanceGrid(const Scene& scene);
    // With the result of Scene::apply.
    void update(const Scene& scene, std::span<const u32> changed);

    // The grid is cut into bands, which threads can walk side by side.
    static constexpr std::size_t band_count = 16;

    // Calls visit(entry) for each instance of a band that touches the frustum once moved by `shift`.
    template <class Visit>
    void for_each_in(std::size_t band, Frustum frustum, vec2 shift, Visit&& visit) const {
        for (vec4& plane : frustum.planes) plane.w += glm::dot(vec2(plane), shift);
        const std::size_t length = cells_.size() / band_count;
        for (const Cell& cell : std::span(cells_).subspan(band * length, length)) {
            if (cell.entries.empty() || !frustum.touches(cell.box)) continue;
            const bool all_inside = frustum.contains(cell.box);
            for (const Entry& entry : cell.entries) {
                if (all_inside || frustum.touches(entry.centre, entry.radius)) visit(entry);
            }
        }
    }

private:
    struct Cell {
        Box box; // only grows
        std::vector<Entry> entries;
    };
    void insert(const Scene& scene, u32 index);
    void remove(u32 index);

    static constexpr int side = 32;
    vec2 origin_;
    vec2 cell_size_;
    std::vector<Cell> cells_ = std::vector<Cell>(side * side);
    std::vector<u32> cell_of_; // by instance
};

} // namespace farsight
