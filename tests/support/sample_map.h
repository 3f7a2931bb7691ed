#pragma once

#include "formats/map_grids.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/object_data.h"
#include "support/files.h"
#include "support/tiny_map.h"

namespace farsight::test {

// Saves a small map as a folder, with something for each panel and overlay.
//
// In the middle is a unit of the third player: a slab that is red in SD art and blue in HD. North of it stand rows of
// `posts` doodads. One more doodad has no model, and another a faulty one.
inline std::filesystem::path save_sample_map(const std::filesystem::path& folder, const std::string& name,
                                             int posts = 8) {
    constexpr int tiles = 16;
    const auto slab = [](float half, const std::string& texture) {
        mdx::Model model = slab_model(vec2(-half), vec2(half), 120, {texture});
        mdx::mend(model);
        return mdx::write(model);
    };
    save(folder / "war3map.w3e", write_terrain(level_terrain(tiles)));
    save(folder / "war3map.w3i", write_map_info({.name = name,
                                                 .author = "Автор",
                                                 .border = {4, 4, 6, 6},
                                                 .playable_size = {8, 4},
                                                 .players = {{.slot = 2, .name = "Guard", .start = {-512, -512}}}}));
    save(folder / "Knight.mdx", slab(100, "Red.tga"));
    save(folder / "_hd.w3mod/Knight.mdx", slab(100, "Blue.tga"));
    save(folder / "Post.mdx", slab(12, "Grey.tga"));
    save_text(folder / "Broken.mdx", "not a model");
    save(folder / "Red.tga", plain_tga({255, 0, 0, 255}));
    save(folder / "Blue.tga", plain_tga({0, 0, 255, 255}));
    save(folder / "Grey.tga", plain_tga({160, 160, 160, 255}));

    const ObjectData units{.custom = {{"hfoo", "hKni", {{"umdl", "Knight.mdx"}, {"unam", "|cffffcc00Рыцарь|r 骑士"}}}}};
    const ObjectData doodads{.custom = {{"LRrk", "Dpos", {{"dfil", "Post.mdx"}, {"dnam", "Post"}, {"dvar", 1}}},
                                        {"LRrk", "Dabs", {{"dfil", "Absent.mdx"}, {"dnam", "Absent"}, {"dvar", 1}}},
                                        {"LRrk", "Dbro", {{"dfil", "Broken.mdx"}, {"dnam", "Broken"}, {"dvar", 1}}}}};
    save(folder / "war3map.w3u", write_object_data(units, ObjectFile::units));
    save(folder / "war3map.w3d", write_object_data(doodads, ObjectFile::doodads));

    std::vector<Placement> placements{{.kind = PlacementKind::unit, .type = "hKni", .owner = 2},
                                      {.type = "Dabs", .position = {-900, -900, 0}},
                                      {.type = "Dbro", .position = {900, -900, 0}}};
    for (int i = 0; i < posts; ++i)
        placements.push_back({.type = "Dpos", .position = {i % 8 * 60 - 210, 300 + i / 8 % 12 * 60, 0}});
    save(folder / "war3map.doo", write_doodads({}, placements));
    save(folder / "war3mapUnits.doo", write_units({}, placements));

    constexpr int cells = tiles * cells_per_tile;
    save(folder / "war3map.wpm",
         write_pathing({.width = cells, .height = cells, .cells = Bytes(cells * cells, PathingMap::no_build)}));
    save(folder / "war3map.w3r", write_regions({.list = {{.min = {-300, -400}, .max = {300, -200}, .name = "Yard"}}}));
    save(folder / "war3map.w3c", write_cameras({.list = {{.target = {200, 0}, .distance = 400, .name = "Close"}}}));
    return folder;
}

} // namespace farsight::test
