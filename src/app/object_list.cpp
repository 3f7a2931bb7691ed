#include "app/object_list.h"

#include "core/unicode.h"
#include "world/appearance.h"
#include "world/script_link.h"

namespace farsight {

Json objects_json(const Document& document) {
    constexpr const char* kinds[] = {"doodad", "unit", "terrain_doodad", "model"};
    Json list = Json::array();
    for (const Placement& object : document.placements) {
        const bool is_unit = object.kind == PlacementKind::unit;
        const bool is_model = object.kind == PlacementKind::model;
        const vec3 at = object.position;
        Json& entry = list.push_back({
            {"kind", kinds[static_cast<int>(object.kind)]},
            {"type", is_model ? object.model : object.type.text()},
            {"owner", is_unit || is_model ? Json(player_number(object.owner, false)) : Json()},
            {"position", Json::array({Json::shortest(at.x), Json::shortest(at.y), Json::shortest(at.z)})},
            {"facing", Json::shortest(glm::degrees(object.facing))},
            {"source", is_unit && units_come_from_script(document) ? "script" : "file"},
        });
        if (!is_model) entry["category"] = name_of(appearance_of(document, object, ArtMode::sd).category);
    }
    return list;
}

void print_objects(const Document& document) {
    const Json list = objects_json(document);
    for (const Json& object : list.values()) {
        fmt::print("{:<14} {}  owner {:<4}  at {}  facing {}  from the {}\n", object["kind"].text(),
                   terminal_safe(object["type"].text()), object["owner"].is_null() ? "none" : object["owner"].dump(),
                   object["position"].dump(), object["facing"].dump(), object["source"].text());
    }
}

} // namespace farsight
