#pragma once

#include <map>

#include "core/text.h"
#include "edit/brushes.h"
#include "edit/new_map.h"
#include "edit/objects.h"
#include "formats/image.h"
#include "save/save.h"
#include "storage/map_names.h"
#include "support/corpus_maps.h"

namespace farsight::test {

inline Document open_files(const std::shared_ptr<const Source>& files) {
    Warnings warnings;
    Progress progress;
    return open_map(files, "test", nullptr, warnings, progress);
}

// 32 by 32 tiles around the origin, which is corner (16, 16).
inline Document blank_map() {
    return open_files(new_map_files({.tiles = {32, 32}}));
}

// 64 by 64 samples around the origin, at half of its height of 100, with one model.
inline Document wrapping_scene(const TempFolder& folder) {
    save(folder / "flat.png", write_grey_png({64, 64, std::vector<u16>(4096, 32768)}));
    save_text(folder / "scene.json", R"({"version": 1, "heightmap": "flat.png", "wrap": true, "note": "mine",
        "models": [{"file": "hut.mdx", "position": [-31, 0], "tag": 7}]})");
    return open_plain(folder / "scene.json");
}

inline void dab(EditSession& session, const Brush& brush, vec2 centre = {0, 0}) {
    session.run("Brush", [&] { apply_brush(session, brush, centre); });
}

inline PlacementId put(EditSession& session, PlacementKind kind, FourCC type, vec2 position) {
    PlacementId id = 0;
    session.run("Place", [&] { id = place(session, new_placement(session.document(), kind, type, position)); });
    return id;
}

// Opaque to Catch2, which would otherwise print megabytes on a mismatch.
struct Contents {
    std::map<std::string, Bytes> files; // by folded name
    bool operator==(const Contents&) const = default;
};

inline Contents contents_of(const Source& source) {
    Contents contents;
    for (const std::string& name : names_in_map(source).names)
        contents.files[fold_name(name)] = source.read(name).value();
    return contents;
}

inline Contents encoded(const Document& map) {
    return contents_of(*encode_map(map).written);
}

inline void save_to(Document& document, const std::filesystem::path& target, const SaveObserver& observer = {}) {
    Warnings warnings;
    save_document(document, target, warnings, {.observer = observer});
}

} // namespace farsight::test
