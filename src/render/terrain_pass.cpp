#include "render/terrain_pass.h"

#include <numeric>

#include "core/parallel.h"
#include "core/stopwatch.h"
#include "gl/growing_buffer.h"
#include "render/baked_colour.h"
#include "render/lamp_textures.h"
#include "render/terrain_textures.h"
#include "render/water_pass.h"
#include "scene/ground_view.h"
#include "scene/scene.h"
#include "world/document.h"

namespace farsight {
namespace {

constexpr GLuint baked_colour_unit = 10;
// Cliffs lose detail where a tile covers fewer pixels than these, for each pixel of error allowed.
constexpr float fine_cliff_pixels = 8;
constexpr float coarse_cliff_pixels = 3;

template <class T>
void upload_new(gl::Device& device, gl::GrowingBuffer& buffer, const std::vector<T>& values) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(values));
    if (bytes.size() > buffer.size()) buffer.write(device, buffer.size(), bytes.subspan(buffer.size()));
}

CliffDetail cliff_detail(const Box& bounds, const GroundView& view) {
    const float distance = glm::distance(view.eye, glm::clamp(view.eye, bounds.min, bounds.max));
    const auto covers = [&](float pixels) { return tile_size * view.focal >= pixels * view.pixel_error * distance; };
    if (covers(fine_cliff_pixels)) return CliffDetail::fine;
    return covers(coarse_cliff_pixels) ? CliffDetail::coarse : CliffDetail::distant;
}

// Only ground that can be seen through pays for the late depth test.
std::string_view clear_define(const Frame& frame) {
    const MapParts* map = frame.scene.terrain().map();
    return map != nullptr && map->art.has_clear_ground() ? "CLEAR 1" : "CLEAR 0";
}

std::string_view relief_define(const Frame& frame) {
    return frame.atmosphere.game_light && frame.scene.library().art() != ArtMode::sd ? "RELIEF 1" : "RELIEF 0";
}

} // namespace

struct TerrainPass::Parts {
    Parts(gl::Device& device, const Scene& scene)
        : textures(device, scene.document(), scene.terrain()), colour(scene.document()) {}

    TerrainTextures textures;
    BakedColour colour;
    LampTextures lamps;
    gl::GrowingBuffer cliff_vertices;
    gl::GrowingBuffer cliff_indices;
    GroundMesh mesh;
};

TerrainPass::TerrainPass(gl::Device& device, const Scene& scene) : device_(&device), scene_(&scene) {
    if (!scene.document().ground.empty()) parts_ = std::make_unique<Parts>(device, scene);
}

TerrainPass::~TerrainPass() = default;

void TerrainPass::apply(const Changes& changes) {
    if (!parts_) return;
    const Terrain::Redone& redone = scene_->terrain().redone();
    if (redone.everything) {
        parts_ = std::make_unique<Parts>(*device_, *scene_);
        return;
    }
    parts_->textures.update(redone.area);
    parts_->lamps.apply(redone.area);
    if (scene_->document().landscape()) parts_->colour.apply(changes);
}

void TerrainPass::draw(const Frame& frame) {
    if (!parts_) return;
    parts_->textures.bind(frame.atmosphere.baked_shadows);
    if (frame.options.hide.terrain) return parts_->lamps.prepare(frame);
    auto& view = frame.memory.of<std::optional<GroundView>>(); // the last one, which freezing keeps
    if (!frame.options.terrain_frozen || !view)
        view = ground_view(scene_->document().ground, frame.view, frame.options.terrain_error);
    alongside(
        [&] {
            const Stopwatch stopwatch;
            tessellate(scene_->terrain().errors(), *view, parts_->mesh);
            frame.stats.tessellate_ms = stopwatch.ms();
        },
        [&] {
            parts_->lamps.prepare(frame);
            if (!scene_->terrain().map()) return;
            draw_cliffs(frame, *view,
                        device_->program("cliff.vert", "cliff.frag", {clear_define(frame), relief_define(frame)}));
            glFlush(); // so that the GPU draws them during the tessellation
        });
    draw_ground(frame);
}

