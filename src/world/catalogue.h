#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/art_mode.h"
#include "core/error.h"
#include "formats/wts.h"
#include "world/appearance.h"

namespace farsight {

class Assets;
class MapContent;

struct PaletteEntry {
    PlacementKind kind = PlacementKind::doodad;
    Category category = Category::doodad;
    FourCC type;
    std::string name;
    bool custom = false; // defined by the map
};

// Texture names go to Assets::find as they are; it handles extensions, tileset layers and "_diffuse".
struct GroundArt {
    std::string name;
    std::string texture;
    bool walkable = true;
    bool flyable = true;
    bool buildable = true;
};

struct CliffArt {
    std::string name;
    std::string texture;
    FourCC ground;            // drawn on the tiles beside the cliff
    std::string cliff_models; // "Cliffs" or "CityCliffs": Doodads\Terrain\<this>\<this>AABB0.mdx
    std::string ramp_models;  // "CliffTrans" or "CityCliffTrans"
};

struct WaterArt {
    float offset = 0; // added to the stored water level, in world units
    std::vector<std::string> frames;
    float frames_per_second = 0;
    // RGBA in 0..1: at the least and the greatest depth of each band.
    std::array<vec4, 2> shallow{};
    std::array<vec4, 2> deep{};
    bool lit = true;
    bool impassable = false;
    std::array<std::string, 3> shore_models; // inner corner, straight, outer corner; empty for none
};

// The game's tables with a map's object data merged over them. Works without game data too: stock types then come
// from the built-in table. Safe to use from many threads at once.
class Catalogue {
public:
    // Knows only the built-in table.
    Catalogue();
    // Reads the game's tables, where damage is a warning, and adds the map's object data and strings.
    Catalogue(const Assets& assets, const MapContent& content, Warnings& warnings);
    // After an edit: the game's tables of `earlier`, without reading them again.
    Catalogue(const Catalogue& earlier, const MapContent& content);
    ~Catalogue();

    // `skin` may be zero. Answers are remembered, and live as long as the catalogue.
    const Appearance& appearance(PlacementKind kind, FourCC type, FourCC skin, int variation, ArtMode mode) const;

    // Every type that a table or the map defines, sorted by category and name. Without game data, add the types
    // that are already placed.
    std::vector<PaletteEntry> palette() const;

    // Empty where the tables do not say.
    std::optional<GroundArt> ground(FourCC id) const;
    std::optional<CliffArt> cliff(FourCC id) const;
    std::optional<WaterArt> water(char tileset) const;
    std::optional<std::string> blight_texture(char tileset) const;
    // From the tables, else from a built-in list.
    std::string tileset_name(char tileset) const;
    float water_offset(char tileset) const;
    // Of the editor's data and strings, and the game's misc data. Empty if there is none.
    std::string_view setting(const std::string& section, const std::string& key) const;

    const StringTable& strings() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace farsight
