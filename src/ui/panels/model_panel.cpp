#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "formats/mdx.h"
#include "scene/scene.h"
#include "scene/viewpoint.h"
#include "ui/kit/widgets.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/view/model_lines.h"
#include "world/document.h"
#include "world/team_colours.h"

namespace farsight::ui {
namespace {

constexpr int player_count = 24;
constexpr int preview_side = 512;
constexpr std::array filter_names{"Opaque", "Alpha test", "Blend", "Additive", "Add alpha", "Modulate", "Modulate 2x"};
constexpr std::array channel_names{"Shaded",    "Diffuse",   "Normal",    "Occlusion",
                                   "Roughness", "Metalness", "Team mask", "Emissive"};

std::string texture_name(const mdx::Model& model, int index) {
    if (index == mdx::none) return "no texture";
    const mdx::Texture& texture = model.textures[index];
    switch (texture.replaceable_id) {
        case 0: return texture.path.empty() ? "no texture" : std::string(file_name_of(texture.path));
        case mdx::team_colour_id: return "Team colour";
        case mdx::team_glow_id: return "Team glow";
        default: return fmt::format("Replaceable {}", texture.replaceable_id);
    }
}

std::string texture_text(const ArtLibrary& library, const ArtModel& model, int index) {
    const TextureUse& use = model.textures[index];
    const ArtTexture& texture = library.textures()[use.id];
    if (use.team) return "Takes the player's colour";
    if (!use.missing) {
        return fmt::format("{} × {}, {}, {}", texture.full_size.x, texture.full_size.y, name_of(texture.data.format),
                           bytes_text(texture.bytes()));
    }
    if (!texture.fault.empty()) return "Cannot be read";
    const mdx::Texture& source = model.source->textures[index];
    const auto names_it = [&](const AssetProblem& problem) {
        return fold_name(problem.name) == fold_name(source.path);
    };
    return source.replaceable_id != 0 || std::ranges::any_of(library.problems(), names_it) ? "Not found" : "Not used";
}

std::string layer_text(const mdx::Model& model, const mdx::Layer& layer) {
    namespace flag = mdx::layer_flag;
    constexpr std::array<std::pair<u32, const char*>, 6> flag_names{{{flag::unshaded | flag::unlit, "unshaded"},
                                                                     {flag::sphere_map, "sphere map"},
                                                                     {flag::two_sided, "two-sided"},
                                                                     {flag::unfogged, "unfogged"},
                                                                     {flag::no_depth_test, "no depth test"},
                                                                     {flag::no_depth_write, "no depth write"}}};
    const mdx::Track<i32>& diffuse = layer.textures[mdx::slot::diffuse];
    std::string words = fmt::format("{}: {}", filter_names[static_cast<int>(layer.filter)],
                                    diffuse.animated() ? "flip-book" : texture_name(model, diffuse.value));
    for (const auto& [bits, name] : flag_names) {
        if (layer.flags & bits) words += fmt::format(", {}", name);
    }
    return words;
}

// Alpha is often a mask rather than coverage, so colour and alpha are shown apart.
Picture picture_of(Image image, bool alpha) {
    for (Rgba& pixel : image.pixels)
        pixel = alpha ? Rgba(pixel.a, pixel.a, pixel.a, 255) : Rgba(pixel.r, pixel.g, pixel.b, 255);
    return Picture(image);
}

class ModelPanel final : public Panel {
public:
    void update(Workspace& workspace, bool /*in_front*/) override {
        for (const Instance& instance : workspace.scene().instances()) {
            if (skeleton_) add_skeleton(workspace, instance);
            if (wireframe_) add_wireframe(workspace, instance);
        }
    }

    void draw(Workspace& workspace) override {
        if (workspace.scene().instances().empty()) return;
        const Instance& instance = workspace.scene().instances().front();
        const ArtModel& model = workspace.scene().model(instance);
        if (std::exchange(revision_, workspace.open.revision()) != workspace.open.revision()) forget_pictures();

        summary(workspace, model);
        if (section("Animation")) animation(workspace, model);
        if (section("Display")) display(workspace, instance);
        if (section("Geosets")) geosets(workspace.view.options, *model.source);
        if (section("Textures")) textures(workspace.scene().library(), model);
        not_drawn(*model.source);
    }

private:
    static void summary(const Workspace& workspace, const ArtModel& model) {
        const mdx::Model& source = *model.source;
        std::size_t triangles = 0;
        for (const mdx::Geoset& geoset : source.geosets) triangles += geoset.drawn() ? geoset.indices.size() / 3 : 0;
        const auto bones = std::ranges::count(source.nodes, mdx::NodeKind::bone, &mdx::Node::kind);
        title(workspace.document.name);
        field("Version", std::to_string(source.version));
        field("Triangles", count_text(triangles));
        field("Bones", count_text(bones));
        if (!source.particle_emitters.empty()) field("Emitters", count_text(source.particle_emitters.size()));
        if (!source.ribbons.empty()) field("Ribbons", count_text(source.ribbons.size()));
        for (const std::string& warning : workspace.scene().library().warnings().messages())
            note(warning, Tone::warning);
    }

