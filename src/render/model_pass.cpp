#include "render/model_pass.h"

namespace farsight {

ModelPass::ModelPass(gl::Device& device, const Scene& scene)
    : store_(device, scene), planner_(scene), submitter_(device) {}

void ModelPass::apply(gl::Device& device, std::span<const u32> changed_instances) {
    store_.update(device, changed_instances);
    planner_.update(changed_instances);
}

ModelPass::Streamed ModelPass::stream(gl::Device& device, const DrawList& list) {
    const auto local = [&](const auto& values) { return device.local_copy(device.stream(values)); };
    return {local(list.items), local(list.joints), local(list.surfaces), local(list.quads)};
}

void ModelPass::bind(const Frame& frame, const Streamed& streamed) const {
    store_.bind(frame.device);
    streamed.items.bind(GL_SHADER_STORAGE_BUFFER, model_binding::items);
    streamed.joints.bind(GL_SHADER_STORAGE_BUFFER, model_binding::joints);
    streamed.surfaces.bind(GL_SHADER_STORAGE_BUFFER, model_binding::surfaces);
    streamed.quads.bind(GL_SHADER_STORAGE_BUFFER, model_binding::quads);
}

void ModelPass::plan(const Frame& frame) {
    planner_.plan({frame.view, frame.options, frame.repeats, store_.places()}, list_);
}

void ModelPass::upload(const Frame& frame) {
    submitter_.set_needs_world(frame.options.shadow_map || frame.atmosphere.has_fog() || frame.atmosphere.lamps);
    streamed_ = stream(frame.device, list_);
    frame.stats.instances_drawn = list_.items.size();
}

void ModelPass::draw_opaque(const Frame& frame) {
    bind(frame, streamed_);
    for (const Stage stage : {Stage::base, Stage::upper_solid}) submitter_.submit(stage, list_[stage], frame.options);
}

void ModelPass::draw_upper_blend(const Frame& frame) {
    bind(frame, streamed_);
    submitter_.submit(Stage::upper_blend, list_[Stage::upper_blend], frame.options);
}

void ModelPass::draw_transparent(const Frame& frame) {
    bind(frame, streamed_);
    submitter_.submit(Stage::transparent, list_[Stage::transparent], frame.options);
}

void ModelPass::draw_casters(const Frame& frame, const View& light) {
    planner_.plan({light, frame.options, frame.repeats, store_.places(), true}, caster_list_);
    bind(frame, stream(frame.device, caster_list_));
    for (const Stage stage : {Stage::base, Stage::upper_solid}) submitter_.submit_depth_only(caster_list_[stage]);
}

} // namespace farsight
