#pragma once

#include <memory>

#include "audit/check/check.h"
#include "world/script_link.h"
#include "world/script_regions.h"

namespace farsight {

// What the checks of one map share.
struct MapInspection {
    const Document& map;
    std::shared_ptr<const Source> files; // as a save would write them
    ScriptLink link;                     // of the map's objects to the script in `files`
    ScriptRects rects;
    std::set<const ScriptFunction*> idle; // the editor's set-up functions that cannot run
    Progress& progress;
    std::vector<Problem> problems;

    const ReadScript& script() const { return *link.script; }
    bool can_read_script() const { return script().obstacle.empty(); }

    void add(Severity severity, std::string kind, std::string message, std::optional<vec2> position = {});
    // The message follows the object's name and place.
    void add(Severity severity, std::string kind, const Placement& object, std::string_view message);
};

// check.cpp lists them.
using MapCheck = void(MapInspection& inspection);

} // namespace farsight
