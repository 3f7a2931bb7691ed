#include "edit/places.h"

#include <fmt/ranges.h>

#include <set>

#include "edit/map_strings.h"
#include "edit/place_variables.h"
#include "edit/value_checks.h"
#include "formats/script_setup.h"
#include "world/script_link.h"

namespace farsight {
namespace {

constexpr float farthest_place = 1e6f;
constexpr std::size_t longest_place_name = 100;

const char* noun_of(const Region&) {
    return "region";
}
const char* noun_of(const MapCamera&) {
    return "camera";
}

template <class File>
File copy_of_list(const Document& map) {
    const auto* file = map.part<File>();
    return file ? *file : File();
}

template <class Place>
Place& place_with_id(std::vector<Place>& list, ListId id) {
    const auto found = std::ranges::find(list, id, &Place::id);
    if (found == list.end()) fail("there is no {} {}", noun_of(Place()), id);
    return *found;
}

template <class Place>
void give_free_name(Place& place, const std::vector<Place>& list, std::string_view stem) {
    std::set<std::string> taken;
    for (const Place& other : list) taken.insert(variable_of(other));
    for (std::size_t number = list.size(); place.name.empty() || taken.contains(variable_of(place)); ++number)
        place.name = fmt::format("{} {:03}", stem, number);
}

template <class Place>
void check_place_name(const Place& place, const std::vector<Place>& list) {
    check_text("the name", place.name);
    if (place.name.find_first_not_of(' ') == std::string::npos || place.name.size() > longest_place_name)
        fail("a {}'s name must be from 1 to {} bytes long", noun_of(place), longest_place_name);
    if (std::ranges::any_of(place.name, [](char c) { return static_cast<u8>(c) < ' '; }))
        fail("a {}'s name must be one line, with no control characters", noun_of(place));
    const std::string variable = variable_of(place);
    for (const Place& other : list) {
        if (other.id == place.id || other.name.empty()) continue;
        if (other.name == place.name) fail("there is already a {} named \"{}\"", noun_of(place), place.name);
        if (variable_of(other) == variable)
            fail("the name \"{}\" is too like \"{}\": the script would call both {}", place.name, other.name, variable);
    }
}

void check_place_values(Region& region, const Region& before) {
    const vec2 low = glm::min(region.min, region.max);
    for (int axis = 0; axis < 2; ++axis) {
        check_if_changed("a region's edge", region.min[axis], before.min[axis], -farthest_place, farthest_place);
        check_if_changed("a region's edge", region.max[axis], before.max[axis], -farthest_place, farthest_place);
    }
    if (region.min == before.min && region.max == before.max) return;
    region.max = glm::max(region.min, region.max);
    region.min = low;
}

void check_place_values(const MapCamera& camera, const MapCamera& before) {
    for (int axis = 0; axis < 2; ++axis)
        check_if_changed("the target", camera.target[axis], before.target[axis], -farthest_place, farthest_place);
    check_if_changed("the height offset", camera.z_offset, before.z_offset, -100000, 100000);
    check_if_changed("the rotation", camera.rotation, before.rotation, -360, 360);
    check_if_changed("the angle of attack", camera.angle_of_attack, before.angle_of_attack, -360, 360);
    check_if_changed("the roll", camera.roll, before.roll, -360, 360);
    check_if_changed("the distance", camera.distance, before.distance, 0, 100000);
    check_if_changed("the field of view", camera.field_of_view, before.field_of_view, 20, 120);
    check_if_changed("the far plane", camera.far_plane, before.far_plane, 100, 100000);
    check_if_changed("the near plane", camera.near_plane, before.near_plane, 0, camera.far_plane);
}

template <class File, class Place>
void change_place(EditSession& session, Place place) {
    File file = copy_of_list<File>(session.document());
    Place& stored = place_with_id(file.list, place.id);
    check_place_values(place, stored);
    if (place == stored) return;
    if (place.name != stored.name) check_place_name(place, file.list);
    const std::string variable = variable_of(stored);
    if (variable_of(place) != variable && TriggerUses(session.document()).has(variable)) {
        session.notice_once(fmt::format(
            "Triggers use the {} \"{}\". The map's script will follow its new name, \"{}\", but in the World "
            "Editor those triggers must be pointed at it again.",
            noun_of(place), stored.name, place.name));
    }
    stored = std::move(place);
    session.set_part(std::move(file));
}

template <class File>
void remove_places(EditSession& session, std::span<const ListId> ids) {
    if (ids.empty()) return;
    File file = copy_of_list<File>(session.document());
    const TriggerUses uses(session.document());
    std::set<ListId> leaving(ids.begin(), ids.end());
    std::vector<std::string> used;
    std::erase_if(file.list, [&](const auto& place) {
        if (leaving.erase(place.id) == 0) return false;
        if (uses.has(variable_of(place))) used.push_back(fmt::format("the {} \"{}\"", noun_of(place), place.name));
        return true;
    });
    if (!leaving.empty()) place_with_id(file.list, *leaving.begin());
    session.set_part(std::move(file));
    if (used.empty()) return;
    session.notice_once(
        fmt::format("Triggers or way gates use {}. The map's script will go on creating what they use, "
                    "so the map still plays, but the World Editor will disable those triggers.",
                    fmt::join(used, ", ")));
}

// Way gates name a region by its number, and saving tells a renamed region from a new one by it.
i32 unused_region_number(const Document& map) {
    i64 next = 0;
    const auto pass = [&](std::span<const Region> regions) {
        for (const Region& region : regions) next = std::max(next, i64{region.number} + 1);
    };
    pass(map.regions());
    if (const auto* opened = script_link(map) ? script_link(map)->content.find<RegionFile>() : nullptr)
        pass(opened->list);
    for (const Placement& placement : map.placements) next = std::max(next, i64{placement.unit.waygate} + 1);
    return static_cast<i32>(std::min<i64>(next, std::numeric_limits<i32>::max()));
}

} // namespace

ListId add_region(EditSession& session, Region region) {
    if (!session.document().map()) fail("only a map has regions");
    RegionFile file = copy_of_list<RegionFile>(session.document());
    region.id = 0;
    if (region.name.empty()) give_free_name(region, file.list, "Region");
    check_place_name(region, file.list);
    check_place_values(region, {});
    region.number = unused_region_number(session.document());
    const ListId id = file.add(std::move(region)).id;
    session.set_part(std::move(file));
    return id;
}

void change_region(EditSession& session, Region region) {
    change_place<RegionFile>(session, std::move(region));
}

void remove_regions(EditSession& session, std::span<const ListId> ids) {
    std::set<i32> gated;
    for (const Placement& placement : session.document().placements) gated.insert(placement.unit.waygate);
    const std::set<ListId> leaving(ids.begin(), ids.end());
    for (const Region& region : session.document().regions()) {
        if (leaving.contains(region.id) && gated.contains(region.number))
            session.notice_once(fmt::format("The way gates that led to \"{}\" now lead nowhere.", region.name));
    }
    remove_places<RegionFile>(session, ids);
}

void settle_camera_form(CameraFile& file, const Document& map) {
    if (!file.list.empty() || !map.info()) return;
    file.has_local_angles = file.has_local_angles || is_from_patch_1_31(*map.info());
}

ListId add_camera(EditSession& session, MapCamera camera) {
    const Document& map = session.document();
    if (!map.map()) fail("only a map has cameras");
    CameraFile file = copy_of_list<CameraFile>(map);
    settle_camera_form(file, map);
    camera.id = 0;
    if (camera.name.empty()) give_free_name(camera, file.list, "Camera");
    check_place_name(camera, file.list);
    check_place_values(camera, {});
    const ListId id = file.add(std::move(camera)).id;
    session.set_part(std::move(file));
    return id;
}

void change_camera(EditSession& session, MapCamera camera) {
    change_place<CameraFile>(session, std::move(camera));
}

void remove_cameras(EditSession& session, std::span<const ListId> ids) {
    remove_places<CameraFile>(session, ids);
}

const Region* find_region(const Document& map, ListId id) {
    const auto* file = map.part<RegionFile>();
    return file ? file->find(id) : nullptr;
}

const MapCamera* find_camera(const Document& map, ListId id) {
    const auto* file = map.part<CameraFile>();
    return file ? file->find(id) : nullptr;
}

} // namespace farsight
