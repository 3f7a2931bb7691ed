#include "save/minimap_and_shadows.h"

#include <algorithm>

#include "world/baked_shadows.h"
#include "world/catalogue.h"
#include "world/map_ground.h"
#include "world/map_types.h"
#include "world/minimap.h"
#include "world/script_link.h"

namespace farsight {
namespace {

// What differs between the stored map and the one being saved, and the stored one as far as that needs it.
class StoredMap {
public:
    StoredMap(const Document& map, const Source& files) : map_(map), files_(files) {}

    bool differs(const std::string& name) {
        const auto [entry, fresh] = differing_.try_emplace(name);
        if (fresh) {
            entry->second =
                files_.size_of(name) != map_.files->size_of(name) || files_.read(name) != map_.files->read(name);
        }
        return entry->second;
    }

    bool unit_types_differ() {
        return std::ranges::any_of(object_files_of(ObjectFile::units), [&](const auto& name) { return differs(name); });
    }

    // With its doodads or its units.
    Document with(PlacementKind kind) {
        const Map& now = *map_.map();
        Warnings seen_at_opening;
        Map stored{differs("war3map.w3e") ? read_terrain(map_.files->read("war3map.w3e").value_or(Bytes()))
                                          : now.terrain};
        if (auto info = map_.files->read("war3map.w3i"))
            stored.content.put(part_from_bytes("war3map.w3i", std::move(*info), stored.terrain, seen_at_opening));

        Document document;
        const bool units = kind == PlacementKind::unit;
        if (!units) document.ground = ground_of(stored.terrain);
        if (units && units_come_from_script(map_) && !map_.files->contains("war3mapUnits.doo")) {
            const ScriptLink& link = *script_link(map_);
            for (const LinkedObject& object : link.objects) document.placements.push_back(object.record);
            if (link.saved) document.placements = link.saved->placements;
        } else if (const auto bytes = map_.files->read(units ? "war3mapUnits.doo" : "war3map.doo")) {
            document.placements = units ? read_units(*bytes, now.unit_layout.has_skins, seen_at_opening).placements
                                        : read_doodads(*bytes, now.doodad_layout.has_skins, seen_at_opening).placements;
        }
        document.catalogue = map_.catalogue;
        if (units && map_.catalogue && unit_types_differ()) {
            for (const std::string& name : object_files_of(ObjectFile::units)) {
                if (auto bytes = map_.files->read(name))
                    stored.content.put(part_from_bytes(name, std::move(*bytes), stored.terrain, seen_at_opening));
            }
            document.catalogue = std::make_shared<Catalogue>(*map_.catalogue, stored.content);
        }
        document.body = std::move(stored);
        document.assets = map_.assets;
        return document;
    }

private:
    const Document& map_;
    const Source& files_;
    std::map<std::string, bool> differing_;
};

bool on_same_grid(const Document& a, const Document& b) {
    return a.map()->terrain.all_tiles() == b.map()->terrain.all_tiles() &&
           a.map()->terrain.origin == b.map()->terrain.origin;
}

void derive_icons(const Document& map, StoredMap& stored, const Source& files, MemorySource& derived) {
    if (!units_come_from_script(map) && !stored.differs("war3mapUnits.doo") && !stored.differs("war3map.w3i") &&
        !stored.differs(minimap_icons_name) && !stored.unit_types_differ()) {
        return;
    }
    const std::vector<MinimapIcon> now = minimap_icons(map);
    const Document before = stored.with(PlacementKind::unit);
    const bool same_frame = on_same_grid(before, map) && playable_tiles_of(before) == playable_tiles_of(map);
    const std::optional<Bytes> file = files.read(minimap_icons_name);
    std::vector<MinimapIcon> icons = now;
    if (!stored.differs(minimap_icons_name)) {
        std::vector<MinimapIcon> old = minimap_icons(before);
        if (same_frame && old == now) return;
        icons = file ? read_minimap_icons(*file) : old;
        if (!same_frame) old = reframe_minimap_icons(icons, before, map);
        if (!file && old == now) return;
        patch_minimap_icons(icons, old, now);
    }
    derived.add(minimap_icons_name, write_minimap_icons(icons));
}

void derive_picture(const Document& map, StoredMap& stored, const Source& files, MemorySource& derived) {
    const std::optional<Bytes> file = files.read(minimap_picture_name);
    if (!file || !is_own_minimap_picture(*file)) return;
    if (stored.differs("war3map.w3e") || stored.differs("war3map.w3i") || stored.differs(minimap_picture_name))
        derived.add(minimap_picture_name, minimap_picture_file(map));
}

void derive_shadows(const Document& map, StoredMap& stored, const Source& files, MemorySource& derived) {
    const auto* part = map.part<BakedShadow>();
    if (!part) return;
    if (part->cast_whole) return derived.add(baked_shadow_name, cast_shadows(map).cells);
    if (!stored.differs("war3map.w3e") && !stored.differs("war3map.doo")) return;

    const ivec2 tiles = map.map()->terrain.all_tiles().size();
    BakedShadow shadow = read_baked_shadow(files.read(baked_shadow_name).value_or(Bytes()), tiles.x, tiles.y);
    // Its author has never had shadows baked, and a few around the edit would look out of place.
    if (std::ranges::all_of(shadow.cells, [](u8 cell) { return cell == 0; })) return;
    const Document before = stored.with(PlacementKind::doodad);
    if (!on_same_grid(before, map)) return;
    redo_shadows(shadow, before, map);
    derived.add(baked_shadow_name, std::move(shadow.cells));
}

} // namespace

void derive_minimap_and_shadows(const Document& map, const Source& files, MemorySource& derived, Warnings& warnings) {
    StoredMap stored(map, files);
    for (const auto& [name, derive] :
         {std::pair{minimap_icons_name, &derive_icons}, std::pair{minimap_picture_name, &derive_picture},
          std::pair{baked_shadow_name, &derive_shadows}}) {
        try {
            derive(map, stored, files, derived);
        } catch (const InputError& error) {
            warnings.add("{} was not brought up to date: {}", name, error.what());
        }
    }
}

} // namespace farsight
