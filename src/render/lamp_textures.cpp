#include "render/lamp_textures.h"

#include "scene/lamps.h"
#include "scene/scene.h"
#include "world/document.h"

namespace farsight {
namespace {

// As in shaders/light.glsl, ground_light.glsl and lamp_field.comp.
constexpr GLuint lamp_table_unit = 30;
constexpr GLuint lamp_field_unit = 12;
constexpr GLuint lamp_heights_unit = 13;
constexpr int lamp_group_side = 8;

} // namespace

void LampTextures::upload_table(const Frame& frame, bool with_grid) {
    const Lamps& lamps = frame.scene.lamps();
    if (with_grid) {
        constexpr glm::uvec4 unlit(~0U);
        glClearTexImage(table_.id(), 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT, &unlit);
        frame.device.upload(table_, 0, -1, {{0, 0}, lamps.grid_size()}, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                            lamps.cells().data());
    }
    constexpr std::size_t in_row = Lamps::table_side / 2;
    std::vector<Lamps::Record> records = lamps.at(frame.scene, frame.options.time_ms);
    const std::size_t rows = (records.size() + in_row - 1) / in_row;
    records.resize(rows * in_row);
    const Rect area{{0, Lamps::table_side}, {Lamps::table_side, Lamps::table_side + static_cast<int>(rows)}};
    frame.device.upload(table_, 0, -1, area, GL_RGBA_INTEGER, GL_UNSIGNED_INT, records.data());
}

void LampTextures::light_ground(const Frame& frame, Rect corners) {
    glBindTextureUnit(lamp_heights_unit, heights_.id());
    glBindImageTexture(0, field_.id(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    frame.device.use(frame.device.compute_program("lamp_field.comp"), {});
    const ivec2 first = corners.min * lamp_texels_per_tile;
    const glm::uvec2 groups((corners.size() * lamp_texels_per_tile + lamp_group_side - 1) / lamp_group_side);
    glUniform2i(0, first.x, first.y);
    glDispatchCompute(groups.x, groups.y, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

void LampTextures::prepare(const Frame& frame) {
    if (!frame.atmosphere.lamps) return;
    const Lamps& lamps = frame.scene.lamps();
    const Heightfield& ground = frame.scene.document().ground;
    if (!table_) {
        table_ = gl::make_texture(
            {.format = GL_RGBA32UI, .size = {Lamps::table_side, 2 * Lamps::table_side}, .smooth = false});
        heights_ = gl::make_texture({.format = GL_R32F, .size = ground.samples().size()});
        field_ = gl::make_texture({.size = ground.cells() * lamp_texels_per_tile + 1});
        stale_corners_ = ground.samples();
    }
    Rect stale = std::exchange(stale_corners_, {}).clipped(ground.samples());
    if (!stale.empty()) {
        frame.device.upload(heights_, 0, -1, stale, GL_RED, GL_FLOAT,
                            &ground.heights[stale.min.y * ground.width + stale.min.x], ground.width);
    }

    const bool rebuilt = std::exchange(revision_, lamps.revision()) != lamps.revision();
    const Box changing = lamps.changing_in(frame.view.frustum);
    if (rebuilt || !changing.empty()) upload_table(frame, rebuilt);
    if (!changing.empty()) {
        const auto corner = [&](vec2 place) {
            return ivec2(glm::clamp((place - ground.origin) / ground.spacing, vec2(0), vec2(ground.cells())));
        };
        stale = stale.joined({corner(changing.min), corner(changing.max) + 1});
    }
    if (rebuilt) stale = ground.samples();

    glBindTextureUnit(lamp_table_unit, table_.id());
    if (!stale.empty()) light_ground(frame, stale);
    glBindTextureUnit(lamp_field_unit, field_.id());
}

} // namespace farsight
