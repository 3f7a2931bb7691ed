#pragma once

#include <string>

#include "formats/image.h"

namespace farsight {

class ArtReader;

inline constexpr int stand_in_relief_side = 64;

// The pictures of one ground type: 4 by 4 cells, and as many again if it is extended.
struct GroundAtlas {
    Image colour;
    Image normals; // these two are empty unless the art is HD
    Image orm;
    bool stand_in = false;

    // Adds the HD maps that lie beside the picture of this name.
    static GroundAtlas from_file(Image colour, const std::string& name, ArtReader& reader);

    bool is_extended() const { return colour.width >= 2 * colour.height; }
    bool has_clear_full_cells() const;
    // Cut out, so that neighbours in the atlas do not bleed into its edges, and multiplied by alpha.
    Image colour_of(int cell) const;
    // Slope east and south, roughness and occlusion. A stand-in's comes from its brightness; classic art is flat.
    Image relief_of(int cell) const;
};

} // namespace farsight
