#include "ui/map/import_preview.h"

#include <fmt/format.h>

#include "edit/imports.h"
#include "formats/image.h"
#include "formats/mdx.h"
#include "render/gpu_scene.h"
#include "render/gpu_view.h"
#include "scene/scene.h"
#include "scene/viewpoint.h"
#include "storage/file_kind.h"
#include "ui/shell/workspace.h"
#include "ui/view/viewport.h"

namespace farsight::ui {
namespace {

constexpr ivec2 import_preview_size(400, 200);
constexpr std::size_t preview_texture_budget = std::size_t{16} << 20;

ImportPreview model_preview(Workspace& workspace, const std::string& name) {
    Warnings mended;
    const mdx::Model model = mdx::read(read_import(workspace.document, name), mended);
    Document alone;
    alone.body = LoneModel();
    alone.assets = workspace.document.assets;
    alone.add({.kind = PlacementKind::model, .model = name});
    Progress unwatched;
    const ViewOptions options{.art = workspace.view.options.art};
    const Scene scene(alone, options.art, unwatched, preview_texture_budget);
    Gpu& gpu = workspace.viewport().gpu();
    GpuScene on_gpu(gpu, scene);
    const Camera camera = preset_camera(scene, ViewPreset::overview, import_preview_size);
    return {Picture(GpuView(gpu).picture(on_gpu, camera, options, import_preview_size)),
            fmt::format("Model, version {}", model.version)};
}

} // namespace

ImportPreview preview_of_import(Workspace& workspace, const std::string& name) {
    try {
        if (file_kind_of(name) == FileKind::model) return model_preview(workspace, name);
        if (!is_picture(file_kind_of(name))) return {};
        const TextureData texture = read_texture(read_import(workspace.document, name));
        return {Picture(thumbnail(texture, import_preview_size.y)),
                fmt::format("Texture, {} × {}", texture.width, texture.height)};
    } catch (const InputError& error) {
        return {.caption = error.what()};
    }
}

} // namespace farsight::ui
