#include "render/model_submit.h"

#include "render/model_store.h"

namespace farsight {
namespace {

constexpr GLenum index_type = GL_UNSIGNED_SHORT;

// GPU: what a draw's base instance points at.
struct DrawRecord {
    u32 first_item;
    u32 surface;
};

gl::DrawCommand command_of(const Draw& draw, u32 instances, u32 record) {
    return {draw.index_count, instances, draw.first_index, static_cast<i32>(draw.base_vertex), record};
}

u64 triangles_of(const Draw& draw) {
    return u64{draw.index_count / 3} * draw.item_count;
}

mdx::FilterMode filter_of(u32 state) {
    return static_cast<mdx::FilterMode>(state & surface_flag::filter_mask);
}

gl::Blend blend_of(mdx::FilterMode filter) {
    switch (filter) {
        case mdx::FilterMode::blend: return gl::Blend::alpha;
        case mdx::FilterMode::additive:
        case mdx::FilterMode::add_alpha: return gl::Blend::add;
        case mdx::FilterMode::modulate: return gl::Blend::multiply;
        case mdx::FilterMode::modulate_2x: return gl::Blend::multiply_2x;
        default: return gl::Blend::off;
    }
}

bool writes_depth(Stage stage) {
    return stage == Stage::base || stage == Stage::upper_solid;
}

// The channel views are part of the HD shader.
bool needs_hd(u32 state, const ViewOptions& options) {
    return (state & surface_flag::hd) != 0 || options.channel != Channel::shaded;
}

// One record for each draw, or for each of its instances.
void bind_records(gl::Device& device, std::span<const Draw> draws, bool each_instance) {
    std::size_t count = draws.size();
    if (each_instance) {
        for (const Draw& draw : draws) count += draw.item_count - 1;
    }
    const gl::Slice slice = device.reserve(count * sizeof(DrawRecord));
    auto* record = reinterpret_cast<DrawRecord*>(slice.data);
    for (const Draw& draw : draws) {
        for (u32 i = 0; i < (each_instance ? draw.item_count : 1); ++i) *record++ = {draw.first_item + i, draw.surface};
    }
    device.local_copy(slice).bind(GL_SHADER_STORAGE_BUFFER, model_binding::draws);
}

} // namespace

GLuint ModelSubmitter::program(Kind kind, bool hd) {
    constexpr std::array<std::string_view, kind_count> kinds{"SOLID", "CUTOUT", "MERGED", "MERGED", "CASTER"};
    const bool world = needs_world_ && kind != caster;
    GLuint& program = programs_[kind][(hd ? 1 : 0) + (world ? 2 : 0)];
    if (program == 0) {
        program = device_->program("model.vert", "model.frag",
                                   {kinds[kind], kind == dual_source ? "DUAL_SOURCE" : "ONE_SOURCE",
                                    hd ? "WITH_HD" : "SD", world ? "WITH_WORLD" : "WITHOUT_WORLD",
                                    device_->limits().any_sampler_index ? "ANY_ARRAY_INDEX" : "CONSTANT_ARRAY_INDEX"});
    }
    return program;
}

void ModelSubmitter::compile_usual_programs() {
    for (const Kind kind : {solid, cutout, merged}) program(kind, false);
}

void ModelSubmitter::submit(Stage stage, std::span<const Draw> draws, const ViewOptions& options) {
    if (draws.empty()) return;
    if (options.submit == Submit::naive || options.submit == Submit::instanced) {
        draw_singly(stage, draws, options);
    } else if (options.submit == Submit::indirect || stage == Stage::base) {
        // Base layers have at most eight states, and gain from real culling and early depth tests.
        draw_by_state(stage, draws, options);
    } else {
        draw_merged(stage, draws, options);
    }
}

void ModelSubmitter::use_classic_state(Stage stage, u32 state, const ViewOptions& options) {
    const auto filter = filter_of(state);
    device_->use(program(filter == mdx::FilterMode::opaque ? solid : cutout, needs_hd(state, options)),
                 {.blend = blend_of(filter),
                  .cull = (state & surface_flag::two_sided) == 0,
                  .depth_test = (state & surface_flag::no_depth_test) == 0,
                  .depth_write = writes_depth(stage)});
}

void ModelSubmitter::draw_singly(Stage stage, std::span<const Draw> draws, const ViewOptions& options) {
    const bool instanced = options.submit == Submit::instanced;
    bind_records(*device_, draws, !instanced);

    u32 record = 0;
    u32 state = ~0U;
    for (const Draw& draw : draws) {
        if (draw.state != state) use_classic_state(stage, state = draw.state, options);
        const u32 at_once = instanced ? draw.item_count : 1;
        for (u32 done = 0; done < draw.item_count; done += at_once)
            device_->draw_elements(index_type, command_of(draw, at_once, record++));
    }
}

gl::Slice ModelSubmitter::write_commands(std::span<const Draw> draws, bool both_windings) {
    bind_records(*device_, draws, false);
    const gl::Slice slice = device_->reserve(draws.size() * sizeof(gl::DrawCommand));
    auto* commands = reinterpret_cast<gl::DrawCommand*>(slice.data);
    u64 triangles = 0;
    u32 states = 0;
    bool modulates = false;
    for (u32 i = 0; i < draws.size(); ++i) {
        const Draw& draw = draws[i];
        gl::DrawCommand command = command_of(draw, draw.item_count, i);
        if (both_windings && (draw.state & surface_flag::two_sided) != 0) {
            command.first_index = draw.first_paired_index;
            command.index_count *= 2;
        }
        commands[i] = command;
        triangles += triangles_of(draw);
        states |= draw.state;
        modulates |= filter_of(draw.state) >= mdx::FilterMode::modulate;
    }
    triangles_ = triangles;
    states_ = states;
    modulates_ = modulates;
    return slice;
}

void ModelSubmitter::draw_by_state(Stage stage, std::span<const Draw> draws, const ViewOptions& options) {
    const gl::Slice commands = write_commands(draws);
    for (std::size_t begin = 0, end = 0; begin < draws.size(); begin = end) {
        u64 triangles = 0;
        for (; end < draws.size() && draws[end].state == draws[begin].state; ++end)
            triangles += triangles_of(draws[end]);
        use_classic_state(stage, draws[begin].state, options);
        device_->multi_draw(index_type, commands, begin, end - begin, triangles);
    }
}

void ModelSubmitter::draw_merged(Stage stage, std::span<const Draw> draws, const ViewOptions& options) {
    // Depth that is written must be that of the stored winding, which later layers are tested against.
    const bool cull = !writes_depth(stage);
    const gl::Slice commands = write_commands(draws, cull);
    // A second source slows blending by half, and only modulating needs it.
    device_->use(program(modulates_ ? dual_source : merged, needs_hd(states_, options)),
                 {.blend = modulates_ ? gl::Blend::dual_source : gl::Blend::premultiplied,
                  .cull = cull,
                  .depth_write = writes_depth(stage)});
    device_->multi_draw(index_type, commands, 0, draws.size(), triangles_);
}

void ModelSubmitter::submit_depth_only(std::span<const Draw> draws) {
    if (draws.empty()) return;
    const gl::Slice commands = write_commands(draws);
    device_->use(program(caster, false), {.cull = false});
    device_->multi_draw(index_type, commands, 0, draws.size(), triangles_);
}

} // namespace farsight
