#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/limits.h"
#include "platform/paths.h"
#include "scene/viewpoint.h"
#include "storage/outputs.h"
#include "ui/kit/job.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "ui/view/viewport.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

struct PictureOrder {
    ivec2 size{1};
    bool whole_map = false;
    Overlays overlays;
};

ivec2 size_like(vec2 shape, int longest_side) {
    return glm::max(ivec2(glm::round(shape * static_cast<float>(longest_side) / std::max(shape.x, shape.y))), 1);
}

// The dialog that is up while a picture is drawn and saved.
class PictureMaker {
public:
    PictureMaker(Workspace& workspace, PictureOrder order, std::filesystem::path path)
        : workspace_(&workspace), order_(std::move(order)), path_(std::move(path)) {}

    bool operator()() {
        workspace_->host.stay_awake();
        note(saving_->under_way() ? "Saving it…" : "Drawing it…");
        if (--frames_to_wait_ == 0) render();
        if (!saving_->done()) return false;
        saving_->take();
        workspace_->host.notify(fmt::format("Saved {} ({} × {})", to_utf8(path_), order_.size.x, order_.size.y),
                                Tone::good);
        return true;
    }

private:
    void render() {
        const ViewState& view = workspace_->view;
        const Camera camera =
            order_.whole_map ? preset_camera(workspace_->scene(), ViewPreset::top, order_.size) : view.camera;
        Image image = workspace_->viewport().picture(camera, view.options, order_.size, &order_.overlays);
        saving_->start([image = std::move(image), path = path_](Progress&) { write_output(path, write_png(image)); });
    }

    Workspace* workspace_;
    PictureOrder order_;
    std::filesystem::path path_;
    int frames_to_wait_ = 3; // so that the user is told before the window stalls
    std::shared_ptr<Job<void>> saving_ = std::make_shared<Job<void>>();
};

void ask_for_picture_path(Workspace& workspace, const PictureOrder& order) {
    const std::filesystem::path& source = workspace.document.path;
    // A plain "name.png" beside a scene could be its heightmap.
    const std::string name = (source.empty() ? "farsight" : to_utf8(source.stem())) + "-picture.png";
    workspace.host.choose_file({.kind = FileRequest::Kind::save,
                                .title = "Save the picture",
                                .extensions = {".png"},
                                .start = to_path(name),
                                .chosen = [&workspace, order](const std::filesystem::path& path) {
                                    workspace.host.show_dialog({"Picture", PictureMaker(workspace, order, path), 260});
                                }});
}

struct PosterDialog {
    bool operator()() {
        const Heightfield& ground = workspace->document.ground;
        if (!ground.empty()) segments(subject, std::array{"This view", "The whole map, from above"});
        const bool whole_map = subject == 1 && !ground.empty();

        constexpr std::array sides{2048, 4096, 8192, limits::picture_side};
        row_label("Longest side");
        segments(side, std::array{"2048", "4096", "8192", "16384"});
        const ivec2 size = size_like(whole_map ? ground.period() : vec2(workspace->view.projection.size), sides[side]);
        field("Size", fmt::format("{} × {}, {} in memory", size.x, size.y, bytes_text(u64{4} * size.x * size.y)));
        checkbox("With overlays", with_overlays);

        const DialogAnswer answer = dialog_buttons("Save as…");
        if (answer == DialogAnswer::accept)
            ask_for_picture_path(*workspace, {size, whole_map, with_overlays ? workspace->view.overlays : Overlays()});
        return answer != DialogAnswer::none;
    }

    Workspace* workspace;
    int subject = 1;
    int side = 1;
    bool with_overlays = false;
};

} // namespace

// The view as it is, overlays included.
void take_screenshot(Workspace& workspace) {
    ask_for_picture_path(workspace, {workspace.view.projection.size, false, workspace.view.overlays});
}

void show_poster(Workspace& workspace) {
    workspace.host.show_dialog({"Poster", PosterDialog{&workspace}, 420});
}

} // namespace farsight::ui
