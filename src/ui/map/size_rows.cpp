#include "ui/map/size_rows.h"

#include <fmt/format.h>

#include "edit/new_map.h"
#include "formats/map_info.h"
#include "ui/kit/widgets.h"
#include "ui/map/search_list.h"
#include "ui/shell/workspace.h"
#include "ui/view/outlines.h"

namespace farsight::ui {
namespace {

constexpr std::array added_labels{"West", "East", "South", "North"};
constexpr std::array border_labels{"West border", "East border", "South border", "North border"};
constexpr std::size_t most_lost_rings = 2000;
constexpr Rgba coming_border_colour{255, 150, 40, 255};

// A list such as "3 objects removed, 1 region trimmed".
void add_count(std::string& list, std::size_t count, const char* noun, const char* fate = "") {
    if (count > 0) list += fmt::format("{}{}{}", list.empty() ? "" : ", ", counted(count, noun), fate);
}

} // namespace

const ResizeEffect& SizeRows::effect() {
    if (std::exchange(revision_, workspace_.open.revision()) != workspace_.open.revision() || !effect_)
        effect_ = effect_of(workspace_.document, resize_);
    return *effect_;
}

void SizeRows::update(bool shown) {
    form_.update();
    overlay_.update(workspace_, shown);
    if (shown && resize_.added != Sides{}) show_on_map();
}

void SizeRows::show_on_map() {
    const Heightfield& ground = workspace_.document.ground;
    Overlays& overlays = workspace_.view.overlays;
    const ResizeEffect& result = effect();
    for (int side = 0; side < 4; ++side) {
        if (resize_.added[side] >= 0) continue;
        vec2 low = ground.origin;
        vec2 high = ground.origin + ground.period();
        (side % 2 == 0 ? high : low)[side / 2] = (side % 2 == 0 ? result.min : result.max)[side / 2];
        // Trees can hide all the shading.
        add_outline(overlays.lines_on_top, ground, corners_of(low, high), {255, 70, 60, 255}, px(3));
        overlays.decals.push_back({.centre = (low + high) / 2.0f,
                                   .half_size = (high - low) / 2.0f,
                                   .colour = {255, 40, 30, 120},
                                   .shape = DecalShape::square});
    }
    add_outline(overlays.lines_on_top, ground, corners_of(result.min, result.max), {126, 230, 146, 255}, px(3));
    if (result.obstacle.empty())
        add_outline(overlays.lines_on_top, ground, corners_of(result.playable_min, result.playable_max),
                    coming_border_colour, px(3));
    const auto ring = [&](std::span<const PlacementId> ids, float radius, Rgba colour) {
        for (const PlacementId id : ids.first(std::min(ids.size(), most_lost_rings)))
            overlays.decals.push_back(ring_decal(workspace_.document.find(id)->position, radius, colour));
    };
    ring(result.lost_objects, 56, {255, 235, 120, 255});
    ring(result.border_objects, 56, coming_border_colour);
    ring(result.border_starts, 320, coming_border_colour);
}

void SizeRows::draw() {
    const Document& map = workspace_.document;
    heading("Tiles to add, or below 0 to cut");
    for (int side = 0; side < 4; ++side) {
        if (number_row(added_labels[side], resize_.added[side], -NewMap::longest_side, NewMap::longest_side, "%+d"))
            effect_.reset();
    }
    if (checkbox("Keep the playable area", resize_.keep_playable)) effect_.reset();
    tooltip("The unplayable border takes up the change, instead of keeping its width");
    effect_rows();
    ImGui::BeginDisabled(resize_.added == Sides{} || !effect().obstacle.empty());
    const bool clicked = primary_button("Resize", -1);
    ImGui::EndDisabled();
    if (clicked && workspace_.open.edit("Resize", [&](EditSession& session) { resize_map(session, resize_); }))
        resize_.added = {};

    if (!map.info()) return;
    heading("Unplayable tiles");
    for (int side = 0; side < 4; ++side) {
        form_.whole(border_labels[side], map.info()->border[side], [side](EditSession& session, int tiles) {
            Sides border = session.document().info()->border;
            border[side] = tiles;
            set_playable_area(session, border);
        });
    }
}

void SizeRows::effect_rows() {
    const ResizeEffect& result = effect();
    const ivec2 playable = playable_tiles_within(glm::max(result.tiles, 0), result.border).size();
    field("Size", fmt::format("{} × {}", result.tiles.x, result.tiles.y));
    field("Playable", fmt::format("{} × {}", playable.x, playable.y));
    if (resize_.added == Sides{}) return;
    if (!result.obstacle.empty()) return field("Not possible", result.obstacle, Tone::error);
    std::string losses;
    add_count(losses, result.lost_objects.size(), "object", " removed");
    add_count(losses, result.trimmed_regions.size(), "region", " trimmed");
    add_count(losses, result.stranded_cameras.size(), "camera", " left outside");
    field("Cut off", losses.empty() ? "No object, region or camera" : losses,
          losses.empty() ? Tone::good : Tone::warning);
    std::string unplayable;
    add_count(unplayable, result.border_starts.size(), "start location");
    add_count(unplayable, result.border_objects.size(), "object");
    if (!unplayable.empty()) field("Into border", unplayable, Tone::warning);
    if (!result.odd_step) return;
    note(odd_step_warning, Tone::warning);
    report("step warning", odd_step_warning);
}

} // namespace farsight::ui
