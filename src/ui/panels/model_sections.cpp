#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/text.h"
#include "formats/mdx.h"
#include "scene/scene.h"
#include "ui/kit/widgets.h"
#include "ui/panels/inspector.h"
#include "ui/shell/workspace.h"

namespace farsight::ui {
namespace {

std::set<TextureId> textures_of(const ArtModel& model) {
    std::set<TextureId> ids;
    for (const TextureUse& use : model.textures) {
        if (!use.team) ids.insert(use.id);
    }
    return ids;
}

// Alpha is often a team-colour mask, and would hide the picture.
Picture opaque_picture(Image image) {
    for (Rgba& pixel : image.pixels) pixel.a = 255;
    return Picture(image);
}

class TextureRows {
public:
    void operator()(Workspace& workspace, const Placement& placement) {
        const ArtModel& model = workspace.scene().model(*workspace.scene().find(placement.id));
        const std::pair now(placement.id, workspace.open.revision());
        if (std::exchange(shown_, now) != now) thumbnails_.clear();
        const std::set<TextureId> ids = textures_of(model);
        if (ids.empty()) note("Only the team colour.");
        for (const TextureId id : ids) {
            const ArtTexture& texture = workspace.scene().library().textures()[id];
            if (!thumbnails_.contains(id)) thumbnails_[id] = opaque_picture(texture.thumbnail);
            thumbnails_[id].draw(vec(px(48, 48)));
            ImGui::SameLine(ImGui::GetCursorStartPos().x + px(58));
            ImGui::BeginGroup();
            ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
            note(texture.name.empty() ? "Untextured" : file_name_of(texture.name), Tone::normal);
            note(fmt::format("{} × {} {}, {}", texture.data.width, texture.data.height, name_of(texture.data.format),
                             bytes_text(texture.bytes())));
            if (texture.stand_in && !model.stand_in) {
                note(texture.fault.empty() ? "Missing" : texture.fault, Tone::warning);
            } else {
                note(texture.stand_in ? "Stand-in" : texture.origin);
            }
            ImGui::PopStyleVar();
            ImGui::EndGroup();
            if (!texture.name.empty()) tooltip(texture.name);
            ImGui::Spacing();
        }
    }

private:
    std::pair<PlacementId, u64> shown_;
    std::map<TextureId, Picture> thumbnails_;
};

} // namespace

void model_section(Workspace& workspace, const Placement& placement) {
    const Instance& instance = *workspace.scene().find(placement.id);
    const Appearance& appearance = workspace.scene().appearance(instance);
    const ArtModel& model = workspace.scene().model(instance);
    if (model.stand_in) {
        field("File", appearance.models.empty() ? "Named only by the game's tables" : appearance.models.front());
        field("From", "A stand-in", Tone::warning);
        return;
    }
    field("File", model.name);
    field("From", model.origin);
    field("Version", std::to_string(model.source->version));
}

void cost_section(Workspace& workspace, const Placement& placement) {
    const Scene& scene = workspace.scene();
    const Instance& instance = *scene.find(placement.id);
    const ArtModel& model = scene.model(instance);
    if (model.stand_in) note("These figures are the stand-in's, not those of the game's model.", Tone::warning);
    u64 triangles = 0;
    for (const MeshLayer& layer : model.mesh.layers) triangles += model.mesh.parts[layer.part].lods[0].count / 3;
    const auto transparent = std::ranges::count(model.mesh.layers, true, &MeshLayer::transparent);
    u64 bytes = 0;
    for (const TextureId id : textures_of(model)) bytes += scene.library().textures()[id].bytes();

    field("Triangles", count_text(triangles));
    field("Layers", transparent > 0 ? fmt::format("{}, {} transparent", model.mesh.layers.size(), transparent)
                                    : std::to_string(model.mesh.layers.size()));
    field("Nodes", count_text(model.source->nodes.size()));
    field("Emitters", count_text(model.source->particle_emitters.size() + model.source->ribbons.size()));
    field("Texture memory", bytes_text(bytes));
    field("Placed",
          fmt::format("{}×", count_text(std::ranges::count(scene.instances(), instance.model, &Instance::model))));
}

SectionRows make_texture_section() {
    return TextureRows();
}

} // namespace farsight::ui
