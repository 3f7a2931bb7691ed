#include "render/model_pass.h"

#include <algorithm>
#include <functional>

#include "core/parallel.h"
#include "scene/scene.h"

namespace farsight {

ModelPass::ModelPass(gl::Device& device, const Scene& scene)
    : store_(device, scene), planner_(scene), submitter_(device) {}

void ModelPass::apply(gl::Device& device, std::span<const u32> changed_instances) {
    store_.update(device, changed_instances);
    planner_.update(changed_instances);
}

ModelPass::Streamed ModelPass::stream(gl::Device& device, const DrawList& list) const {
    const auto room = [&](std::size_t bytes, std::string_view what) {
        device.check_block_size(bytes, what);
        return device.reserve(bytes);
    };
    const Streamed mapped{room(list.items.size() * sizeof(DrawItem), "objects in view"),
                          room(list.joints.size() * sizeof(Affine), "bones in view"),
                          room(list.surfaces.size() * sizeof(PackedSurface), "layers in view"),
                          room(list.quads.size() * sizeof(EffectQuad), "particles in view")};
    // The GPU may be waiting, so long lists are shared out.
    constexpr std::size_t values_per_task = 16384;
    const std::size_t tasks = 1 + (list.items.size() + list.joints.size() + 8 * list.surfaces.size()) / values_per_task;
    parallel_for(tasks, [&](std::size_t task) {
        const auto write = [&](const auto& values, const gl::Slice& slice, auto convert) {
            auto* out = reinterpret_cast<std::decay_t<decltype(convert(values[0]))>*>(slice.data);
            const std::size_t end = values.size() * (task + 1) / tasks;
            for (std::size_t i = values.size() * task / tasks; i < end; ++i) out[i] = convert(values[i]);
        };
        write(list.items, mapped.items, std::identity());
        write(list.joints, mapped.joints, std::identity());
        write(list.surfaces, mapped.surfaces, [&](const SurfaceRecord& surface) { return store_.packed(surface); });
        write(list.quads, mapped.quads, std::identity());
    });
    return {device.local_copy(mapped.items), device.local_copy(mapped.joints), device.local_copy(mapped.surfaces),
            device.local_copy(mapped.quads)};
}

void ModelPass::bind(const Streamed& streamed) const {
    store_.bind();
    streamed.items.bind(GL_SHADER_STORAGE_BUFFER, model_binding::items);
    streamed.joints.bind(GL_SHADER_STORAGE_BUFFER, model_binding::joints);
    streamed.surfaces.bind(GL_SHADER_STORAGE_BUFFER, model_binding::surfaces);
    streamed.quads.bind(GL_SHADER_STORAGE_BUFFER, model_binding::quads);
}

void ModelPass::plan_opaque(const Frame& frame) {
    planner_.plan_opaque({frame.view, frame.options, frame.repeats, store_.places()}, list_);
}

void ModelPass::plan_transparent(const Frame& frame) {
    planner_.plan_transparent({frame.view, frame.options, frame.repeats, store_.places()}, list_);
}

void ModelPass::upload(const Frame& frame) {
    const ViewOptions& options = frame.options;
    const auto feature = [](bool needed, u32 bit) { return needed ? bit : 0; };
    submitter_.begin_frame({.submit = options.submit,
                            .features = feature(frame.atmosphere.has_fog(), model_feature::fog) |
                                        feature(options.shadow_map, model_feature::shadow_map) |
                                        feature(frame.atmosphere.lamps, model_feature::lamps) |
                                        feature(options.channel != Channel::shaded, model_feature::channels),
                            .classic = frame.scene.library().art() == ArtMode::sd});
    streamed_ = stream(frame.device, list_);
    frame.stats.instances_drawn = list_.items.size();
}

void ModelPass::draw(const Frame& frame, Stage stage) {
    if (list_[stage].empty()) return;
    bind(streamed_);
    submitter_.submit(stage, list_[stage]);
    frame.device.use_indices(0);
}

void ModelPass::draw_opaque(const Frame& frame) {
    draw(frame, Stage::base);
    draw(frame, Stage::upper_solid);
}

void ModelPass::draw_upper_blend(const Frame& frame) {
    draw(frame, Stage::upper_blend);
}

void ModelPass::draw_transparent(const Frame& frame) {
    draw(frame, Stage::transparent);
}

bool ModelPass::scales_colours() const {
    const auto doubles = [](const Draw& draw) {
        return (draw.state & surface_flag::filter_mask) == static_cast<u32>(mdx::FilterMode::modulate_2x);
    };
    return std::ranges::any_of(list_.stages, [&](const auto& draws) { return std::ranges::any_of(draws, doubles); });
}

void ModelPass::draw_casters(const Frame& frame, const View& light) {
    planner_.plan_opaque({light, frame.options, frame.repeats, store_.places(), true}, caster_list_);
    bind(stream(frame.device, caster_list_));
    for (const Stage stage : {Stage::base, Stage::upper_solid}) submitter_.submit_depth_only(caster_list_[stage]);
    frame.device.use_indices(0);
}

} // namespace farsight
