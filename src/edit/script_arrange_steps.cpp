#include <array>

#include "edit/arrange.h"
#include "edit/script_steps.h"

namespace farsight {

void align_step(ScriptRun& run, JsonFields& fields) {
    constexpr std::array<const char*, 6> names{"west", "east", "south", "north", "row", "column"};
    align_objects(run.session, run.selected(), static_cast<Alignment>(required(fields.choice("to", names), "to")));
}

void distribute_step(ScriptRun& run, JsonFields& fields) {
    constexpr std::array<const char*, 2> names{"x", "y"};
    distribute_objects(run.session, run.selected(), required(fields.choice("along", names), "along"));
}

void replace_step(ScriptRun& run, JsonFields& fields) {
    const std::string type = required(fields.text("type"), "type");
    const auto kind_of = [&run](PlacementId id) {
        if (!run.document.find(id)) fail("there is no object {}", id);
        return run.document.find(id)->kind;
    };
    Placement like{.kind = kind_of(run.selected().front())};
    for (const PlacementId id : run.selected()) {
        if (kind_of(id) != like.kind) fail("both doodads and units are selected; select one \"kind\"");
    }
    if (like.kind == PlacementKind::model) like.model = type;
    if (like.kind != PlacementKind::model) like.type = type_id(type);
    warn_if_unknown(run.session, like);
    replace_objects(run.session, run.selected(), like);
}

} // namespace farsight
