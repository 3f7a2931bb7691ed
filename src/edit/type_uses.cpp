#include "edit/type_uses.h"

#include "core/text.h"

#include "formats/map_info.h"
#include "world/map_types.h"
#include "world/object_schema.h"
#include "world/script_link.h"

namespace farsight {
namespace {

bool carries_type(const Placement& placement, FourCC id) {
    const auto has = [&](const auto& list) {
        return std::ranges::any_of(list, [&](const auto& entry) { return entry.type == id; });
    };
    return (placement.skin == id && placement.type != id) || std::ranges::any_of(placement.item_sets, has) ||
           has(placement.unit.inventory) || has(placement.unit.abilities) || has(placement.unit.random_choices);
}

bool value_lists(const ObjectChange& change, std::string_view id) {
    const auto* text = std::get_if<std::string>(&change.value);
    return text && text->find(id) != std::string::npos &&
           std::ranges::any_of(split(*text, ','), [&](std::string_view item) { return trim(item) == id; });
}

// As 'h001', "h001" or a number.
bool script_names_type(const MapScript& script, FourCC id) {
    for (u32 i = 0; i < script.tokens().size(); ++i) {
        const ScriptToken::Kind kind = script.tokens()[i].kind;
        if (kind == ScriptToken::Kind::name || kind == ScriptToken::Kind::symbol) continue;
        if (script.type_id({i, i + 1}) == id) return true;
        if (kind == ScriptToken::Kind::string && script.string({i, i + 1}) == id.text()) return true;
    }
    return false;
}

} // namespace

std::vector<PlacementId> placed_of_type(const Document& map, ObjectFile kind, FourCC id) {
    std::vector<PlacementId> ids;
    for (const Placement& placement : map.placements) {
        const bool of_kind = placement.kind == PlacementKind::unit
                                 ? kind <= ObjectFile::items
                                 : kind == ObjectFile::destructibles || kind == ObjectFile::doodads;
        if (of_kind && placement.type == id) ids.push_back(placement.id);
    }
    return ids;
}

std::vector<std::string> uses_of_type(const Document& map, ObjectFile kind, FourCC id) {
    std::vector<std::string> uses;
    const auto count = [&](const std::vector<PlacementId>& ids, std::string_view before) {
        if (ids.empty()) return;
        const vec3 at = map.find(ids.front())->position;
        uses.push_back(fmt::format("{}{} placed object{} at ({:.0f}, {:.0f})", before, ids.size(),
                                   ids.size() == 1 ? "" : "s, the first", at.x, at.y));
    };
    count(placed_of_type(map, kind, id), "");
    std::vector<PlacementId> carriers;
    for (const Placement& placement : map.placements) {
        if (carries_type(placement, id)) carriers.push_back(placement.id);
    }
    count(carriers, "the skin, drops, items or abilities of ");

    const std::string text = id.text();
    for (std::size_t other = 0; other < object_kind_names.size(); ++other) {
        for (const MapType& type : map_types(map, static_cast<ObjectFile>(other))) {
            for (const ObjectChange* change : type.changes) {
                if (type.id == id || !value_lists(*change, text)) continue;
                uses.push_back(
                    fmt::format("the {} {} ({})", object_kind_names[other], type.id.text(), change->field.text()));
                break;
            }
        }
    }
    if (map.info() && as_text(map.info()->tables).find(text) != std::string_view::npos)
        uses.emplace_back("the map's tech tree, upgrades or random tables");
    if (const ScriptLink* link = script_link(map); link && script_names_type(link->script->code, id))
        uses.emplace_back("the script");
    return uses;
}

} // namespace farsight
