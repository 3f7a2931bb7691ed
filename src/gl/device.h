#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "gl/limits.h"
#include "gl/objects.h"
#include "gl/stream.h"

namespace farsight::gl {

// A target's alpha is the scale of its colour: 1, until a layer brightens it by lowering that. So whatever is added
// is multiplied by it, and whatever is drawn unblended must write 1. Every mode is given the share that
// it takes away, not the share that it keeps, so that all round alike.
enum class Blend {
    off,
    premultiplied, // DST_ALPHA, ONE_MINUS_SRC_ALPHA
    add,           // DST_ALPHA, ONE
    multiply,      // ZERO, ONE_MINUS_SRC_COLOR; the source's alpha moves the scale that share of its way to the least
    dual_source,   // DST_ALPHA, ONE_MINUS_SRC1_COLOR; the scale likewise
};
// As in shaders/model.frag.
inline constexpr float least_colour_scale = 8 / 255.0f;

// Depth is reversed, and tested with GEQUAL.
struct State {
    Blend blend = Blend::off;
    bool cull = true;
    bool depth_test = true;
    bool depth_write = true;
    bool wireframe = false;

    bool operator==(const State&) const = default;
};

struct DrawCommand {
    u32 index_count = 0;
    u32 instance_count = 1;
    u32 first_index = 0;
    i32 base_vertex = 0;
    u32 base_instance = 0;
};
static_assert(sizeof(DrawCommand) == 20);

struct Counters {
    u64 draw_calls = 0;
    u64 indirect_commands = 0;
    u64 state_changes = 0; // of program, blending, culling, depth test, depth write and fill
    u64 triangles = 0;
    u64 bytes_uploaded = 0;

    Counters operator-(const Counters& earlier) const;
    Counters& operator+=(const Counters& more);
};

// Every draw, state change and upload goes through here, so the counters are true. One for each context.
class Device {
public:
    explicit Device(const Limits& limits = driver_limits());

    const Limits& limits() const { return limits_; }

    // Restores what other users of the context (the UI) may have changed, and starts the stream's next frame.
    void begin_frame();
    void end_frame();
    const Counters& counters() const { return counters_; }

    // Compiled once, from files in shaders/. A define is "NAME" or "NAME VALUE".
    GLuint program(std::string_view vertex, std::string_view fragment,
                   const std::vector<std::string_view>& defines = {});
    GLuint compute_program(std::string_view name);
    void use(GLuint program, const State& state);

    // Draws take no vertex attributes unless the caller binds a vertex array: shaders read storage buffers.
    // use_indices() binds the attribute-less array again.
    void use_indices(GLuint buffer);
    void draw_arrays(GLenum mode, u32 first, u32 count, u32 instances = 1, u32 base_instance = 0);
    // Triangles. `index_type` is GL_UNSIGNED_SHORT or GL_UNSIGNED_INT.
    void draw_elements(GLenum index_type, const DrawCommand& command);
    void multi_draw(GLenum index_type, const Slice& commands, std::size_t first, std::size_t count, u64 triangles);

    // Throws InputError, naming `what`, if shaders cannot read that much as one storage block.
    void check_block_size(std::size_t bytes, std::string_view what) const;

    // Memory for this frame only, mapped for writing.
    Slice reserve(std::size_t bytes);
    template <class T>
    Slice stream(std::span<const T> values) {
        const Slice slice = reserve(values.size_bytes());
        if (!values.empty()) std::memcpy(slice.data, values.data(), values.size_bytes());
        return slice;
    }
    template <class T>
    Slice stream(const std::vector<T>& values) {
        return stream(std::span<const T>(values));
    }
    Slice local_copy(const Slice& written) { return stream_.local_copy(written); }

    void upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes);
    // `area` in texels of that level; `layer` is -1 unless it is an array. `row_length` is the source's, if wider.
    void upload(const Texture& texture, int level, int layer, const Rect& area, GLenum format, GLenum type,
                const void* pixels, int row_length = 0);
    void upload_compressed(const Texture& texture, int level, int layer, ivec2 size, GLenum format, ByteView blocks);

private:
    Limits limits_;
    std::map<std::string, Program> programs_;
    VertexArray no_attributes_;
    Stream stream_;
    GLuint program_ = 0;
    GLuint commands_ = 0;
    std::optional<State> state_;
    Counters counters_;
};

} // namespace farsight::gl
