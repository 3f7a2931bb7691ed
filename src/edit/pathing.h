#pragma once

#include <functional>

#include "world/document.h"
#include "world/pathing/footprint_layer.h"
#include "world/pathing/terrain_rules.h"

namespace farsight {

// Keeps a map's pathing file in step with its terrain and doodads. The file may also hold what other tools put there,
// so a flag is rewritten only where those two layers now call for something other than when this was made. The result
// depends on the map's state alone, not on the order of edits, and undoing them restores the bytes.
class PathingKeeper {
public:
    // The map must have a pathing file.
    explicit PathingKeeper(const Document& map);

    void follow_corners(Document& map, Rect corners) const;
    // After the catalogue or the assets changed.
    void follow_types(Document& map);

    // Objects are noted one by one as they change, and followed together. Returns what the user should be told.
    void note(PlacementId id) { noted_.push_back(id); }
    std::vector<std::string> follow_objects(Document& map);

    // Remembers the flags that `change` turns in `cells`. painted() must have been given the map's size.
    void paint(PathingMap& pathing, Rect cells, const std::function<void(PathingMap&)>& change);
    // By cell, or empty: which flags were painted in the high byte, and as what in the low one.
    std::vector<u16>& painted() { return painted_; }

private:
    void update(Map& map, Rect tiles) const;
    // True if it is a bridge that came, went or moved.
    bool follow_bridge(const Document& map, PlacementId id, const Placement* placement);

    PathingRules rules_;
    FootprintLayer doodads_;
    std::vector<PlacementId> noted_;
    std::vector<u16> painted_;
    std::unordered_map<PlacementId, vec3> bridges_; // the position and facing of each

    PathingRules first_rules_;
    MapTerrain first_terrain_;
    PathingMap first_doodads_;
    PathingMap first_file_;
    bool first_file_is_blank_;
};

} // namespace farsight
