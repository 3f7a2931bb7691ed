#include <fmt/format.h>

#include "edit/symmetry.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "ui/tools/mirroring.h"
#include "ui/view/map_overlays.h"

namespace farsight::ui {
namespace {

constexpr Rgba unlike_ground_colour{255, 60, 200, 130};
constexpr Rgba lone_object_colour{255, 235, 60, 255};
constexpr std::size_t most_lone_rings = 4000;

class AsymmetryOverlay final : public MapOverlay {
    void add(Workspace& workspace) override {
        const Document& map = workspace.document;
        const Symmetry symmetry = workspace.open.symmetry();
        const std::pair wanted(workspace.open.revision(), symmetry);
        if (!workspace.view.pointer.held && std::exchange(built_for_, wanted) != wanted) {
            symmetry_ = symmetry == Symmetry::off ? closest_symmetry(map) : symmetry;
            build(map);
        }
        if (!image_) return;
        const vec2 origin = map.ground.origin - tile_size / 2;
        workspace.view.overlays.ground.push_back({image_, origin, origin + map.ground.period() + tile_size});
        for (const PlacementId id : std::span(found_.objects).first(std::min(found_.objects.size(), most_lone_rings))) {
            if (const Placement* object = map.find(id))
                workspace.view.overlays.decals.push_back(
                    ring_decal(object->position, 0.7f * tile_size, lone_object_colour, px(2)));
        }
        report("asymmetry", fmt::format("{} {}", found_.corners.size(), found_.objects.size()));
    }

    void build(const Document& map) {
        found_ = asymmetry_of(map, symmetry_);
        Image image = Image::filled(map.ground.width, map.ground.height, Rgba(0));
        for (const ivec2 at : found_.corners) image.at(at.x, image.height - 1 - at.y) = unlike_ground_colour;
        image_ = std::make_shared<Image>(std::move(image));
    }

    void draw_options(Workspace&) override {
        text(symmetry_titles[static_cast<std::size_t>(symmetry_)], Tone::dim);
        key_row(unlike_ground_colour,
                fmt::format("Corners that differ: {}", count_text(found_.corners.size())).c_str());
        key_row(lone_object_colour, fmt::format("Objects with no twin: {}", count_text(found_.objects.size())).c_str());
    }

    std::optional<std::pair<u64, Symmetry>> built_for_; // the document's revision, and the session's symmetry
    Symmetry symmetry_ = Symmetry::off;
    Asymmetry found_;
    std::shared_ptr<const Image> image_;
};

} // namespace

std::unique_ptr<MapOverlay> make_asymmetry_overlay() {
    return std::make_unique<AsymmetryOverlay>();
}

} // namespace farsight::ui
