#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "formats/placements.h"
#include "world/pathing/cells.h"

namespace farsight {

struct Document;
struct Image;

// The flags that an object adds to the cells below it, as it lies when facing south.
struct Footprint {
    PathingMap grid;
    bool exact = true; // false for a likeness of an image that only the game has; its grid may then be empty

    ivec2 size() const { return {grid.width, grid.height}; }
};

// Red blocks walking, green flying and blue building.
Footprint footprint_from_image(const Image& image);
// What the name of a stock image, such as PathTextures\4x4Default.tga, says about it.
Footprint footprint_from_name(std::string_view path);

// A footprint where an object stands.
struct Stamp {
    std::shared_ptr<const Footprint> footprint; // null for none
    Rect cells;                                 // it may overhang the map
    int quarter_turns = 0;                      // anticlockwise

    // `cell` must be one of `cells`.
    u8 at(ivec2 cell) const;
    bool operator==(const Stamp&) const = default;
};

// The World Editor bakes doodads into the pathing file. The game adds destructibles and buildings as it starts.
enum class Stamper { editor, game };

// Finds and remembers the footprints of a map's types. Make a new one when its catalogue or assets change.
class Footprints {
public:
    Stamp stamp_of(const Document& map, const Placement& placement);
    Stamper stamper_of(const Document& map, const Placement& placement);
    // The nearest position at which the footprint's edges lie on the World Editor's grid of half tiles.
    vec2 snapped(const Document& map, const Placement& placement);

private:
    struct Type {
        std::shared_ptr<const Footprint> alive;
        std::shared_ptr<const Footprint> dead;
        Stamper stamper = Stamper::game;
    };

    const Type& type_of(const Document& map, const Placement& placement);
    std::shared_ptr<const Footprint> named(const Document& map, const std::string& path);

    std::unordered_map<u64, Type> types_;
    std::unordered_map<std::string, std::shared_ptr<const Footprint>> by_path_;
};

} // namespace farsight
