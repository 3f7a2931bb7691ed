#include "ui/view/thumbnails.h"

#include <algorithm>

#include "core/stopwatch.h"
#include "render/gpu_scene.h"
#include "render/gpu_view.h"
#include "scene/scene.h"
#include "ui/shell/workspace.h"
#include "ui/view/viewport.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr std::size_t types_per_batch = 18;
constexpr std::size_t most_thumbnails = 600;
constexpr std::size_t thumbnail_texture_budget = std::size_t{64} << 20;
constexpr double drawing_ms_per_frame = 8;
// The models stand in a row across the line of sight, too far apart to show in each other's pictures.
constexpr float model_spacing = 16384;

Camera thumbnail_camera(const Scene& scene, const Instance& instance) {
    constexpr float fov = 24;
    constexpr float pitch = 28;
    const Box& bounds = scene.model(instance).bounds;
    const float reach = std::max(instance.radius / 2, 32.0f);
    const Box box = bounds.radius() > 0 ? bounds.transformed(instance.transform)
                                        : Box{instance.centre - reach, instance.centre + reach};
    const View axes(Camera::orbit(vec3(0), 1, 90, pitch), Thumbnails::size);
    const float aspect = static_cast<float>(Thumbnails::size.x) / Thumbnails::size.y;
    const vec3 half = box.size() / 2.0f;
    // A box's corners are mostly empty, so a little of it may be cut off.
    const float extent = 0.92f * std::max(half.x / aspect, glm::dot(half, glm::abs(axes.up)));
    Camera camera = Camera::orbit(box.centre(), std::max(extent, 1.0f) / std::tan(glm::radians(fov / 2)), 90, pitch);
    camera.fov = fov;
    return camera;
}

} // namespace

struct Thumbnails::Batch {
    Document document;
    std::unique_ptr<Scene> scene;
    std::unique_ptr<GpuScene> gpu_scene;
    std::unique_ptr<GpuView> view;
    std::size_t drawn = 0;
};

Thumbnails::Thumbnails(OpenDocument& open)
    : subscription_(open.subscribe(
          [this](const DocumentChange& change) { stale_ = stale_ || change.new_scene || change.changes.looks; })) {}

Thumbnails::~Thumbnails() = default;

Picture Thumbnails::of(PlacementKind kind, FourCC type, const std::string& model) {
    const auto found = pictures_.find(in_sight_.emplace_back(kind, type, model));
    return found == pictures_.end() ? Picture() : found->second;
}

void Thumbnails::update(Workspace& workspace) {
    if (std::exchange(stale_, false)) {
        loading_.stop();
        batch_.reset();
        pictures_.clear();
    }
    if (loading_.done()) batch_ = loading_.take();
    if (batch_) draw_some(workspace);
    if (!batch_ && !loading_.under_way()) start_batch(workspace);
    if (batch_ || loading_.under_way()) workspace.host.stay_awake();
    in_sight_.clear();
}

void Thumbnails::start_batch(const Workspace& workspace) {
    if (pictures_.size() > most_thumbnails)
        std::erase_if(pictures_, [this](const auto& entry) { return std::ranges::count(in_sight_, entry.first) == 0; });
    std::vector<Placement> placements;
    for (const Type& wanted : in_sight_) {
        if (placements.size() == types_per_batch || !pictures_.try_emplace(wanted).second) continue;
        const auto& [kind, type, model] = wanted;
        Placement& placement =
            placements.emplace_back(Placement{.kind = kind, .type = type, .facing = glm::radians(245.0f)});
        placement.position.x = model_spacing * static_cast<float>(placements.size());
        placement.model = model;
    }
    if (placements.empty()) return;
    loading_.start([placements, assets = workspace.document.assets, catalogue = workspace.document.catalogue,
                    art = workspace.scene().library().art()](Progress& progress) {
        auto batch = std::make_shared<Batch>();
        batch->document.assets = assets;
        batch->document.catalogue = catalogue;
        for (const Placement& placement : placements) batch->document.add(placement);
        batch->scene = std::make_unique<Scene>(batch->document, art, progress, thumbnail_texture_budget);
        return batch;
    });
}

void Thumbnails::draw_some(Workspace& workspace) {
    // Held here meanwhile, so that a batch that fails is dropped.
    const std::shared_ptr<Batch> batch = std::exchange(batch_, nullptr);
    const Scene& scene = *batch->scene;
    if (!batch->view) {
        batch->gpu_scene = std::make_unique<GpuScene>(workspace.viewport().gpu(), scene);
        batch->view = std::make_unique<GpuView>(workspace.viewport().gpu());
    }
    ViewOptions options{.art = scene.library().art(), .hide = {.helpers = false}};
    options.shadows = ShadowMode::off;
    options.light = LightMode::studio;
    options.background = vec3(0.23f, 0.25f, 0.29f);
    const std::vector<Placement>& placements = batch->document.placements;
    const Stopwatch stopwatch;
    while (batch->drawn < placements.size() && stopwatch.ms() < drawing_ms_per_frame) {
        const Placement& placement = placements[batch->drawn++];
        const Camera camera = thumbnail_camera(scene, *scene.find(placement.id));
        pictures_[{placement.kind, placement.type, placement.model}] =
            Picture(batch->view->picture(*batch->gpu_scene, camera, options, size));
    }
    if (batch->drawn < placements.size()) batch_ = batch;
}

} // namespace farsight::ui
