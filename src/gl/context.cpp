#include "gl/context.h"

#include <fmt/core.h>
#include <glad/gl.h>

#include <stdexcept>

#include "core/error.h"

namespace farsight::gl {
namespace {

std::string text_of(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "unknown";
}

} // namespace

void load_functions(Function (*find)(const char*)) {
    if (gladLoadGL(find) == 0) throw std::runtime_error("OpenGL could not be loaded. Is a graphics driver installed?");
    if (!GLAD_GL_VERSION_4_5 || !GLAD_GL_ARB_shader_draw_parameters || !GLAD_GL_EXT_texture_compression_s3tc) {
        throw std::runtime_error(fmt::format(
            "Farsight needs OpenGL 4.6, or 4.5 with ARB_shader_draw_parameters, and S3TC textures. {} offers {}.",
            renderer_text(), version_text()));
    }
}

std::string version_text() {
    return text_of(GL_VERSION);
}

std::string renderer_text() {
    return text_of(GL_RENDERER);
}

void check_errors() {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) fail("the GPU ran out of memory; try a smaller picture or a lower --texture-budget");
    if (error != GL_NO_ERROR) throw std::runtime_error(fmt::format("OpenGL reported error {:#06x}", error));
}

} // namespace farsight::gl
