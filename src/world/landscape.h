#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "formats/image.h"
#include "world/heightfield.h"

// Heightmap scenes. docs/terrain.md describes their file.
namespace farsight {

struct GameData;
class Progress;
class Warnings;
struct Document;

inline constexpr int scene_version = 1;
// Wrapping ground and the colour's patches come in multiples of this many samples.
inline constexpr int patch_side = 64;

// What a scene has besides its Heightfield (spacing, wrap) and its placements.
struct Landscape {
    // As the scene file names them, relative to its folder. `colour_file` may be empty.
    std::string heightmap_file;
    std::string colour_file;

    float height_scale = 100; // the height of a white sample; black is 0
    std::optional<float> water_level;
    float view_distance = 500;
    float sun_bearing = 225; // degrees clockwise from north
    float sun_elevation = 40;

    // Unlit, stretched over one period, top row north. Changes::colour counts its pixels.
    // Empty means colour from height and slope; start painting from natural_colour().
    Image colour;

    // A unit vector.
    vec3 to_sun() const;
};

// Opens a heightmap (.png, .r16) or a scene (.json).
Document open_landscape(const std::filesystem::path& path, std::shared_ptr<const GameData> game, Warnings& warnings,
                        Progress& progress);

// The scene file for a document that has a landscape, naming the files that its Landscape names.
std::string scene_json(const Document& document);

// Heights outside 0 to `height_scale` are clamped.
GreyImage heightmap_of(const Heightfield& ground, float height_scale);

// `ground` made from a heightmap of at least 2 by 2, centred on the origin. To wrap, it is resampled to whole
// patches if need be, with a notice.
Heightfield ground_of(const GreyImage& heightmap, float spacing, float height_scale, bool wrap, Warnings& warnings);

// The colour that height and slope give, as an image of natural_colour_size(), or the pixels of it in `area`.
ivec2 natural_colour_size(const Heightfield& ground);
Image natural_colour(const Heightfield& ground, const Landscape& landscape);
Image natural_colour(const Heightfield& ground, const Landscape& landscape, Rect area);

} // namespace farsight
