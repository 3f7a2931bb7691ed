#include "gl/device.h"

#include "core/error.h"
#include "gl/shader.h"

namespace farsight::gl {
namespace {

void switch_to(GLenum capability, bool on) {
    on ? glEnable(capability) : glDisable(capability);
}

void set_blend(Blend blend) {
    switch_to(GL_BLEND, blend != Blend::off);
    switch (blend) {
        case Blend::off: break;
        case Blend::premultiplied: glBlendFuncSeparate(GL_DST_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE); break;
        case Blend::add: glBlendFuncSeparate(GL_DST_ALPHA, GL_ONE, GL_ZERO, GL_ONE); break;
        case Blend::multiply:
            glBlendFuncSeparate(GL_ZERO, GL_ONE_MINUS_SRC_COLOR, GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
            break;
        case Blend::dual_source:
            glBlendFuncSeparate(GL_DST_ALPHA, GL_ONE_MINUS_SRC1_COLOR, GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
            break;
    }
}

std::size_t texel_bytes(GLenum format, GLenum type) {
    const auto either = [](GLenum value, GLenum a, GLenum b) { return value == a || value == b; };
    std::size_t channels = 4;
    if (either(format, GL_RED, GL_RED_INTEGER)) channels = 1;
    if (either(format, GL_RG, GL_RG_INTEGER)) channels = 2;
    if (either(format, GL_RGB, GL_RGB_INTEGER)) channels = 3;
    if (either(type, GL_UNSIGNED_BYTE, GL_BYTE)) return channels;
    return channels * (either(type, GL_UNSIGNED_SHORT, GL_SHORT) || type == GL_HALF_FLOAT ? 2 : 4);
}

const void* as_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);
}

} // namespace

Counters Counters::operator-(const Counters& earlier) const {
    return {draw_calls - earlier.draw_calls, indirect_commands - earlier.indirect_commands,
            state_changes - earlier.state_changes, triangles - earlier.triangles,
            bytes_uploaded - earlier.bytes_uploaded};
}

Counters& Counters::operator+=(const Counters& more) {
    draw_calls += more.draw_calls;
    indirect_commands += more.indirect_commands;
    state_changes += more.state_changes;
    triangles += more.triangles;
    bytes_uploaded += more.bytes_uploaded;
    return *this;
}

Device::Device(const Limits& limits) : limits_(limits), no_attributes_(make_vertex_array()) {}

void Device::begin_frame() {
    stream_.begin_frame();
    state_.reset();
    program_ = 0;
    commands_ = 0;
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthFunc(GL_GEQUAL);
    glDisable(GL_SCISSOR_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glBlendColor(0, 0, 0, least_colour_scale);
    glBindVertexArray(no_attributes_.id());
}

void Device::end_frame() {
    stream_.end_frame();
    use(0, {.cull = false, .depth_test = false});
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    // Deleting a buffer does not free it while an unbound vertex array still holds it.
    glVertexArrayElementBuffer(no_attributes_.id(), 0);
}

GLuint Device::program(std::string_view vertex, std::string_view fragment,
                       const std::vector<std::string_view>& defines) {
    std::string preamble;
    for (const std::string_view define : defines) preamble.append("#define ").append(define).append("\n");
    Program& program = programs_[std::string(vertex).append(" ").append(fragment).append(preamble)];
    if (!program) program = link_program(vertex, fragment, preamble);
    return program.id();
}

GLuint Device::compute_program(std::string_view name) {
    Program& program = programs_[std::string(name)];
    if (!program) program = link_compute_program(name);
    return program.id();
}

void Device::use(GLuint program, const State& state) {
    const auto changes = [&](auto State::* field) {
        const bool differs = !state_ || (*state_).*field != state.*field;
        counters_.state_changes += differs ? 1 : 0;
        return differs;
    };
    if (program != program_) {
        glUseProgram(program_ = program);
        ++counters_.state_changes;
    }
    if (changes(&State::blend)) set_blend(state.blend);
    if (changes(&State::cull)) switch_to(GL_CULL_FACE, state.cull);
    if (changes(&State::depth_test)) switch_to(GL_DEPTH_TEST, state.depth_test);
    if (changes(&State::depth_write)) glDepthMask(state.depth_write ? GL_TRUE : GL_FALSE);
    if (changes(&State::wireframe)) glPolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);
    state_ = state;
}

void Device::use_indices(GLuint buffer) {
    glBindVertexArray(no_attributes_.id());
    glVertexArrayElementBuffer(no_attributes_.id(), buffer);
}

void Device::draw_arrays(GLenum mode, u32 first, u32 count, u32 instances, u32 base_instance) {
    glDrawArraysInstancedBaseInstance(mode, static_cast<GLint>(first), static_cast<GLsizei>(count),
                                      static_cast<GLsizei>(instances), base_instance);
    ++counters_.draw_calls;
    if (mode == GL_TRIANGLES) counters_.triangles += u64{count / 3} * instances;
    if (mode == GL_TRIANGLE_STRIP && count > 2) counters_.triangles += u64{count - 2} * instances;
}

void Device::draw_elements(GLenum index_type, const DrawCommand& command) {
    const std::size_t index_bytes = index_type == GL_UNSIGNED_SHORT ? 2 : 4;
    glDrawElementsInstancedBaseVertexBaseInstance(GL_TRIANGLES, static_cast<GLsizei>(command.index_count), index_type,
                                                  as_offset(command.first_index * index_bytes),
                                                  static_cast<GLsizei>(command.instance_count), command.base_vertex,
                                                  command.base_instance);
    ++counters_.draw_calls;
    counters_.triangles += u64{command.index_count / 3} * command.instance_count;
}

void Device::multi_draw(GLenum index_type, const Slice& commands, std::size_t first, std::size_t count, u64 triangles) {
    if (commands.buffer != commands_) glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_ = commands.buffer);
    glMultiDrawElementsIndirect(GL_TRIANGLES, index_type, as_offset(commands.offset + first * sizeof(DrawCommand)),
                                static_cast<GLsizei>(count), 0);
    ++counters_.draw_calls;
    counters_.indirect_commands += count;
    counters_.triangles += triangles;
}

