#include "edit/rebuild.h"

#include <fmt/ranges.h>

#include "core/text.h"
#include "edit/script_steps.h"
#include "world/baked_shadows.h"
#include "world/map_files.h"
#include "world/minimap.h"
#include "world/pathing/pathing.h"

namespace farsight {
namespace {

void rebuild_pathing(EditSession& session) {
    constexpr std::size_t most_named = 12;
    const Document& map = session.document();
    const std::vector<FourCC> uncertain = FootprintLayer(map, Stamper::editor).uncertain_types();
    std::vector<std::string> ids;
    for (const FourCC type : std::span(uncertain).first(std::min(uncertain.size(), most_named)))
        ids.push_back(type.text());
    if (!ids.empty()) {
        session.notice_once(fmt::format(
            "The exact footprints of {} doodad types are not known without the game's files, so their pathing is a "
            "likeness, or missing: {}{}",
            uncertain.size(), fmt::join(ids, " "), uncertain.size() > most_named ? " ..." : ""));
    }
    session.replace_terrain(map.map()->terrain, rebuilt_pathing(map));
}

void rebuild_minimap(EditSession& session) {
    const Document& map = session.document();
    set_minimap_picture(session, minimap_picture_name, minimap_picture_file(map));
    session.set_file(minimap_icons_name, write_minimap_icons(minimap_icons(map)));
}

void rebuild_shadows(EditSession& session) {
    // A damaged file cannot be edited, but it can be replaced.
    if (!session.document().part<BakedShadow>()) session.remove_file(baked_shadow_name);
    session.set_part(cast_shadows(session.document()));
}

} // namespace

void rebuild(EditSession& session, Rebuilt what) {
    if (!session.document().map()) fail("only a map has pathing, a minimap and baked shadows");
    switch (what) {
        case Rebuilt::pathing: return rebuild_pathing(session);
        case Rebuilt::minimap: return rebuild_minimap(session);
        case Rebuilt::shadows: return rebuild_shadows(session);
    }
}

void rebuild_step(ScriptRun& run, JsonFields& fields) {
    rebuild(run.session, static_cast<Rebuilt>(required(fields.choice("what", rebuilt_names), "what")));
}

bool is_minimap_picture_name(std::string_view name) {
    const std::string folded = fold_name(name);
    return folded == "war3mapmap.blp" || folded == "war3mapmap.dds" || folded == "war3mapmap.tga";
}

void set_minimap_picture(EditSession& session, std::string_view name, Bytes picture) {
    // The game may take one of the others first.
    for (const char* other : {"war3mapMap.blp", "war3mapMap.dds", "war3mapMap.b00", minimap_picture_name}) {
        if (fold_name(other) != fold_name(name) && current_files(session.document())->contains(other))
            session.remove_file(other);
    }
    session.set_file(std::string(name), std::move(picture));
}

} // namespace farsight
