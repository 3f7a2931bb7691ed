#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "render/gpu_scene.h"
#include "render/gpu_view.h"
#include "scene/scene.h"
#include "ui/shell/workspace.h"
#include "world/document.h"

namespace farsight::ui {

// A second version of the open map, which the view can flip to.
class OtherMap {
public:
    // Reads it and its art; for a worker thread. Throws InputError if it is no map.
    static std::function<std::shared_ptr<OtherMap>(Progress&)> loader(const Workspace& workspace,
                                                                      std::filesystem::path path);

    const Document& document() const { return document_; }
    const Scene& scene() const { return *scene_; }
    // For this frame, in place of the open map and under its camera.
    void show(Workspace& workspace, const Overlays& overlays);

private:
    Document document_;
    std::optional<Scene> scene_;
    std::unique_ptr<GpuScene> on_gpu_; // only once it has been shown
    std::shared_ptr<GpuView> view_;
    std::tuple<Camera, ViewOptions, Overlays, ivec2> drawn_;
    bool finished_ = false;
};

// Throws InputError if it is no map.
Document open_version(const std::filesystem::path& path, const std::shared_ptr<const GameData>& game,
                      Progress& progress);

} // namespace farsight::ui