void Device::check_block_size(std::size_t bytes, std::string_view what) const {
    if (bytes > limits_.storage_block_bytes) {
        fail("the {} take {} KiB, and this GPU's driver lets a shader read {} KiB at once", what, bytes >> 10,
             limits_.storage_block_bytes >> 10);
    }
}

Slice Device::reserve(std::size_t bytes) {
    counters_.bytes_uploaded += bytes;
    return stream_.reserve(bytes);
}

void Device::upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    glNamedBufferSubData(buffer.id(), static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes.size()),
                         bytes.data());
    counters_.bytes_uploaded += bytes.size();
}

void Device::upload(const Texture& texture, int level, int layer, const Rect& area, GLenum format, GLenum type,
                    const void* pixels, int row_length) {
    if (area.empty()) return;
    const ivec2 size = area.size();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
    if (layer < 0) {
        glTextureSubImage2D(texture.id(), level, area.min.x, area.min.y, size.x, size.y, format, type, pixels);
    } else {
        glTextureSubImage3D(texture.id(), level, area.min.x, area.min.y, layer, size.x, size.y, 1, format, type,
                            pixels);
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    counters_.bytes_uploaded += texel_bytes(format, type) * size.x * size.y;
}

void Device::upload_compressed(const Texture& texture, int level, int layer, ivec2 size, GLenum format,
                               ByteView blocks) {
    const auto bytes = static_cast<GLsizei>(blocks.size());
    if (layer < 0) {
        glCompressedTextureSubImage2D(texture.id(), level, 0, 0, size.x, size.y, format, bytes, blocks.data());
    } else {
        glCompressedTextureSubImage3D(texture.id(), level, 0, 0, layer, size.x, size.y, 1, format, bytes,
                                      blocks.data());
    }
    counters_.bytes_uploaded += blocks.size();
}

} // namespace farsight::gl
