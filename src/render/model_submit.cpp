#include "render/model_submit.h"

#include <algorithm>

#include "render/model_store.h"

namespace farsight {
namespace {

constexpr GLenum index_type = GL_UNSIGNED_SHORT;

gl::DrawCommand command_of(const Draw& draw, u32 instances, u32 record) {
    return {draw.index_count, instances, draw.first_index, static_cast<i32>(draw.base_vertex), record};
}

u64 triangles_of(const Draw& draw) {
    return u64{draw.index_count / 3} * draw.item_count;
}

mdx::FilterMode filter_of(u32 state) {
    return static_cast<mdx::FilterMode>(state & surface_flag::filter_mask);
}

bool writes_depth(Stage stage) {
    return stage == Stage::base || stage == Stage::upper_solid;
}

gl::Blend blend_of(Stage stage, mdx::FilterMode filter) {
    if (writes_depth(stage)) return gl::Blend::off;
    if (filter >= mdx::FilterMode::modulate) return gl::Blend::multiply;
    return filter >= mdx::FilterMode::additive ? gl::Blend::add : gl::Blend::premultiplied;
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
        for (u32 i = 0; i < (each_instance ? draw.item_count : 1); ++i)
            *record++ = {draw.first_item + i, draw.surface, draw.first_quad};
    }
    ModelStore::bind_draws(device.local_copy(slice));
}

} // namespace

GLuint ModelSubmitter::program(ModelVariant variant) {
    for (const auto& [known, program] : programs_) {
        if (known == variant) return program;
    }
    return programs_.emplace_back(variant, model_program(*device_, variant)).second;
}

void ModelSubmitter::compile_usual_programs() {
    program({ModelProgram::solid});
    program({ModelProgram::cutout});
    program({ModelProgram::merged, model_feature::effects});
}

u32 ModelSubmitter::features_of(Stage stage, u32 states, bool one_state) const {
    u32 features = setting_.features;
    // The upper blend stage has no effects, but shares its programs with the stage that does.
    if (!writes_depth(stage)) features |= model_feature::effects;
    if ((features & model_feature::channels) != 0) return features | model_feature::hd;
    if ((states & surface_flag::hd) == 0) return features;
    return features | model_feature::hd | (one_state && !setting_.classic ? model_feature::only_pbr : 0U);
}

void ModelSubmitter::submit(Stage stage, std::span<const Draw> draws) {
    if (draws.empty()) return;
    if (setting_.submit == Submit::naive || setting_.submit == Submit::instanced) {
        draw_singly(stage, draws);
    } else if (setting_.submit == Submit::indirect || stage == Stage::base) {
        // Base layers have at most eight states, and gain from real culling and early depth tests.
        draw_by_state(stage, draws);
    } else {
        draw_merged(stage, draws);
    }
}

void ModelSubmitter::use_state(Stage stage, u32 state) {
    const auto filter = filter_of(state);
    const ModelProgram kind = filter == mdx::FilterMode::opaque ? ModelProgram::solid : ModelProgram::cutout;
    device_->use(program({kind, features_of(stage, state, true)}),
                 {.blend = blend_of(stage, filter),
                  .cull = (state & surface_flag::two_sided) == 0,
                  .depth_test = (state & surface_flag::no_depth_test) == 0,
                  .depth_write = writes_depth(stage)});
}

void ModelSubmitter::draw_singly(Stage stage, std::span<const Draw> draws) {
    const bool instanced = setting_.submit == Submit::instanced;
    bind_records(*device_, draws, !instanced);

    u32 record = 0;
    u32 state = ~0U;
    for (const Draw& draw : draws) {
        if (draw.state != state) use_state(stage, state = draw.state);
        const u32 at_once = instanced ? draw.item_count : 1;
        for (u32 done = 0; done < draw.item_count; done += at_once)
            device_->draw_elements(index_type, command_of(draw, at_once, record++));
    }
}

ModelSubmitter::Commands ModelSubmitter::write_commands(std::span<const Draw> draws, bool both_windings) {
    bind_records(*device_, draws, false);
    Commands written{device_->reserve(draws.size() * sizeof(gl::DrawCommand))};
    auto* commands = reinterpret_cast<gl::DrawCommand*>(written.slice.data);
    for (u32 i = 0; i < draws.size(); ++i) {
        const Draw& draw = draws[i];
        gl::DrawCommand command = command_of(draw, draw.item_count, i);
        if (both_windings && (draw.state & surface_flag::two_sided) != 0) {
            command.first_index = draw.first_paired_index;
            command.index_count *= 2;
        }
        commands[i] = command;
        written.triangles += triangles_of(draw);
        written.states |= draw.state;
        written.modulates |= filter_of(draw.state) >= mdx::FilterMode::modulate;
    }
    return written;
}

void ModelSubmitter::draw_by_state(Stage stage, std::span<const Draw> draws) {
    const gl::Slice commands = write_commands(draws).slice;
    for (std::size_t begin = 0, end = 0; begin < draws.size(); begin = end) {
        u64 triangles = 0;
        for (; end < draws.size() && draws[end].state == draws[begin].state; ++end)
            triangles += triangles_of(draws[end]);
        use_state(stage, draws[begin].state);
        device_->multi_draw(index_type, commands, begin, end - begin, triangles);
    }
}

void ModelSubmitter::draw_merged(Stage stage, std::span<const Draw> draws) {
    // Depth that is written must be that of the stored winding, which later layers are tested against.
    const bool cull = !writes_depth(stage);
    const Commands commands = write_commands(draws, cull);
    // A second source slows blending, and only modulating needs it.
    const ModelVariant variant{commands.modulates ? ModelProgram::dual_source : ModelProgram::merged,
                               features_of(stage, commands.states, false) | (cull ? 0U : model_feature::discard_backs)};
    device_->use(program(variant),
                 {.blend = commands.modulates ? gl::Blend::dual_source : blend_of(stage, mdx::FilterMode::blend),
                  .cull = cull,
                  .depth_write = writes_depth(stage)});
    device_->multi_draw(index_type, commands.slice, 0, draws.size(), commands.triangles);
}

void ModelSubmitter::submit_depth_only(std::span<const Draw> draws) {
    if (draws.empty()) return;
    const Commands commands = write_commands(draws);
    device_->use(program({ModelProgram::depth_only}), {.cull = false});
    device_->multi_draw(index_type, commands.slice, 0, draws.size(), commands.triangles);
}

} // namespace farsight