void TerrainPass::draw_casters(const Frame& frame, const View& light) {
    if (!parts_ || frame.options.hide.terrain || !scene_->terrain().map()) return;
    // The camera decides the detail, so that each cliff casts as it is drawn.
    GroundView view = ground_view(scene_->document().ground, frame.view, frame.options.terrain_error);
    view.frustum = light.frustum;
    parts_->textures.bind(false);
    draw_cliffs(frame, view, device_->program("cliff.vert", "depth_only.frag"));
}

void TerrainPass::draw_ground(const Frame& frame) {
    const GroundMesh& mesh = parts_->mesh;
    const std::size_t triangles = mesh.size();
    frame.stats.ground_triangles = triangles;
    frame.stats.ground_error = mesh.pixel_error;
    if (triangles == 0) return;

    const gl::Slice slice = device_->reserve(triangles * sizeof(GroundTriangle));
    std::vector<std::size_t> offsets{0};
    for (const GroundMesh::Run& run : mesh.runs) offsets.push_back(offsets.back() + run.triangles().size_bytes());
    parallel_for(mesh.runs.size(), [&](std::size_t run) {
        std::ranges::copy(std::as_bytes(mesh.runs[run].triangles()), slice.data + offsets[run]);
    });
    device_->local_copy(slice).bind(GL_SHADER_STORAGE_BUFFER, 0);

    const bool is_map = scene_->terrain().map() != nullptr;
    if (!is_map) glBindTextureUnit(baked_colour_unit, parts_->colour.refresh(frame));
    const ViewOptions& options = frame.options;
    const bool inspect = options.terrain_wireframe || options.terrain_levels;
    const GLuint program =
        device_->program("ground.vert", is_map ? "map_ground.frag" : "landscape.frag",
                         {inspect ? "INSPECT 1" : "INSPECT 0", clear_define(frame), relief_define(frame)});
    device_->use(program, {});
    glUniform3f(0, mesh.origin.x, mesh.origin.y, mesh.half_cell);
    if (inspect) glUniform2f(1, options.terrain_wireframe ? 1 : 0, options.terrain_levels ? 1 : 0);
    device_->draw_arrays(GL_TRIANGLES, 0, static_cast<u32>(3 * triangles));
}

void TerrainPass::draw_cliffs(const Frame& frame, const GroundView& view, GLuint program) {
    const Cliffs& cliffs = scene_->terrain().map()->cliffs;

    // A counting sort of the visible pieces by mesh.
    std::vector<std::pair<u32, CliffInstance>> visible;
    std::vector<u32> next(cliffs.meshes().size());
    for (const Cliffs::Block& block : cliffs.blocks()) {
        if (block.pieces.empty() || !view.frustum.touches(block.bounds)) continue;
        const auto detail = static_cast<std::size_t>(cliff_detail(block.bounds, view));
        for (const Cliffs::Piece& piece : block.pieces)
            ++next[visible.emplace_back(piece.meshes[detail], piece.instance).first];
    }
    if (visible.empty()) return;
    std::vector<gl::DrawCommand> commands;
    u64 triangles = 0;
    for (u32 mesh = 0, first = 0; mesh < next.size(); ++mesh) {
        const u32 count = std::exchange(next[mesh], first);
        if (count == 0) continue;
        const CliffRange& range = cliffs.meshes()[mesh];
        commands.push_back({range.index_count, count, range.first_index, static_cast<i32>(range.first_vertex), first});
        triangles += u64{count} * range.index_count / 3;
        first += count;
    }
    std::vector<CliffInstance> instances(visible.size());
    for (const auto& [mesh, instance] : visible) instances[next[mesh]++] = instance;

    upload_new(*device_, parts_->cliff_vertices, cliffs.geometry().vertices);
    upload_new(*device_, parts_->cliff_indices, cliffs.geometry().indices);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, parts_->cliff_vertices.id());
    device_->local_copy(device_->stream(instances)).bind(GL_SHADER_STORAGE_BUFFER, 1);
    device_->use_indices(parts_->cliff_indices.id());
    // Both sides, so that one cannot look into a model of the game's where a generated cliff adjoins it.
    device_->use(program, {.cull = false, .wireframe = frame.options.terrain_wireframe});
    device_->multi_draw(GL_UNSIGNED_SHORT, device_->stream(commands), 0, commands.size(), triangles);
}

void TerrainPass::draw_water(const Frame& frame) {
    if (parts_ && !frame.options.hide.water) draw_water_pass(frame, parts_->textures);
}

} // namespace farsight
