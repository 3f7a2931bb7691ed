#include "gl/limits.h"

#include <glad/gl.h>

#include <algorithm>

#include "gl/context.h"

namespace farsight::gl {

Limits driver_limits() {
    const auto ask = [](GLenum name) {
        GLint value = 0;
        glGetIntegerv(name, &value);
        return value;
    };
    GLint64 block_bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    return {.target_side =
                std::min({ask(GL_MAX_TEXTURE_SIZE), ask(GL_MAX_FRAMEBUFFER_WIDTH), ask(GL_MAX_FRAMEBUFFER_HEIGHT)}),
            .depth_samples = ask(GL_MAX_DEPTH_TEXTURE_SAMPLES),
            .fragment_textures = ask(GL_MAX_TEXTURE_IMAGE_UNITS),
            .vertex_storage_blocks = ask(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS),
            .storage_block_bytes = static_cast<std::size_t>(block_bytes),
            // llvmpipe shades one triangle at a time, so its index never varies within a batch of pixels.
            .any_sampler_index = GLAD_GL_NV_gpu_shader5 != 0 || renderer_text().starts_with("llvmpipe")};
}

} // namespace farsight::gl
