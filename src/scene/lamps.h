#pragma once

#include <array>
#include <span>
#include <vector>

#include "art/art_model.h"
#include "formats/placements.h"

namespace farsight {

class Scene;

// How finely their light on the ground is worked out.
inline constexpr int lamp_texels_per_tile = 2;

// The omni lights of a map's models, with a grid that lists the strongest for each place. Mirrored in
// shaders/light.glsl.
class Lamps {
public:
    static constexpr int table_side = 256;
    static constexpr std::size_t most = table_side * table_side / 2; // further ones stay dark
    static constexpr u16 none = 0xFFFF;
    // As many as the game gives one draw, strongest first.
    using Cell = std::array<u16, 8>;

    struct Record {
        vec3 position{0};
        u32 padding = 0;
        glm::uvec4 colours{0}; // for red, green and blue: the direct and the ambient light, as halves
    };

    // Call after the scene's instances changed; `removed_or_changed` is ascending.
    void follow(const Scene& scene, std::span<const PlacementId> removed_or_changed, std::span<const u32> instances);
    void rebuild(const Scene& scene);

    bool empty() const { return lamps_.empty(); }
    std::size_t size() const { return lamps_.size(); }
    // Differs after each rebuild.
    u64 revision() const { return revision_; }
    float cell_size() const { return cell_size_; }
    ivec2 grid_size() const { return grid_size_; }
    // From the ground's south-west corner, southern row first.
    std::span<const Cell> cells() const { return cells_; }

    std::vector<Record> at(const Scene& scene, double time_ms) const;
    // Encloses what those lamps reach that flicker or move, and whose light may be in view.
    Box changing_in(const Frustum& frustum) const;

private:
    // One light of one model.
    struct Bulb {
        int light = 0;
        vec3 position{0}; // at the start of the stand
        float peak = 0;
        bool changes = false;
    };
    struct Lamp {
        mat4 transform{1};
        Bulb bulb;
        ModelId model = 0;
        PlacementId placement = 0;
        u32 phase = 0;

        vec3 position() const { return transform * vec4(bulb.position, 1); }
    };
    const std::vector<Bulb>& bulbs_of(const Scene& scene, ModelId model);
    void fill_grid(vec2 origin, vec2 extent);

    std::vector<std::vector<Bulb>> bulbs_; // by model
    std::vector<Lamp> lamps_;              // those of one bulb and phase are neighbours
    std::vector<Cell> cells_;
    ivec2 grid_size_{0};
    float cell_size_ = 1;
    vec4 grid_area_{0}; // origin and extent
    u64 revision_ = 0;
};

} // namespace farsight