    static void animation(Workspace& workspace, const ArtModel& model) {
        const std::vector<mdx::Sequence>& sequences = model.source->sequences;
        if (sequences.empty()) return note("This model has no sequences.");
        ViewOptions& options = workspace.view.options;
        const int count = static_cast<int>(sequences.size());
        const int playing = shown_sequence(model, options);

        const float rows = count > 6 ? 6.5f : static_cast<float>(count); // half a row shows that there are more
        begin_list("sequences",
                   rows * ImGui::GetTextLineHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y + px(13));
        for (int index = 0; index < count; ++index) {
            ImGui::PushID(index);
            const std::string length = fmt::format("{:.2f} s", sequences[index].length() / 1000.0);
            if (list_row(sequences[index].name, length, index == playing)) {
                options.sequence = index;
                options.time_ms = 0;
            }
            ImGui::PopID();
        }
        ImGui::EndChild();
        report("Sequence", sequences[playing].name);

        if (button(workspace.view.animated ? "Pause" : "Animate", px(76)))
            workspace.view.animated = !workspace.view.animated;
        const double length = std::max(sequences[playing].length(), 1);
        auto time = static_cast<float>(options.time_ms > length ? std::fmod(options.time_ms, length) : options.time_ms);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        if (ImGui::SliderFloat("##time", &time, 0, static_cast<float>(length), "%.0f ms",
                               ImGuiSliderFlags_AlwaysClamp)) {
            options.time_ms = time;
            workspace.view.animated = false;
        }
        mark("Scrub");
    }

    static void team_picker(ViewOptions& options, int shown) {
        constexpr int columns = player_count / 2;
        const float gap = px(3);
        const float side = std::floor((ImGui::GetContentRegionAvail().x - gap * (columns - 1)) / columns);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(gap, gap));
        for (int team = 0; team < player_count; ++team) {
            const std::string name = fmt::format("Player {}", team + 1);
            if (team % columns != 0) ImGui::SameLine();
            if (ImGui::InvisibleButton(name.c_str(), {std::max(side, 1.0f), px(18)})) options.team = team;
            mark(name);
            ImDrawList& list = *ImGui::GetWindowDrawList();
            const vec2 min = vec(ImGui::GetItemRectMin());
            const vec2 max = vec(ImGui::GetItemRectMax());
            list.AddRectFilled(im(min), im(max), packed(Rgba(team_colour(team) * 255.0f, 255)), px(3));
            if (team == shown) list.AddRect(im(min - px(1)), im(max + px(1)), colour_of(Tone::normal), px(4), 0, px(2));
            tooltip(name);
        }
        ImGui::PopStyleVar();
        ImGui::Spacing();
    }

    void display(Workspace& workspace, const Instance& instance) {
        ViewOptions& options = workspace.view.options;
        team_picker(options, options.team >= 0 ? options.team : instance.team);
        int channel = static_cast<int>(options.channel);
        if (combo("Channel", channel, channel_names)) options.channel = static_cast<Channel>(channel);
        Sun sun = atmosphere_of(workspace.scene(), options, workspace.view.camera).sun;
        if (slider("Light", sun.azimuth, 0, 360, "%.0f°")) options.sun = sun;
        checkbox("Skeleton", skeleton_);
        ImGui::SameLine(0, px(18));
        checkbox("Wireframe", wireframe_);
    }

