#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/geometry.h"

// war3map.w3r, war3map.w3c and war3map.imp. Writing what was read gives the same bytes.
namespace farsight {

// Names a region or a camera for as long as its map is open. 0 is none. Reading counts from 1 in the file's order. It
// is not stored, so comparisons pass over it.
using ListId = u32;

struct Region {
    vec2 min{0};
    vec2 max{0};
    std::string name;
    i32 number = 0;
    FourCC weather;
    std::string sound;
    Rgba colour{128, 128, 255, 255};
    u32 blocks_camera = 0;
    u32 alpha_tile_colour = 0;
    ListId id = 0;

    bool operator==(const Region& other) const;
};

struct RegionFile {
    int version = 5; // or 7
    std::vector<Region> list;
    Bytes trailing;
    ListId next_id = 1;

    // Appends it under a new id.
    Region& add(Region region);
    // Null if there is none.
    const Region* find(ListId id) const;
    bool operator==(const RegionFile& other) const;
};

RegionFile read_regions(ByteView bytes);
Bytes write_regions(const RegionFile& file);

// Angles are in degrees.
struct MapCamera {
    vec2 target{0};
    float z_offset = 0;
    float rotation = 90;
    float angle_of_attack = 304;
    float distance = 1650;
    float roll = 0;
    float field_of_view = 70;
    float far_plane = 5000;
    float near_plane = 100;
    vec3 local_pitch_yaw_roll{0};
    vec2 depth_of_field{0}; // distance, scale
    float absolute_z = 0;
    std::string name;
    u32 type = 0;
    ListId id = 0;

    bool operator==(const MapCamera& other) const;
};

struct CameraFile {
    int version = 0; // or 3
    bool has_local_angles = false;
    std::vector<MapCamera> list;
    ListId next_id = 1;

    // Appends it under a new id.
    MapCamera& add(MapCamera camera);
    // Null if there is none.
    const MapCamera* find(ListId id) const;
    bool operator==(const CameraFile& other) const;
};

CameraFile read_cameras(ByteView bytes);
Bytes write_cameras(const CameraFile& file);

struct Import {
    u8 kind = 13; // says whether `path` is under war3mapImported\, but not reliably
    std::string path;

    bool operator==(const Import&) const = default;
};

struct ImportFile {
    int version = 1;
    std::vector<Import> list;
    Bytes trailing;

    bool operator==(const ImportFile&) const = default;
};

ImportFile read_imports(ByteView bytes);
Bytes write_imports(const ImportFile& file);

} // namespace farsight
