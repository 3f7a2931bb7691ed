#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/image.h"
#include "terrain/ground_atlas.h"
#include "world/catalogue.h"

namespace farsight {

class ArtReader;
struct Document;

// Square pictures of one size, each with its mipmaps, for one texture array.
struct ImageStack {
    int side = 0;
    std::vector<TextureData> layers;

    void add(const Image& image);
};

// The pictures on a map's ground, cliffs and water: the game's where they resolve, else stand-ins.
class MapArt {
public:
    // Ranks above every ground index.
    static constexpr int blight = 64;
    // Full cells in an extended atlas.
    static constexpr int variations = 18;

    // `document` and `reader` must outlive it.
    MapArt(const Document& document, ArtReader& reader);

    // Loads those of these ground types that are new.
    void require(std::span<const int> grounds);
    // Layers of ground_cells(), for a loaded type. `corners` has the bits SE 1, SW 2, NE 4, NW 8.
    u16 full_cell(int ground, int variation) const;
    u16 corner_cell(int ground, int corners) const;
    // Colours are multiplied by alpha.
    const ImageStack& ground_cells() const { return cells_; }
    // The same layers: slope east and south, roughness and occlusion. Empty in SD.
    const ImageStack& ground_relief() const { return relief_; }
    // Some ground has a normal map from a file.
    bool is_hd() const { return hd_; }
    // Some full cell lets what is below show.
    bool has_clear_ground() const { return has_clear_; }
    // The layer is transparent all over.
    bool is_clear(u16 layer) const { return cells_.layers[layer].levels.back()[3] == 0; }
    bool is_stand_in(int ground) const { return grounds_[ground].stand_in; }
    bool has_stand_ins() const { return std::ranges::any_of(grounds_, &Ground::stand_in); }

    struct Cliff {
        int ground = -1; // the index of the ground around it, if the map has that ground
        CliffArt art;    // empty where no table says
        u32 rock = 0;    // layers of cliff_images(): for generated cliffs, and for the game's models
        u32 skin = 0;
    };
    // Any index gives one.
    const Cliff& cliff(int index) const;
    const ImageStack& cliff_images() const { return cliff_images_; }

    const WaterArt& water() const { return water_; }
    // Empty unless the game's resolve.
    const ImageStack& water_frames() const { return water_frames_; }

private:
    struct Ground {
        int first_cell = -1;
        bool extended = false;
        bool stand_in = false;
    };

    GroundAtlas atlas_of(int ground) const;
    std::optional<Image> cliff_skin(const std::string& name) const;
    FourCC id_of(int ground) const;
    void load_cliffs();
    void load_water();

    const Document* document_;
    ArtReader* reader_;
    std::vector<FourCC> ids_;
    std::array<Ground, blight + 1> grounds_;
    int cells_per_ground_;
    ImageStack cells_;
    ImageStack relief_;
    bool hd_ = false;
    bool has_clear_ = false;
    std::vector<Cliff> cliffs_;
    ImageStack cliff_images_;
    WaterArt water_;
    ImageStack water_frames_;
};

} // namespace farsight
