#include "ui/tools/mirroring.h"

#include "edit/symmetry.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "ui/tools/tool.h"
#include "world/minimap.h"
#include "world/pathing/cells.h"

namespace farsight::ui {
namespace {

constexpr Rgba axis_colour{255, 225, 130, 190};

// Dashes from the centre to the edge of the playable area.
void add_axis(std::vector<Line>& lines, const Document& map, vec2 centre, vec2 step) {
    const Rect tiles = playable_tiles_of(map);
    const auto on_ground = [&](vec2 at) { return vec3(at, ground_height(map.ground, at)); };
    const auto is_playable = [&](vec2 at) {
        return at == glm::clamp(at, map.ground.position_of(tiles.min), map.ground.position_of(tiles.max));
    };
    for (vec2 at = centre; is_playable(at + step); at += step)
        lines.push_back({on_ground(at), axis_colour, on_ground(at + step / 2.0f), px(1.5f)});
}

void add_axes(const Document& map, const Mirror& mirror, Overlays& overlays) {
    const PlanTurn turn = mirror.turns()[1];
    overlays.decals.push_back(ring_decal(mirror.centre(), tile_size / 2, axis_colour, px(2)));
    for_each_in({{-1, -1}, {2, 2}}, [&](ivec2 way) {
        // A turn has no axis, so a cross points to its centre.
        if (turn.flipped ? way != ivec2(0) && turn(way) == way : std::abs(way.x + way.y) == 1)
            add_axis(overlays.lines_on_top, map, mirror.centre(), vec2(way) * tile_size);
    });
}

void add_images(const Document& map, const Mirror& mirror, ToolOutput& output) {
    const std::vector<Decal> decals = output.overlays.decals;
    const std::vector<Line> lines = output.overlays.lines_on_top;
    const std::vector<Placement> previews = output.previews;
    for (std::size_t i = 1; i < mirror.turns().size(); ++i) {
        const PlanTurn turn = mirror.turns()[i];
        for (Decal decal : decals) {
            decal.centre = mirror.image(decal.centre, turn);
            decal.half_size = glm::abs(turn(decal.half_size));
            output.overlays.decals.push_back(decal);
        }
        for (Line line : lines) {
            for (vec3* end : {&line.from, &line.to}) *end = {mirror.image(*end, turn), end->z};
            output.overlays.lines_on_top.push_back(line);
        }
        for (const Placement& preview : previews) {
            std::optional<Placement> image = mirror.image(map, preview, i);
            if (image && !mirror.repeats_a_place(preview.position, i)) output.previews.push_back(std::move(*image));
        }
    }
}

struct CopyAcrossDialog {
    bool operator()() {
        note("One part of the map replaces the rest: ground, cliffs, water and objects.", Tone::normal);
        if (int index = static_cast<int>(symmetry) - 1; combo("Under", index, std::span(symmetry_titles).subspan(1)))
            symmetry = static_cast<Symmetry>(index + 1);

        constexpr std::array sides{"West",       "North",      "East",       "South",
                                   "North-west", "North-east", "South-east", "South-west"};
        constexpr std::array<vec2, 8> ways{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};
        std::vector<const char*> names;
        std::vector<vec2> directions;
        for (std::size_t i = 0; i < sides.size(); ++i) {
            if (!names_a_part(symmetry, ways[i])) continue;
            names.push_back(sides[i]);
            directions.push_back(ways[i]);
        }
        side = std::min(side, static_cast<int>(names.size()) - 1);
        combo("Keep the", side, names);

        const DialogAnswer answer = dialog_buttons("Copy");
        if (answer != DialogAnswer::accept) return answer == DialogAnswer::cancel;
        if (open->edit("Copy across", [&](EditSession& session) { copy_across(session, symmetry, directions[side]); }))
            open->set_symmetry(symmetry);
        return true;
    }

    OpenDocument* open;
    Symmetry symmetry;
    int side = 0;
};

} // namespace

void symmetry_rows(Workspace& workspace) {
    OpenDocument& open = workspace.open;
    if (int index = static_cast<int>(open.symmetry()); combo("Symmetry", index, symmetry_titles))
        open.set_symmetry(static_cast<Symmetry>(index));
    report("symmetry", symmetry_names[static_cast<std::size_t>(open.symmetry())]);
    if (open.symmetry() == Symmetry::off) return;
    const float gap = px(3);
    if (button("Copy across…", std::floor((ImGui::GetContentRegionAvail().x - gap) / 2))) show_copy_across(workspace);
    tooltip("Makes the whole map symmetric, from one part of it");
    ImGui::SameLine(0, gap);
    if (toggle_button("Differences", workspace.view.shown_overlays.contains("Asymmetry"), -1))
        workspace.view.toggle_overlay("Asymmetry");
    tooltip("Shows where the map is not symmetric");
}

void show_symmetry(const Workspace& workspace, bool with_cursor, ToolOutput& output) {
    if (workspace.open.symmetry() == Symmetry::off) return;
    const Mirror mirror(workspace.document, workspace.open.symmetry());
    if (with_cursor) add_images(workspace.document, mirror, output);
    add_axes(workspace.document, mirror, output.overlays);
}

void show_copy_across(Workspace& workspace) {
    const Symmetry symmetry = workspace.open.symmetry();
    workspace.host.show_dialog(
        {"Copy one half across",
         CopyAcrossDialog{&workspace.open,
                          symmetry == Symmetry::off ? closest_symmetry(workspace.document) : symmetry}});
}

} // namespace farsight::ui
