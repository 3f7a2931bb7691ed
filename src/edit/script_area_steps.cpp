#include "edit/areas.h"
#include "edit/scatter.h"
#include "edit/script_steps.h"
#include "edit/symmetry.h"
#include "platform/paths.h"
#include "storage/assets.h"
#include "world/open.h"

namespace farsight {
namespace {

Rect box_corners(const Document& map, const std::vector<float>& box) {
    return corners_between(map, {box[0], box[1]}, {box[2], box[3]});
}

std::vector<Scatter::Share> read_shares(ScriptRun& run, JsonFields& fields) {
    const Json* types = fields.find("types");
    std::vector<Scatter::Share> shares;
    for (const Json& type : types ? types->values() : std::span<const Json>())
        shares.push_back({type_id(in_file("types", [&] { return type.text(); }))});
    if (types && types->is_object()) {
        JsonFields weights(*types);
        for (const Json::Member& member : types->members())
            shares.push_back(
                {type_id(member.key), required(weights.number(member.key.c_str(), 0.001f, 1000), member.key.c_str())});
    }
    if (shares.empty())
        fail(R"("types" must be a list of ids, or ids with their weights, such as {{"LTlt": 3, "LRrk": 1}})");
    for (const Scatter::Share& share : shares) warn_if_unknown(run.session, {.type = share.type});
    return shares;
}

} // namespace

void symmetry_step(ScriptRun& run, JsonFields& fields) {
    run.session.set_symmetry(static_cast<Symmetry>(required(fields.choice("mode", symmetry_names), "mode")));
}

void copy_across_step(ScriptRun& run, JsonFields& fields) {
    constexpr std::array names{"east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast"};
    const float angle = static_cast<float>(required(fields.choice("from", names), "from")) * pi / 4;
    const auto mode = fields.choice("mode", symmetry_names);
    copy_across(run.session, mode ? static_cast<Symmetry>(*mode) : run.session.symmetry(),
                glm::round(vec2(std::cos(angle), std::sin(angle))));
}

void copy_area_step(ScriptRun& run, JsonFields& fields) {
    const std::vector<float> box = required(fields.numbers("box", 4, 4), "box");
    std::optional<Document> other;
    if (std::optional<std::string> file = fields.text("map")) {
        std::ranges::replace(*file, '\\', '/');
        Warnings not_of_this_map;
        Progress progress;
        other = open_document(run.folder / to_path(*file), run.document.assets->game(), not_of_this_map, progress);
    }
    const Document& map = other ? *other : run.document;
    run.area = std::make_shared<CopiedArea>(copy_area(map, box_corners(map, box)));
}

void paste_area_step(ScriptRun& run, JsonFields& fields) {
    if (!run.area) fail("no area has been copied");
    const int degrees = fields.whole("turn", -360, 360).value_or(0);
    if (degrees % 90 != 0) fail("\"turn\" must be a multiple of 90");
    const PlanTurn turn{fields.flag("flip").value_or(false), (degrees / 90 + 4) % 4};
    run.selection = paste_area(run.session, *run.area, required(fields.point("at"), "at"), turn);
}

void fill_step(ScriptRun& run, JsonFields& fields) {
    if (!run.document.map()) fail("only a map has kinds of ground");
    required(fields.text("ground"), "ground");
    const int ground = index_of_id(fields, "ground", run.document.map()->terrain.ground_ids);
    const auto box = fields.numbers("box", 4, 4);
    const auto at = fields.point("at");
    if (box.has_value() == at.has_value()) fail(R"(give either "box" or "at")");
    box ? fill_corners(run.session, box_corners(run.document, *box), ground) : flood_ground(run.session, *at, ground);
}

void scatter_step(ScriptRun& run, JsonFields& fields) {
    if (!run.document.map()) fail("the scatter brush is for maps");
    Scatter scatter{read_shares(run, fields)};
    scatter.radius = fields.number("radius", 0.5f, Scatter::largest_radius).value_or(scatter.radius);
    scatter.density = fields.number("density", 0, 1).value_or(scatter.density);
    scatter.spacing = fields.number("spacing", Scatter::least_spacing, 4096).value_or(scatter.spacing);
    scatter.erase = fields.flag("erase").value_or(false);
    scatter.seed = fields.whole("seed", 0, most_int).value_or(0);
    PlacingRules rules(run.document);
    const std::vector<vec2> points = required(fields.points("at"), "at");
    for (const vec2 point : points) {
        check_reaches_ground(run.document.ground, point, scatter.radius);
        scatter_objects(run.session, rules, scatter, point);
    }
}

} // namespace farsight
