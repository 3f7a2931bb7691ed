// The game's pathing images, rebuilt from their names.
#include <algorithm>
#include <charconv>

#include "core/text.h"
#include "world/pathing/footprint.h"

namespace farsight {
namespace {

enum class Outline {
    full,
    rimmed,  // a rim that blocks only building
    rounded, // without its corners
    rising,  // a band from south-west to north-east
    falling, // from north-west to south-east
    ends,    // the western and eastern ends
    rising_ends,
};

struct FootprintForm {
    std::string_view name;
    Outline outline = Outline::full;
    int thickness = 0; // of a rim, a band or an end, in cells
    ivec2 size{0};
    u8 flags = solid_cell;
    bool exact = false;
};

using enum Outline;

// These follow a size, as in "4x4Default".
constexpr FootprintForm sized_forms[] = {
    {.name = "default", .exact = true},
    {.name = "simplesolid", .exact = true},
    {.name = "unbuildable", .flags = PathingMap::no_build, .exact = true},
    {.name = "unflyable", .flags = closed_cell, .exact = true},
    {.name = "cyan", .flags = PathingMap::no_build | PathingMap::no_fly, .exact = true},
    {.name = "unbuildableheighta", .flags = PathingMap::no_build},
    {"simple", rimmed, 2},
    {"treeoflife", rimmed, 2},
    {"goldmine", rimmed, 4},
    {"round", rounded},
    {"cross", rounded},
    {"wallfountain", rounded},
    {"diag0", rising, 2},
    {"diag1", falling, 2},
    {"doublecolumn", ends, 4},
};

constexpr FootprintForm named_forms[] = {
    {"citybuilding3-5", full, 0, {10, 6}, solid_cell, true},
    {"citybuilding9-11", full, 0, {6, 10}, solid_cell, true},
    {"fence135", rising, 2, {8, 8}, solid_cell, true},
    {"shortfence135", rising, 2, {4, 4}, solid_cell, true},
    {"fence45", falling, 2, {8, 8}},
    {"log45", rising, 4, {8, 8}},
    {"largerockspire", rounded, 0, {12, 12}},
    {"citybuilding0-2", rounded, 0, {10, 10}},
    {"citybuilding6-8", rounded, 0, {10, 10}},
    {"citybuildinglarge_0", full, 0, {8, 14}},
    {"citybuildinglarge_90", full, 0, {14, 8}},
    {"citybuildinglarge_45", rounded, 0, {12, 12}},
    {"citybuildinglarge_135", rounded, 0, {12, 12}},
    {"cathedral", rounded, 0, {20, 20}},
    {"cityarch", ends, 4, {20, 4}},
    {"cityarch45", rising_ends, 4, {16, 16}},
    {"cityarchangle", rising_ends, 4, {16, 16}},
    {"gate1path", full, 0, {20, 4}},
    {"gate1pathdeath", ends, 4, {20, 4}},
    {"gate2path", rising, 4, {14, 14}},
    {"gate2pathdeath", rising_ends, 4, {14, 14}},
    {"gatelarge1path", full, 0, {28, 4}},
    {"gatelarge1pathdeath", ends, 4, {28, 4}},
    {"rounddoor1path", full, 0, {20, 4}},
    {"rounddoor2path", full, 0, {20, 4}},
    {"stonewall1path", full, 0, {10, 2}},
    {"stonewall2path", rising, 4, {8, 8}},
    {"stonewall3path", full, 0, {2, 10}},
    {"stonewall4path", falling, 4, {8, 8}},
    {"forcewall", full, 0, {20, 2}},
    {"forcewall45", rising, 4, {14, 14}},
    {"undeadnecropolis", rimmed, 2, {16, 16}},
    {"arcaneobservatorypath", rimmed, 2, {16, 16}},
    {"waygate", full, 0, {12, 12}, PathingMap::no_build},
};

u8 flags_in_form(const FootprintForm& form, ivec2 at) {
    const ivec2 from_end = form.size - 1 - at;
    const ivec2 from_edge = glm::min(at, from_end);
    // Bands are made of blocks of 2 x 2.
    const auto in_band = [&](int x) { return std::abs(x / 2 - at.y / 2) < form.thickness / 2; };
    bool inside = true;
    switch (form.outline) {
        case full: break;
        case rimmed: return std::min(from_edge.x, from_edge.y) < form.thickness ? PathingMap::no_build : form.flags;
        case rounded: inside = from_edge.x >= 2 || from_edge.y >= 2; break;
        case rising: inside = in_band(at.x); break;
        case falling: inside = in_band(from_end.x); break;
        case ends: inside = from_edge.x < form.thickness; break;
        case rising_ends:
            inside = std::min(std::max(at.x, at.y), std::max(from_end.x, from_end.y)) < form.thickness;
            break;
    }
    return inside ? form.flags : 0;
}

std::optional<FootprintForm> form_named(std::string_view name) {
    if (const auto* named = std::ranges::find(named_forms, name, &FootprintForm::name); named != std::end(named_forms))
        return *named;

    const char* end = name.data() + name.size();
    u8 width = 0;
    u8 height = 0;
    const char* cross = std::from_chars(name.data(), name.data() + name.size(), width).ptr;
    if (cross == end || *cross != 'x') return std::nullopt;
    const std::string_view rest(std::from_chars(cross + 1, end, height).ptr, end);
    const auto* sized = std::ranges::find(sized_forms, rest, &FootprintForm::name);
    if (sized == std::end(sized_forms)) return std::nullopt;
    FootprintForm form = *sized;
    form.size = {width, height};
    return form;
}

} // namespace

Footprint footprint_from_name(std::string_view path) {
    const std::optional<FootprintForm> form = form_named(lower(without_extension(file_name_of(path))));
    if (!form) return {.exact = false};
    Footprint footprint{blank_pathing(form->size), form->exact};
    for_each_in({{0, 0}, form->size}, [&](ivec2 at) { footprint.grid.at(at.x, at.y) = flags_in_form(*form, at); });
    return footprint;
}

} // namespace farsight
