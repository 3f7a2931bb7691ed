#include "ui/tools/ground_picker.h"

#include "edit/brushes.h"
#include "stand_ins/ground_art.h"
#include "storage/assets.h"
#include "ui/kit/theme.h"
#include "ui/shell/workspace.h"
#include "world/catalogue.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

GroundArt ground_of(const Document& map, FourCC id) {
    return map.catalogue->ground(id).value_or(GroundArt());
}

std::string name_for(const Document& map, FourCC id, bool is_cliff) {
    const std::string name = is_cliff ? map.catalogue->cliff(id).value_or(CliffArt()).name : ground_of(map, id).name;
    return name.empty() ? id.text() : fmt::format("{} ({})", name, id.text());
}

Image atlas_for(const Document& map, FourCC id, ArtMode art) {
    try {
        if (const auto asset = map.assets->find(ground_of(map, id).texture, AssetKind::texture, art))
            return thumbnail(read_texture(asset->read()), 512);
    } catch (const InputError&) {
        return stand_in_ground(id); // as in the view, which also reports it
    }
    return stand_in_ground(id);
}

// An atlas is four cells high, and its first cell is a whole tile.
Image first_tile(const Image& atlas) {
    const int side = std::min(std::max(atlas.height / 4, 1), atlas.width);
    Image tile = Image::filled(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) tile.at(x, y) = Rgba(glm::u8vec3(atlas.at(x, y)), 255);
    }
    return tile;
}

} // namespace

void GroundPicker::grounds(Workspace& workspace, int& index) {
    const MapTerrain& terrain = workspace.document.map()->terrain;
    swatches(workspace, std::span(terrain.ground_ids).first(usable_grounds(terrain)), false, index);
}

void GroundPicker::cliffs(Workspace& workspace, int& index) {
    const std::vector<FourCC>& ids = workspace.document.map()->terrain.cliff_ids;
    swatches(workspace, std::span(ids).first(std::min<std::size_t>(ids.size(), Corner::no_cliff)), true, index);
}

void GroundPicker::swatches(Workspace& workspace, std::span<const FourCC> ids, bool of_cliffs, int& index) {
    const Document& map = workspace.document;
    const float gap = px(4);
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns = std::max(static_cast<int>(room / px(50)), 1);
    const vec2 size(std::max(std::floor(room / columns) - gap, 1.0f));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    bool painted = false;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(gap, gap));
    for (int i = 0; i < std::ssize(ids); ++i) {
        const FourCC id = ids[i];
        // One a frame, because painting a stand-in takes a while.
        if (!pictures_.contains(id) && !std::exchange(painted, true)) {
            pictures_[id] =
                Picture(of_cliffs ? stand_in_cliff(id) : first_tile(atlas_for(map, id, workspace.view.options.art)));
            workspace.host.stay_awake();
        }
        if (i % columns != 0) ImGui::SameLine();
        const vec2 corner = vec(ImGui::GetCursorScreenPos());
        if (ImGui::InvisibleButton(fmt::format("swatch {}", i).c_str(), im(size))) index = i;
        mark(id.text());
        tooltip(name_for(map, id, of_cliffs));
        if (const auto picture = pictures_.find(id); picture != pictures_.end()) {
            canvas.AddImageRounded(picture->second.id(), im(corner), im(corner + size), {0, 0}, {1, 1}, IM_COL32_WHITE,
                                   px(4));
        }
        if (i == index) canvas.AddRect(im(corner), im(corner + size), theme::accent, px(4), 0, px(2));
    }
    ImGui::PopStyleVar();
    if (index < std::ssize(ids)) text(name_for(map, ids[index], of_cliffs), Tone::dim);
}

} // namespace farsight::ui
