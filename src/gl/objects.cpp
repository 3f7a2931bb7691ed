#include "gl/objects.h"

#include <algorithm>
#include <bit>

namespace farsight::gl {

void destroy(Kind kind, GLuint id) {
    switch (kind) {
        case Kind::buffer: glDeleteBuffers(1, &id); break;
        case Kind::texture: glDeleteTextures(1, &id); break;
        case Kind::framebuffer: glDeleteFramebuffers(1, &id); break;
        case Kind::vertex_array: glDeleteVertexArrays(1, &id); break;
        case Kind::sampler: glDeleteSamplers(1, &id); break;
        case Kind::query: glDeleteQueries(1, &id); break;
        case Kind::program: glDeleteProgram(id); break;
    }
}

Buffer make_buffer(std::size_t bytes, const void* data, GLbitfield flags) {
    GLuint id = 0;
    glCreateBuffers(1, &id);
    // OpenGL has no empty buffers.
    glNamedBufferStorage(id, static_cast<GLsizeiptr>(bytes > 0 ? bytes : 16), bytes > 0 ? data : nullptr, flags);
    return Buffer(id);
}

VertexArray make_vertex_array() {
    GLuint id = 0;
    glCreateVertexArrays(1, &id);
    return VertexArray(id);
}

Framebuffer make_framebuffer() {
    GLuint id = 0;
    glCreateFramebuffers(1, &id);
    return Framebuffer(id);
}

Query make_query(GLenum target) {
    GLuint id = 0;
    glCreateQueries(target, 1, &id);
    return Query(id);
}

int full_mip_count(ivec2 size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
}

Texture make_texture(const TextureShape& shape) {
    GLuint id = 0;
    if (shape.layers > 0) {
        glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &id);
        glTextureStorage3D(id, shape.levels, shape.format, shape.size.x, shape.size.y, shape.layers);
    } else {
        glCreateTextures(GL_TEXTURE_2D, 1, &id);
        glTextureStorage2D(id, shape.levels, shape.format, shape.size.x, shape.size.y);
    }
    const GLint filter = shape.smooth ? GL_LINEAR : GL_NEAREST;
    glTextureParameteri(id, GL_TEXTURE_MAG_FILTER, filter);
    glTextureParameteri(id, GL_TEXTURE_MIN_FILTER, shape.smooth && shape.levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : filter);
    glTextureParameteri(id, GL_TEXTURE_WRAP_S, static_cast<GLint>(shape.wrap));
    glTextureParameteri(id, GL_TEXTURE_WRAP_T, static_cast<GLint>(shape.wrap));
    // Core in 4.6. Drivers that stop at 4.5 are mostly software ones, which are spared the cost.
    if (shape.anisotropy > 1 && GLAD_GL_VERSION_4_6)
        glTextureParameterf(id, GL_TEXTURE_MAX_ANISOTROPY, shape.anisotropy);
    return Texture(id);
}

Texture make_multisample_texture(GLenum format, ivec2 size, int samples) {
    GLuint id = 0;
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &id);
    glTextureStorage2DMultisample(id, samples, format, size.x, size.y, GL_TRUE);
    return Texture(id);
}

} // namespace farsight::gl