    static void geosets(ViewOptions& options, const mdx::Model& model) {
        if (model.geosets.empty()) note("This model has no meshes.");
        for (int index = 0; index < std::ssize(model.geosets); ++index) {
            const mdx::Geoset& geoset = model.geosets[index];
            bool shown = geoset.drawn() && std::ranges::count(options.hidden_geosets, index) == 0;
            ImGui::BeginDisabled(!geoset.drawn());
            if (checkbox(fmt::format("Geoset {}", index).c_str(), shown)) {
                if (std::erase(options.hidden_geosets, index) == 0) options.hidden_geosets.push_back(index);
            }
            ImGui::EndDisabled();
            if (!geoset.name.empty()) tooltip(geoset.name);
            ImGui::SameLine();
            text(fmt::format("{} triangles", count_text(geoset.indices.size() / 3)), Tone::dim);
            if (geoset.lod > 0) badge(fmt::format("LOD {}", geoset.lod), Tone::dim);
            if (geoset.drawn()) layers(model, model.materials[geoset.material]);
        }
    }

    static void layers(const mdx::Model& model, const mdx::Material& material) {
        for (const mdx::Layer& layer : material.layers) {
            const bool hd = layer.shader == mdx::Shader::hd;
            const float left = ImGui::GetCursorPosX();
            text(hd ? "HD" : "SD", hd ? Tone::accent : Tone::good);
            ImGui::SameLine();
            ImGui::SetCursorPosX(left + px(26));
            note(layer_text(model, layer));
        }
    }

    void textures(const ArtLibrary& library, const ArtModel& model) {
        if (model.textures.empty()) note("This model has no textures.");
        thumbnails_.resize(model.textures.size());
        for (int index = 0; index < std::ssize(model.textures); ++index) {
            const TextureUse& use = model.textures[index];
            const ArtTexture& texture = library.textures()[use.id];
            const std::string name = texture_name(*model.source, index);
            ImGui::PushID(index);
            if (texture_row(name, texture_text(library, model, index), use, texture, thumbnails_[index])) {
                opened_ = opened_ == index ? mdx::none : index;
                preview_ = {};
            }
            if (opened_ == index) preview(model.source->textures[index], use, texture);
            ImGui::PopID();
        }
    }

    static bool texture_row(const std::string& name, const std::string& detail, const TextureUse& use,
                            const ArtTexture& texture, Picture& icon) {
        const vec2 corner = vec(ImGui::GetCursorScreenPos());
        const float right = corner.x + ImGui::GetContentRegionAvail().x;
        const float side = 2 * ImGui::GetTextLineHeight() + px(4);
        const bool clicked = ImGui::Selectable("##texture", false, 0, {0, side});
        mark(name);
        if (!ImGui::IsItemVisible()) return clicked;

        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (use.missing) {
            list.AddRect(im(corner), im(corner + side), colour_of(Tone::dim), px(3));
        } else {
            if (icon.empty()) icon = picture_of(texture.thumbnail, false);
            list.AddImage(icon.id(), im(corner), im(corner + side));
        }
        const vec2 pen = corner + vec2(side + px(8), px(1));
        draw_game_text(pen, right, name);
        draw_game_text(pen + vec2(0, side / 2), right, detail, use.missing ? Tone::warning : Tone::dim);
        return clicked;
    }

    void preview(const mdx::Texture& source, const TextureUse& use, const ArtTexture& texture) {
        if (!source.path.empty()) field("Named as", source.path);
        if (!texture.fault.empty()) note(texture.fault, Tone::warning);
        if (use.missing) return;
        if (!texture.origin.empty()) field("Found as", texture.origin);
        constexpr std::array planes{"Colour", "Alpha"};
        const bool just_opened = preview_.empty();
        if (segments(plane_, planes) || just_opened)
            preview_ = picture_of(thumbnail(texture.data, preview_side), plane_ == 1);
        preview_.draw(vec2(ImGui::GetContentRegionAvail().x));
        mark("Texture preview");
        if (just_opened) ImGui::SetScrollHereY(1);
    }

    static void not_drawn(const mdx::Model& model) {
        if ((model.popcorn_emitters.empty() && model.model_emitters.empty()) || !section("Not drawn")) return;
        for (const mdx::PopcornEmitter& emitter : model.popcorn_emitters) field("PopcornFX", emitter.path);
        for (const mdx::ModelEmitter& emitter : model.model_emitters) field("Model emitter", emitter.path);
    }

    void forget_pictures() {
        thumbnails_.clear();
        preview_ = {};
    }

    bool skeleton_ = false;
    bool wireframe_ = false;
    u64 revision_ = 0;
    std::vector<Picture> thumbnails_;
    int opened_ = mdx::none;
    int plane_ = 0;
    Picture preview_;
};

} // namespace

std::unique_ptr<Panel> make_model_panel(Workspace&) {
    return std::make_unique<ModelPanel>();
}

} // namespace farsight::ui
