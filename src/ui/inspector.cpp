#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "world/team_colours.h"
#include "core/text.h"
#include "formats/mdx.h"
#include "scene/scene.h"
#include "ui/colour_codes.h"
#include "ui/object_text.h"
#include "ui/panels.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

void identity_rows(const Workspace& workspace, const Placement& placement, const Instance& instance) {
    const Appearance& appearance = workspace.scene->appearance(instance);
    if (placement.kind != PlacementKind::model) {
        std::string type = placement.type.text();
        if (appearance.base_type && appearance.base_type != placement.type)
            type += fmt::format(", based on {}", appearance.base_type.text());
        field("Type id", type);
        field("Kind", name_of(appearance.category));
    }
    field("Number", fmt::format("#{}", placement.id));
    if (placement.kind == PlacementKind::unit) {
        const std::string owner = player_name(workspace.document, placement.owner);
        field_label("Owner");
        swatch(team_colour(instance.team));
        game_text(owner);
        report("Owner", plain_text(owner));
    }
}

void place_rows(const Placement& placement) {
    field("Position",
          fmt::format("{:.1f}, {:.1f}, {:.1f}", placement.position.x, placement.position.y, placement.position.z));
    field("Facing", fmt::format("{:.0f}°", glm::degrees(placement.facing)));
    field("Scale", fmt::format("{:.2f}, {:.2f}, {:.2f}", placement.scale.x, placement.scale.y, placement.scale.z));
}

void model_rows(const Appearance& appearance, const ArtModel& model) {
    if (model.stand_in) {
        field("File", appearance.models.empty() ? "Named only by the game's tables" : appearance.models.front());
        field("From", "A stand-in", Tone::warning);
        return;
    }
    field("File", model.name);
    field("From", model.origin);
    field("Version", std::to_string(model.source->version));
}

std::set<TextureId> textures_of(const ArtModel& model) {
    std::set<TextureId> ids;
    for (const TextureUse& use : model.textures) {
        if (!use.team) ids.insert(use.id);
    }
    return ids;
}

void cost_rows(const Scene& scene, const Instance& instance) {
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

// Alpha is often a team-colour mask, and would hide the picture.
Picture opaque_picture(Image image) {
    for (Rgba& pixel : image.pixels) pixel.a = 255;
    return Picture(image);
}

class Inspector final : public Panel {
public:
    explicit Inspector(Editor* editor) : editor_(editor) {}

    void draw(Workspace& workspace) override {
        const PlacementId id = workspace.selection.empty() ? 0 : workspace.selection.front();
        const Placement* placement = workspace.document.find(id);
        const Instance* instance = workspace.scene->find(id);
        if (!placement || !instance) {
            heading("Nothing is selected");
            return note("Click an object in the view, or in the Objects list, to see its model, textures and cost.");
        }

        const Scene& scene = *workspace.scene;
        const std::string name = object_name(scene, *instance);
        title(name);
        report("Name", plain_text(name));
        if (workspace.selection.size() > 1)
            text(fmt::format("and {} more", count_text(workspace.selection.size() - 1)), Tone::dim);
        identity_rows(workspace, *placement, *instance);
        if (section("Placement")) {
            if (editor_ && !workspace.locked) {
                editor_->inspect(workspace); // may move `placement`
            } else {
                place_rows(*placement);
            }
        }
        if (section("Model")) model_rows(scene.appearance(*instance), scene.model(*instance));
        if (section("Cost")) cost_rows(scene, *instance);
        if (section("Textures")) texture_rows(workspace, scene.model(*instance));
    }

private:
    void texture_rows(const Workspace& workspace, const ArtModel& model) {
        if (scene_.lock() != workspace.scene || model_ != &model) thumbnails_.clear();
        scene_ = workspace.scene;
        model_ = &model;
        const std::set<TextureId> ids = textures_of(model);
        if (ids.empty()) note("Only the team colour.");
        for (const TextureId id : ids) {
            const ArtTexture& texture = workspace.scene->library().textures()[id];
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

    Editor* editor_;
    std::weak_ptr<const Scene> scene_;
    const ArtModel* model_ = nullptr;
    std::map<TextureId, Picture> thumbnails_;
};

} // namespace

std::unique_ptr<Panel> make_inspector(Editor* editor) {
    return std::make_unique<Inspector>(editor);
}

} // namespace farsight::ui
