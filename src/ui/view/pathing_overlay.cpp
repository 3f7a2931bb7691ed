#include "ui/view/map_overlays.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr Rgba no_walk_colour{255, 70, 70, 130};
constexpr Rgba no_walk_or_fly_colour{200, 60, 220, 140};
constexpr Rgba no_fly_colour{70, 230, 120, 120};
constexpr Rgba no_build_colour{70, 120, 255, 110};

GroundOverlay painted_pathing(const Document& document) {
    const PathingMap& pathing = *document.map()->pathing;
    Image image = Image::filled(pathing.width, pathing.height);
    for (int y = 0; y < pathing.height; ++y) {
        for (int x = 0; x < pathing.width; ++x) {
            const u8 cell = pathing.at(x, y);
            Rgba& pixel = image.at(x, pathing.height - 1 - y);
            if (cell & PathingMap::no_build) pixel = no_build_colour;
            if (cell & PathingMap::no_fly) pixel = no_fly_colour;
            if (cell & PathingMap::no_walk) pixel = cell & PathingMap::no_fly ? no_walk_or_fly_colour : no_walk_colour;
        }
    }
    const Heightfield& ground = document.ground;
    return {std::make_shared<Image>(std::move(image)), ground.origin, ground.origin + ground.period()};
}

class PathingOverlay final : public BuiltOverlay {
    Built build(const Document& document) override {
        const std::optional<PathingMap>& pathing = document.map()->pathing;
        if (!pathing || pathing->cells.empty()) return {};
        return {.ground = {painted_pathing(document)}};
    }

    void draw_options(Workspace&) override {
        key_row(no_walk_colour, "No walking");
        key_row(no_fly_colour, "No flying");
        key_row(no_walk_or_fly_colour, "Neither");
        key_row(no_build_colour, "No building");
    }
};

} // namespace

std::unique_ptr<MapOverlay> make_pathing_overlay() {
    return std::make_unique<PathingOverlay>();
}

} // namespace farsight::ui
