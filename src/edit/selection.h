#pragma once

#include <string>
#include <vector>

#include "world/catalogue.h"
#include "world/document.h"

// Finding objects, and types to place.
namespace farsight {

class ObjectIndex;

// Objects that meet every condition given.
struct ObjectQuery {
    std::optional<PlacementKind> kind;
    std::optional<std::string> type; // a type id, or a scene's model file
    std::optional<i32> owner;
    std::optional<Box> box; // heights are ignored
};

std::vector<PlacementId> find_objects(const Document& document, const ObjectQuery& query);
// The same, up to the first `most`, at the cost of the objects that come into question.
std::vector<PlacementId> find_objects(const Document& document, const ObjectIndex& index, const ObjectQuery& query,
                                      std::size_t most);

struct PaletteItem {
    PlacementKind kind = PlacementKind::doodad;
    Category category = Category::doodad;
    FourCC type;
    std::string model; // for a scene
    std::string name;
    std::string search_text;
};

// What the tables or the map define and what is already placed, sorted by category and name. Without the game's
// tables, a map also gets some common stock types. A scene gets the models in its folder.
std::vector<PaletteItem> palette_of(const Document& document);
// Whether every word of `search` is in the item's name, id or category.
bool matches(const PaletteItem& item, std::string_view search);

} // namespace farsight
