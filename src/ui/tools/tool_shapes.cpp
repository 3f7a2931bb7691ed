#include "ui/tools/tool_shapes.h"

#include "formats/map_terrain.h"
#include "ui/tools/tool.h"

namespace farsight::ui {

float radius_factor(const ToolInput& input) {
    const float steps = input.key == Key::right_bracket ? 1.0f : input.key == Key::left_bracket ? -1.0f : 0.0f;
    return std::pow(1.2f, steps + (input.modifiers == ctrl ? input.wheel : 0));
}

Decal box_decal(vec2 min, vec2 max, Rgba colour, DecalShape shape, float line_pixels) {
    return {.centre = (min + max) / 2.0f,
            .half_size = (max - min) / 2.0f,
            .colour = colour,
            .shape = shape,
            .line_pixels = line_pixels};
}

void add_corner_patches(std::vector<Decal>& decals, vec2 origin, std::span<const ivec2> corners, Rgba colour) {
    for (std::size_t first = 0, last = 0; first < corners.size(); first = ++last) {
        while (last + 1 < corners.size() && corners[last + 1] == corners[last] + ivec2(1, 0)) ++last;
        decals.push_back(box_decal(origin + (vec2(corners[first]) - 0.5f) * tile_size,
                                   origin + (vec2(corners[last]) + 0.5f) * tile_size, colour, DecalShape::square));
    }
}

} // namespace farsight::ui
