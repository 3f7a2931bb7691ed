#include "edit/script.h"

#include "edit/brushes.h"
#include "edit/script_steps.h"

namespace farsight {

ScriptStep place_step, select_step, move_step, rotate_step, scale_step, set_step, duplicate_step;
ScriptStep copy_step, paste_step, delete_step;
ScriptStep align_step, distribute_step, replace_step;
ScriptStep import_heightmap_step;
ScriptStep rebuild_step;
ScriptStep symmetry_step, copy_across_step, copy_area_step, paste_area_step, fill_step, scatter_step;
ScriptStep region_step, camera_step, properties_step, player_step, force_step;
ScriptStep ground_type_step, cliff_type_step, tileset_step, playable_area_step, resize_step;
ScriptStep import_step, rename_import_step, remove_import_step, define_step;

namespace {

void undo_step(ScriptRun& run, JsonFields&) {
    if (!run.session.undo()) fail("there is nothing to undo");
}

void redo_step(ScriptRun& run, JsonFields&) {
    if (!run.session.redo()) fail("there is nothing to redo");
}

// Besides the brushes.
constexpr ScriptOperation script_operations[] = {
    {"place", place_step},
    {"select", select_step, false},
    {"move", move_step},
    {"rotate", rotate_step},
    {"scale", scale_step},
    {"set", set_step},
    {"align", align_step},
    {"distribute", distribute_step},
    {"replace", replace_step},
    {"duplicate", duplicate_step},
    {"copy", copy_step, false},
    {"paste", paste_step},
    {"delete", delete_step},
    {"import_heightmap", import_heightmap_step},
    {"rebuild", rebuild_step},
    {"symmetry", symmetry_step, false},
    {"copy_across", copy_across_step},
    {"copy_area", copy_area_step, false},
    {"paste_area", paste_area_step},
    {"fill", fill_step},
    {"scatter", scatter_step},
    {"region", region_step},
    {"camera", camera_step},
    {"properties", properties_step},
    {"player", player_step},
    {"force", force_step},
    {"ground_type", ground_type_step},
    {"cliff_type", cliff_type_step},
    {"tileset", tileset_step},
    {"playable_area", playable_area_step},
    {"resize", resize_step},
    {"import", import_step},
    {"rename_import", rename_import_step},
    {"remove_import", remove_import_step},
    {"define", define_step},
    {"undo", undo_step, false},
    {"redo", redo_step, false},
};

void run_step(ScriptRun& run, const Json& edit, std::span<const ScriptOperation> operations) {
    std::vector<const char*> names(brush_names.begin(), brush_names.end());
    for (const ScriptOperation& operation : operations) names.push_back(operation.name);
    JsonFields fields(edit);
    const std::size_t index = required(fields.choice("op", names), "op");
    const ScriptOperation* operation = index < brush_names.size() ? nullptr : &operations[index - brush_names.size()];
    if (!operation || (operation->run != select_step && operation->run != delete_step)) run.session.settle();
    const auto commands = [&] {
        operation ? operation->run(run, fields) : stroke_step(run, fields, static_cast<BrushKind>(index));
        fields.refuse_others();
    };
    using enum EditSession::IfEmpty;
    run.session.run(names[index], commands, !operation || operation->is_edit ? keep : drop);
}

std::string step_name(std::size_t index, const Json& edit) {
    const Json& name = edit["op"];
    return fmt::format("step {}{}", index + 1, name.is_string() ? fmt::format(" ({})", name.text()) : "");
}

} // namespace

Ids ScriptRun::selected() {
    std::erase_if(selection, [&](PlacementId id) { return !document.find(id); });
    if (selection.empty()) fail("nothing is selected; put a \"select\" or \"place\" step first");
    return selection;
}

void run_script(EditSession& session, ByteView bytes, const std::filesystem::path& folder,
                std::span<const ScriptOperation> further) {
    if (session.document().is_lone_model()) fail("a model cannot be edited; only maps and scenes can");
    const Json script = Json::parse(as_text(bytes));
    JsonFields fields(script);
    const int version = required(fields.whole("version", 0, most_int), "version");
    if (version != script_version)
        fail("script version {} is not known; this program reads {}", version, script_version);
    const Json* edits = fields.find("edits");
    if (!edits || !edits->is_array()) fail("\"edits\" must be a list of steps");
    fields.refuse_others();

    std::vector<ScriptOperation> operations(std::begin(script_operations), std::end(script_operations));
    operations.insert(operations.end(), further.begin(), further.end());
    ScriptRun run{session, session.document(), folder};
    try {
        for (std::size_t i = 0; i < edits->size(); ++i)
            in_file(step_name(i, edits->at(i)), [&] { run_step(run, edits->at(i), operations); });
    } catch (...) {
        session.settle();
        throw;
    }
    session.settle();
}

} // namespace farsight
