#include "core/limits.h"
#include "edit/placing_rules.h"
#include "edit/script_steps.h"
#include "edit/script_unit_fields.h"
#include "edit/selection.h"
#include "world/appearance.h"
#include "world/object_index.h"

namespace farsight {
namespace {

constexpr std::array<const char*, 4> kind_names{"doodad", "unit", "terrain_doodad", "model"};

void read_object_fields(JsonFields& fields, const Document& document, Placement& placement) {
    const auto angle = [&](const char* key, float& radians) {
        if (const auto degrees = fields.number(key)) radians = glm::radians(*degrees);
    };
    const auto whole = [&](const char* key, auto& value, int least, int most) {
        value = fields.whole(key, least, most).value_or(value);
    };
    const bool is_unit = placement.kind == PlacementKind::unit;
    angle("facing", placement.facing);
    if (!is_unit) placement.scale = fields.scale("scale").value_or(placement.scale);
    if (is_unit || placement.kind == PlacementKind::model) whole("owner", placement.owner, 0, 27);
    if (placement.kind == PlacementKind::model) return;
    whole("variation", placement.variation, 0, 255);
    read_typed_fields(fields, document, placement);
    if (is_unit) {
        whole("hit_points", placement.unit.hit_points, -1, 100);
        whole("mana", placement.unit.mana, -1, most_int);
        whole("level", placement.unit.level, 0, most_int);
        whole("gold", placement.unit.gold, 0, most_int);
    } else {
        whole("life", placement.life, 0, 100);
        angle("roll", placement.roll);
        angle("pitch", placement.pitch);
        if (const auto fixed = fields.flag("fixed_height")) set_fixed_height(placement, *fixed);
    }
}

PlacementKind usual_kind_of(const Document& document, const std::string& type) {
    if (!document.map()) return PlacementKind::model;
    const FourCC id = type_id(type);
    const bool unit = id == FourCC("sloc") || (is_type_of(document, PlacementKind::unit, id) &&
                                               !is_type_of(document, PlacementKind::doodad, id));
    return unit ? PlacementKind::unit : PlacementKind::doodad;
}

} // namespace

FourCC type_id(const std::string& text) {
    if (text.size() != 4) fail("the type \"{}\" must be four characters, such as LTlt", text);
    return FourCC(text);
}

void place_step(ScriptRun& run, JsonFields& fields) {
    const std::vector<float> at = required(fields.numbers("at", 2, 3), "at");
    const std::string type = required(fields.text("type"), "type");
    const auto given_kind = fields.choice("kind", kind_names);
    const auto kind = given_kind ? static_cast<PlacementKind>(*given_kind) : usual_kind_of(run.document, type);
    if (kind == PlacementKind::terrain_doodad) fail("a terrain doodad can be duplicated, but not placed");
    const bool is_model = kind == PlacementKind::model;
    Placement placement = new_placement(run.document, kind, is_model ? FourCC() : type_id(type), {at[0], at[1]});
    if (is_model) placement.model = type;
    if (at.size() == 3) placement.position.z = at[2];
    placement.owner = usual_owner(run.document, placement, placement.owner);
    warn_if_unknown(run.session, placement);
    run.selection = {place(run.session, placement)};
    placement = *run.document.find(run.selection.front());
    read_object_fields(fields, run.document, placement);
    set_fields(run.session, placement);
}

void select_step(ScriptRun& run, JsonFields& fields) {
    ObjectQuery query{.type = fields.text("type"), .owner = fields.whole("owner", 0, 27)};
    if (const auto kind = fields.choice("kind", kind_names)) query.kind = static_cast<PlacementKind>(*kind);
    if (const auto box = fields.numbers("box", 4, 4)) {
        query.box.emplace().add(vec3((*box)[0], (*box)[1], 0));
        query.box->add(vec3((*box)[2], (*box)[3], 0));
    }
    const std::optional<int> index = fields.whole("index", 0, limits::placements);
    fields.refuse_others();
    run.selection = find_objects(run.document, run.session.index(), query, index ? *index + 1 : limits::placements);
    if (run.selection.empty()) fail("no object matches");
    if (!index) return;
    if (std::cmp_greater_equal(*index, run.selection.size())) {
        fail("\"index\" is {}, but only {} objects match, counted from 0", *index, run.selection.size());
    }
    run.selection = {run.selection[*index]};
}

void move_step(ScriptRun& run, JsonFields& fields) {
    const std::vector<float> by = required(fields.numbers("by", 2, 3), "by");
    const vec2 wanted = centre_of(run.document, run.selected()) + vec2(by[0], by[1]);
    move_objects(run.session, run.selected(), {by[0], by[1], by.size() == 3 ? by[2] : 0});
    if (glm::distance(wanted, centre_of(run.document, run.selected())) > tile_size) {
        fail("the move would take an object off the map");
    }
}

void rotate_step(ScriptRun& run, JsonFields& fields) {
    rotate_objects(run.session, run.selected(), glm::radians(required(fields.number("by"), "by")));
}

void scale_step(ScriptRun& run, JsonFields& fields) {
    scale_objects(run.session, run.selected(), required(fields.scale("by"), "by"));
}

void set_step(ScriptRun& run, JsonFields& fields) {
    const std::optional<std::vector<float>> at = fields.numbers("at", 2, 3);
    const std::optional<std::string> type = fields.text("type");
    for (const PlacementId id : run.selected()) {
        Placement placement = *run.document.find(id);
        if (at) {
            const vec2 plan((*at)[0], (*at)[1]);
            placement.position = {plan, at->size() == 3 ? (*at)[2] : ground_height(run.document.ground, plan)};
        }
        if (type && placement.kind == PlacementKind::model) placement.model = *type;
        if (type && placement.kind != PlacementKind::model) placement.type = type_id(*type);
        // A new type may bring defaults, which must not undo the fields that are given with it.
        if (type && placement.kind == PlacementKind::unit) {
            set_fields(run.session, placement);
            placement = *run.document.find(id);
        }
        read_object_fields(fields, run.document, placement);
        set_fields(run.session, placement);
    }
}

void duplicate_step(ScriptRun& run, JsonFields& fields) {
    run.selection = duplicate_objects(run.session, run.selected(), required(fields.point("by"), "by"));
}

void copy_step(ScriptRun& run, JsonFields&) {
    run.clipboard = copy_objects(run.document, run.selected());
}

void paste_step(ScriptRun& run, JsonFields& fields) {
    if (run.clipboard.placements.empty()) fail("nothing has been copied");
    run.selection = paste_objects(run.session, run.clipboard, required(fields.point("at"), "at"));
}

void delete_step(ScriptRun& run, JsonFields&) {
    const ObjectIndex& index = run.session.index();
    std::erase_if(run.selection, [&](PlacementId id) { return !index.contains(id); });
    run.session.remove_later(run.selected());
}

} // namespace farsight
