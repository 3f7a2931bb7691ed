#include "formats/map_lists.h"

#include <algorithm>

#include "core/error.h"
#include "formats/fields.h"

namespace farsight {
namespace {

void transfer_regions(auto& io, auto& file) {
    io.list(file.list, 30, [&](auto& region) {
        io(region.min, region.max, region.name, region.number, region.weather, region.sound);
        io.bgra(region.colour);
        if (file.version >= 7) io(region.blocks_camera, region.alpha_tile_colour);
    });
    io.remainder(file.trailing);
}

void transfer_cameras(auto& io, auto& file) {
    io.list(file.list, 41, [&](auto& camera) {
        io(camera.target, camera.z_offset, camera.rotation, camera.angle_of_attack, camera.distance, camera.roll,
           camera.field_of_view, camera.far_plane, camera.near_plane);
        if (file.has_local_angles || file.version >= 3) io(camera.local_pitch_yaw_roll);
        if (file.version >= 3) io(camera.depth_of_field, camera.absolute_z);
        io(camera.name);
        if (file.version >= 3) io(camera.type);
    });
}

void transfer_imports(auto& io, auto& file) {
    io.list(file.list, 2, [&](auto& import) { io(import.kind, import.path); });
    io.remainder(file.trailing);
}

void give_ids(auto& file) {
    for (auto& entry : file.list) entry.id = file.next_id++;
}

template <class Entry>
const Entry* entry_with_id(const std::vector<Entry>& list, ListId id) {
    const auto found = std::ranges::find(list, id, &Entry::id);
    return found == list.end() ? nullptr : &*found;
}

CameraFile read_camera_list(FieldReader in, CameraFile file) {
    transfer_cameras(in, file);
    if (!in.at_end()) fail("{} bytes follow the last camera", in.remaining());
    give_ids(file);
    return file;
}

} // namespace

// Comparing the bytes of the newest version covers every stored field, and lets a NaN equal itself.
bool Region::operator==(const Region& other) const {
    return RegionFile{7, {*this}} == RegionFile{7, {other}};
}

bool RegionFile::operator==(const RegionFile& other) const {
    return write_regions(*this) == write_regions(other);
}

bool MapCamera::operator==(const MapCamera& other) const {
    return CameraFile{3, true, {*this}} == CameraFile{3, true, {other}};
}

bool CameraFile::operator==(const CameraFile& other) const {
    return write_cameras(*this) == write_cameras(other);
}

Region& RegionFile::add(Region region) {
    region.id = next_id++;
    return list.emplace_back(std::move(region));
}

const Region* RegionFile::find(ListId id) const {
    return entry_with_id(list, id);
}

MapCamera& CameraFile::add(MapCamera camera) {
    camera.id = next_id++;
    return list.emplace_back(std::move(camera));
}

const MapCamera* CameraFile::find(ListId id) const {
    return entry_with_id(list, id);
}

RegionFile read_regions(ByteView bytes) {
    FieldReader in(bytes);
    RegionFile file;
    in(file.version);
    if (file.version != 5 && file.version != 7) fail("version {} is not known", file.version);
    transfer_regions(in, file);
    give_ids(file);
    return file;
}

Bytes write_regions(const RegionFile& file) {
    FieldWriter out;
    out(file.version);
    transfer_regions(out, file);
    return out.finish();
}

CameraFile read_cameras(ByteView bytes) {
    FieldReader in(bytes);
    const int version = in.read<i32>();
    if (version != 0 && version != 3) fail("version {} is not known", version);
    if (version == 3) return read_camera_list(in, {.version = version, .has_local_angles = true});
    // Newer editors add three angles and keep the version. The old layout goes first: a long name can pass for
    // angles, but real angles hold NULs and cannot pass for a name.
    try {
        return read_camera_list(in, {.has_local_angles = false});
    } catch (const InputError&) {
        return read_camera_list(in, {.has_local_angles = true});
    }
}

Bytes write_cameras(const CameraFile& file) {
    FieldWriter out;
    out(file.version);
    transfer_cameras(out, file);
    return out.finish();
}

ImportFile read_imports(ByteView bytes) {
    FieldReader in(bytes);
    ImportFile file;
    in(file.version);
    if (file.version != 0 && file.version != 1) fail("version {} is not known", file.version);
    transfer_imports(in, file);
    return file;
}

Bytes write_imports(const ImportFile& file) {
    FieldWriter out;
    out(file.version);
    transfer_imports(out, file);
    return out.finish();
}

} // namespace farsight
