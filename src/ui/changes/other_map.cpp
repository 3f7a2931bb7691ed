#include "ui/changes/other_map.h"

#include "platform/paths.h"
#include "storage/assets.h"
#include "ui/view/viewport.h"
#include "world/open.h"

namespace farsight::ui {

Document open_version(const std::filesystem::path& path, const std::shared_ptr<const GameData>& game,
                      Progress& progress) {
    Warnings shown_when_opened_itself;
    Document map = open_document(path, game, shown_when_opened_itself, progress);
    if (!map.map()) fail("{} is not a map", to_utf8(path));
    return map;
}

std::function<std::shared_ptr<OtherMap>(Progress&)> OtherMap::loader(const Workspace& workspace,
                                                                     std::filesystem::path path) {
    return [path = std::move(path), game = workspace.document.assets->game(), art = workspace.view.options.art,
            budget = workspace.open.texture_budget()](Progress& progress) {
        auto other = std::make_shared<OtherMap>();
        other->document_ = open_version(path, game, progress);
        other->scene_.emplace(other->document_, art, progress, budget);
        return other;
    };
}

void OtherMap::show(Workspace& workspace, const Overlays& overlays) {
    Gpu& gpu = workspace.viewport().gpu();
    if (!on_gpu_) on_gpu_ = std::make_unique<GpuScene>(gpu, *scene_);
    if (!view_) view_ = std::make_shared<GpuView>(gpu);
    const ViewState& view = workspace.view;
    if (auto shot = std::tuple(view.camera, view.options, overlays, view.projection.size);
        !finished_ || shot != drawn_) {
        finished_ = !view_->draw(*on_gpu_, view.camera, view.options, view.projection.size, &overlays).unfinished;
        drawn_ = std::move(shot);
        workspace.host.stay_awake();
    }
    workspace.viewport().show_instead(view_);
}

} // namespace farsight::ui
