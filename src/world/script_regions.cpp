#include "world/script_regions.h"

#include <algorithm>
#include <cctype>

namespace farsight {
namespace {

// Scripts hold tenths, and a centre is worked out from two such edges.
bool same_to_a_tenth(vec2 a, vec2 b) {
    return glm::all(glm::lessThanEqual(glm::abs(a - b), vec2(0.11f)));
}

std::optional<vec2> point_in_call(const MapScript& script, const ScriptCall& call, std::size_t first) {
    const std::optional<float> x = script.real(call.arguments[first]);
    const std::optional<float> y = script.real(call.arguments[first + 1]);
    return x && y ? std::optional(vec2(*x, *y)) : std::nullopt;
}

std::string_view variable_passed_to(const MapScript& script, TokenSpan value, std::string_view function) {
    const std::optional<ScriptCall> call = script.call(value);
    return call && call->name == function && call->arguments.size() == 1 ? script.name(call->arguments[0]) : "";
}

std::string letters_and_digits_of(std::string_view name) {
    std::string kept;
    std::ranges::copy_if(name, std::back_inserter(kept), [](u8 c) { return c < 128 && std::isalnum(c) != 0; });
    return kept;
}

} // namespace

bool ScriptRect::has_edges_of(const Region& region) const {
    return same_to_a_tenth(min, region.min) && same_to_a_tenth(max, region.max);
}

ScriptRects find_rects(const MapScript& script, const ScriptReach& main) {
    ScriptRects rects;
    for (std::size_t i = 0; i < main.statements.size(); ++i) {
        const ScriptStatement& statement = main.statements[i];
        if (statement.depth > 0 || statement.target.empty()) continue;
        const std::optional<ScriptCall> call = script.call(statement.value);
        if (!call || call->name != "Rect" || call->arguments.size() != 4) continue;
        const std::optional<vec2> min = point_in_call(script, *call, 0);
        const std::optional<vec2> max = point_in_call(script, *call, 2);
        if (min && max) rects.try_emplace(statement.target, ScriptRect{*min, *max, i});
    }
    return rects;
}

bool ScriptDestination::is_centre_of(const Region& region) const {
    return same_to_a_tenth(point, (region.min + region.max) / 2.0f);
}

std::optional<ScriptDestination> destination_in_script(const MapScript& script, const ScriptCreation& waygate,
                                                       const ScriptRects& rects) {
    for (const FieldStatement& entry : waygate.fields) {
        if (entry.field != ScriptField::waygate) continue;
        const std::optional<ScriptCall> call =
            script.call({entry.span.begin + (script.is_lua() ? 0 : 1), entry.span.end});
        if (!call || call->name != "WaygateSetDestination" || call->arguments.size() != 3) continue;
        if (const std::optional<vec2> point = point_in_call(script, *call, 1)) return ScriptDestination{*point};
        const auto found = rects.find(variable_passed_to(script, call->arguments[1], "GetRectCenterX"));
        if (found != rects.end() && variable_passed_to(script, call->arguments[2], "GetRectCenterY") == found->first)
            return ScriptDestination{(found->second.min + found->second.max) / 2.0f, found->first, &found->second};
    }
    return {};
}

// Regions often share a centre, so their edges and then their names decide.
const Region* region_of_destination(const ScriptDestination& destination, std::span<const Region> regions) {
    const std::string variable = letters_and_digits_of(destination.variable);
    const auto best = std::ranges::max_element(regions, {}, [&](const Region& region) {
        const bool same_edges = destination.rect && destination.rect->has_edges_of(region);
        return std::tuple(destination.is_centre_of(region), same_edges,
                          same_edges && variable == "ggrct" + letters_and_digits_of(region.name));
    });
    return best != regions.end() && destination.is_centre_of(*best) ? &*best : nullptr;
}

} // namespace farsight
