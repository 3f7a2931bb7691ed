#include <fmt/format.h>

#include <algorithm>

#include "edit/heightmaps.h"
#include "platform/paths.h"
#include "storage/outputs.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "world/heightmap_file.h"

namespace farsight::ui {
namespace {

namespace fs = std::filesystem;

// With its contrast stretched: a map uses little of the full range.
Picture preview_of(const GreyImage& heights) {
    const int step = std::max(std::max(heights.width, heights.height) / 256, 1);
    const auto [darkest, lightest] = std::ranges::minmax(heights.pixels);
    Image image = Image::filled(std::max(heights.width / step, 1), std::max(heights.height / step, 1));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int height = heights.pixels[(static_cast<std::size_t>(y) * heights.width + x) * step];
            image.at(x, y) = Rgba(glm::u8vec3(255 * (height - darkest) / std::max(lightest - darkest, 1)), 255);
        }
    }
    return Picture(image);
}

HeightRange range_in_use(const Document& document) {
    const HeightRange full = full_height_range(document);
    const auto [low, high] = std::ranges::minmax(export_heightmap(document, full).pixels);
    const auto height_of = [&](u16 grey) { return glm::mix(full.low, full.high, grey / 65535.0f); };
    return {std::floor(height_of(low)), std::floor(height_of(high)) + 1};
}

void height_row(const char* label, float& height) {
    row_label(label);
    if (float typed = height; ImGui::InputFloat(fmt::format("##{}", label).c_str(), &typed, 0, 0, "%g"))
        height = std::isfinite(typed) ? std::clamp(typed, -1e7f, 1e7f) : height;
    mark(label);
}

void choose_export_file(Workspace& workspace, HeightRange range) {
    const fs::path& source = workspace.document.path;
    const auto write = [&workspace, range](const fs::path& path) {
        const Bytes png = write_grey_png(export_heightmap(workspace.document, range));
        write_output(path, png);
        workspace.host.notify(
            fmt::format("Saved {}, with black at {:g} and white at {:g}", to_utf8(path), range.low, range.high),
            Tone::good);
    };
    workspace.host.choose_file({.kind = FileRequest::Kind::save,
                                .title = "Save the heightmap",
                                .extensions = {".png"},
                                .start = (source.empty() ? "map" : source.stem()).concat("-heights.png"),
                                .chosen = write});
}

// The picture, and the heights that its black and white stand for. Importing and exporting start from the same range,
// so a picture that went out comes back at the same heights.
class HeightmapDialog {
public:
    HeightmapDialog(Workspace& workspace, GreyImage image, bool importing)
        : workspace_(&workspace),
          image_(std::move(image)),
          preview_(preview_of(image_)),
          range_(full_height_range(workspace.document)),
          importing_(importing) {}

    bool operator()() {
        describe();
        range_rows();
        const DialogAnswer answer = dialog_buttons(importing_ ? "Import" : "Export…");
        if (answer != DialogAnswer::accept || range_.low >= range_.high) return answer == DialogAnswer::cancel;
        if (importing_) {
            workspace_->open.edit("Import heightmap",
                                  [&](EditSession& session) { import_heightmap(session, image_, range_); });
        } else {
            choose_export_file(*workspace_, range_);
        }
        return true;
    }

private:
    void describe() const {
        const Heightfield& ground = workspace_->document.ground;
        preview_.draw(vec(px(120, 120)));
        ImGui::SameLine(0, px(14));
        ImGui::BeginGroup();
        text(fmt::format("{} × {} pixels, north up", image_.width, image_.height));
        if (importing_)
            note(fmt::format("It is stretched over the ground's {} × {} points.", ground.width, ground.height));
        if (workspace_->document.map()) note(importing_ ? "Cliffs stay as they are." : "Cliff levels are left out.");
        ImGui::EndGroup();
    }

    void range_rows() {
        height_row("White is", range_.high);
        height_row("Black is", range_.low);
        row_label("Set to");
        if (int preset = -1; segments(preset, std::array{"The full range", "The heights in use"}))
            range_ = preset == 0 ? full_height_range(workspace_->document) : range_in_use(workspace_->document);
        if (range_.low >= range_.high) note("White must be higher than black.", Tone::warning);
    }

    Workspace* workspace_;
    GreyImage image_;
    Picture preview_;
    HeightRange range_;
    bool importing_;
};

} // namespace

void show_heightmap_import(Workspace& workspace) {
    const auto read = [&workspace](const fs::path& path) {
        GreyImage image = in_file(to_utf8(path), [&] { return read_heightmap(path); });
        if (image.pixels.empty()) fail("{}: the heightmap is empty", to_utf8(path));
        workspace.host.show_dialog({"Import a heightmap", HeightmapDialog(workspace, std::move(image), true)});
    };
    workspace.host.choose_file({.title = "Choose a heightmap", .extensions = {".png", ".r16", ".raw"}, .chosen = read});
}

void show_heightmap_export(Workspace& workspace) {
    GreyImage image = export_heightmap(workspace.document, full_height_range(workspace.document));
    workspace.host.show_dialog({"Export a heightmap", HeightmapDialog(workspace, std::move(image), false)});
}

} // namespace farsight::ui
