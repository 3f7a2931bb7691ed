#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/art_mode.h"
#include "formats/map_grids.h"
#include "formats/map_terrain.h"
#include "formats/placements.h"
#include "world/heightfield.h"
#include "world/landscape.h"
#include "world/map_content.h"

namespace farsight {

class Assets;
class Catalogue;
class Source;
struct Appearance;
struct Import;
struct MapCamera;
struct MapInfo;
struct Region;
struct ScriptLink;

// A Warcraft III map, but for its placements, which the Document holds.
struct Map {
    MapTerrain terrain;
    std::optional<PathingMap> pathing; // empty where the map has none that can be read
    PlacementLayout doodad_layout;
    PlacementLayout unit_layout;
    MapContent content;
    std::shared_ptr<const ScriptLink> script; // which statements create which objects; may be null
};

// A model opened on its own, as the one placement.
struct LoneModel {};

// What is open, as a plain value: what every kind has, and a body for the rest. Once it is on screen, only an
// EditSession changes it.
struct Document {
    // Without a body it is a bare arrangement of models.
    std::variant<std::monostate, Map, Landscape, LoneModel> body;

    std::filesystem::path path; // empty for demos and for maps never saved
    std::string name;           // for display
    u64 disk_stamp = 0;         // disk_stamp_of(path) when it was opened or last saved

    Heightfield ground;                // for a map, derived from its terrain; empty for a model
    std::vector<Placement> placements; // by ascending id, which within each kind is file order
    PlacementId next_id = 1;

    std::shared_ptr<const Source> files; // a map's files as opened or last saved; may be null for other kinds
    std::shared_ptr<const Assets> assets;
    std::shared_ptr<const Catalogue> catalogue; // may be null if every placement is of kind `model`

    Document();
    Document(const Document& other);
    Document(Document&& other) noexcept;
    Document& operator=(const Document& other);
    Document& operator=(Document&& other) noexcept;
    ~Document();

    // Null for another kind.
    const Map* map() const { return std::get_if<Map>(&body); }
    Map* map() { return std::get_if<Map>(&body); }
    const Landscape* landscape() const { return std::get_if<Landscape>(&body); }
    Landscape* landscape() { return std::get_if<Landscape>(&body); }
    bool is_lone_model() const { return std::holds_alternative<LoneModel>(body); }

    // A map's parts: null or empty where there is none that can be read. An edit of the part ends their life.
    template <class T>
    const T* part(std::string_view file = {}) const {
        return map() ? map()->content.find<T>(file) : nullptr;
    }
    const MapInfo* info() const;
    std::span<const Region> regions() const;
    std::span<const MapCamera> cameras() const;
    std::span<const Import> imports() const;

    // Null if there is none.
    const Placement* find(PlacementId id) const;
    Placement* find(PlacementId id);
    // Appends under a fresh id.
    PlacementId add(Placement placement);
    std::size_t count(PlacementKind of_kind) const;

    char tileset() const { return map() ? map()->terrain.tileset : 'L'; }
    // The map's string for a TRIGSTR_ reference, or else `stored`, without colour codes.
    std::string text(std::string_view stored) const;
};

// Without the game's |cAARRGGBB and |r codes, and with |n as a line break.
std::string without_colour_codes(std::string_view text);

Appearance appearance_of(const Document& document, const Placement& placement, ArtMode art);
// Model space to world space, with the type's scale, fly height and tilt.
mat4 transform_of(const Document& document, const Placement& placement, const Appearance& appearance);
// The team colour's number: 0 to 23 for players, 24 to 27 for the neutrals whatever the map's age.
int team_of(const Document& document, const Placement& placement, const Appearance& appearance);

} // namespace farsight
