#include "ui/editing/heightmap_dialog.h"

#include <algorithm>

#include "formats/map_lists.h"
#include "storage/safe_write.h"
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

} // namespace

void HeightmapDialog::begin_import() {
    editing_.choose_file(
        {.title = "Choose a heightmap", .extensions = {".png", ".r16"}, .chosen = [this](const fs::path& path) {
             image_ = in_file(path.string(), [&] { return read_heightmap(path); });
             if (image_.pixels.empty()) fail("{}: the heightmap is empty", path.string());
             preview_ = preview_of(image_);
             shown_ = Shown::importing;
         }});
}

void HeightmapDialog::begin_export() {
    image_ = export_heightmap(editing_.document, full_height_range(editing_.document));
    preview_ = preview_of(image_);
    shown_ = Shown::exporting;
}

void HeightmapDialog::update() {
    const bool importing = shown_ == Shown::importing;
    if (shown_ == Shown::nothing || !show_dialog(importing ? "Import a heightmap" : "Export a heightmap")) return;
    const Heightfield& ground = editing_.document.ground;
    preview_.draw(vec(px(120, 120)));
    ImGui::SameLine(0, px(14));
    ImGui::BeginGroup();
    text(fmt::format("{} × {} pixels, north up", image_.width, image_.height));
    if (importing) note(fmt::format("It is stretched over the ground's {} × {} points.", ground.width, ground.height));
    if (editing_.document.map()) note(importing ? "Cliffs stay as they are." : "Cliff levels are left out.");
    ImGui::EndGroup();
    range_rows();
    const DialogAnswer answer = dialog_buttons(importing ? "Import" : "Export…");
    const bool accepted = answer == DialogAnswer::accept && range_.low < range_.high;
    const bool closes = accepted || answer == DialogAnswer::cancel;
    end_dialog(closes);
    if (accepted && importing)
        editing_.run("Import heightmap", [&] { import_heightmap(editing_.session, image_, range_); });
    if (accepted && !importing) choose_export_file();
    if (!closes) return;
    shown_ = Shown::nothing;
    image_ = {};
}

void HeightmapDialog::range_rows() {
    height_row("White is", range_.high);
    height_row("Black is", range_.low);
    row_label("Set to");
    if (int preset = -1; segments(preset, std::array{"The full range", "The heights in use"}))
        range_ = preset == 0 ? full_height_range(editing_.document) : range_in_use(editing_.document);
    if (range_.low >= range_.high) note("White must be higher than black.", Tone::warning);
}

void HeightmapDialog::choose_export_file() {
    const fs::path& source = editing_.document.path;
    const auto write = [this](const fs::path& path) {
        const Bytes png = write_grey_png(export_heightmap(editing_.document, range_));
        in_file(path.string(), [&] { replace_file(path, png, Backup::none); });
        editing_.workspace.host.notify(
            fmt::format("Saved {}, with black at {:g} and white at {:g}", path.string(), range_.low, range_.high),
            Tone::good);
    };
    editing_.choose_file({.kind = FileRequest::Kind::save,
                          .title = "Save the heightmap",
                          .extensions = {".png"},
                          .start = (source.empty() ? "map" : source.stem().string()) + "-heights.png",
                          .chosen = write});
}

} // namespace farsight::ui
