#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "world/document.h"
#include "world/script_objects.h"

namespace farsight {

struct LinkedObject {
    Placement record;
    const ScriptCreation* creation = nullptr; // null if no statement was found that creates it
};

// A map's script, with what has been read from it.
struct ReadScript {
    std::string file; // empty if the map has none
    MapScript code;
    std::string obstacle; // why nothing in it can be changed; empty if something can
    std::string compiler; // "Wurst", "TypeScript" or "C#", if one of them wrote it
    std::vector<ScriptCreation> creations;
    std::set<std::pair<FourCC, ScriptField>> fields_set; // what it sets on which types
    std::vector<ConfigCall> config;
    std::vector<ScriptStart> starts;
    std::set<std::string_view> unset_names; // gg_unit_, gg_item_ and gg_dest_ globals that nothing assigns

    // The one of those that the World Editor would give the object; empty if there is none.
    std::string waiting_name(const Placement& placement, ScriptRole role) const;
};

// The map at some moment, as far as its script has a part in it.
struct ScriptedState {
    std::vector<Placement> placements; // by id: the unit file's, and the doodads that a script may create
    MapContent content;
};

// How a map and its script stood to each other when the map was opened. Each save patches this script, not the one
// of the save before, so that undoing an edit brings back its very bytes.
struct ScriptLink {
    std::shared_ptr<const ReadScript> script; // never null
    bool gives_units = false;                 // the map has no unit file, and its units were read from the script
    std::vector<LinkedObject> objects;        // by id
    MapContent content;

    // What the last save wrote. If the file holds something else by the next, another program has replaced it, and
    // it is linked afresh to the map of that save.
    u64 saved_hash = 0;
    std::shared_ptr<const ScriptedState> saved;

    // Null for an object that is new, or a doodad that the script has no part in.
    const LinkedObject* find(PlacementId id) const;
};

inline constexpr u8 not_scripted_flag = 0x2; // of a doodad: the game creates it from war3map.doo

inline bool has_twelve_players(const Document& map) {
    return player_slots(map) == 12;
}
inline bool is_start_location(const Placement& placement) {
    return placement.kind == PlacementKind::unit && placement.type == FourCC("sloc");
}
bool has_drops(const Placement& placement);
// A destructible is in the script only if it drops items or a trigger names it.
bool needs_statement(const Placement& doodad, const ReadScript& script);

// Null for a document that is not a map.
const ScriptLink* script_link(const Document& document);
inline bool units_come_from_script(const Document& document) {
    return script_link(document) && script_link(document)->gives_units;
}

// The file that the game would run; empty if there is none.
std::string script_file_of(const Source& files, const MapInfo* info);
// Never throws for what is in the script: that becomes its obstacle.
std::shared_ptr<const ReadScript> read_script(const Source& files, const Document& map);
ScriptedState scripted_state(const Document& map, const ReadScript& script);
ScriptLink link_script(std::shared_ptr<const ReadScript> script, ScriptedState state, bool twelve_players);
// For each record the creation of the same type, owner and position, or null. None is given twice.
std::vector<const ScriptCreation*> bind_creations(std::span<const Placement* const> records,
                                                  std::span<const ScriptCreation* const> creations,
                                                  bool twelve_players);

// Links a map to the script in `files`, which are taken to agree with it. If they have no unit file, a map that
// is linked for the first time gains the units that the script creates.
void attach_script(Document& map, const Source& files);

// Such as: Footman (hfoo) at (128, -64)
std::string describe_object(const Document& map, const Placement& placement);

} // namespace farsight
