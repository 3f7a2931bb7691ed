#pragma once

#include <memory>

#include "terrain/cliffs.h"
#include "terrain/error_tree.h"
#include "terrain/water.h"
#include "world/changes.h"

namespace farsight {

// What only Warcraft maps have.
struct MapParts {
    MapParts(const Document& document, ArtReader& reader);

    MapArt art;
    MapSurface surface;
    Cliffs cliffs;
    Water water;
    Grid<u8> baked_shadow; // war3map.shd, softened; empty if it is missing or all lit
};

// A document's ground, ready to draw. Needs no OpenGL. The document must outlive it, and stay in place.
class Terrain {
public:
    Terrain(const Document& document, ArtMode mode);

    // Redoes only what the changes can reach, unless the terrain or war3map.shd was replaced.
    void apply(const Changes& changes);

    // What the last apply() redid, for whoever mirrors this in turn.
    struct Redone {
        bool everything = false;
        Rect area; // tiles and corners; it may overhang the map
    };
    const Redone& redone() const { return redone_; }

    const ErrorTree& errors() const { return errors_; }
    // Null unless the document is a map.
    const MapParts* map() const { return map_.get(); }
    const Image& grain() const { return grain_; }
    const Image& ripples() const { return ripples_; }
    // Whether all the ground's pictures on this tile are transparent.
    bool is_see_through(vec2 position) const;
    // It holds what was missing or damaged, until that is reported.
    ArtReader& reader() const { return *reader_; }

private:
    void build();
    bool fits_document() const;
    Rect update_footprint(PlacementId id);
    void update_map(Rect area);

    const Document* document_;
    std::shared_ptr<ArtReader> reader_;
    ErrorTree errors_;
    std::unique_ptr<MapParts> map_;
    std::map<PlacementId, Rect> footprints_;
    std::vector<FourCC> ground_ids_;
    std::vector<FourCC> cliff_ids_;
    Image grain_;
    Image ripples_;
    Redone redone_;
};

} // namespace farsight
