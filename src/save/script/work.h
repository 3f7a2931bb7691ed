#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "formats/script_patch.h"
#include "world/script_link.h"

namespace farsight {

// One save's patch of a script. What the script was written for is in `link`; what it must become is in `map`.
struct ScriptWork {
    const Document& map;
    const ScriptLink& link;
    ScriptPatch patch;
    ScriptReach main;
    std::vector<std::string> left_out;
    // The variables that will hold the map's regions, by number, each from a moment_of() on.
    struct RegionVariable {
        std::string name;
        std::size_t moment = 0;
    };
    std::map<i32, RegionVariable> region_variables;
    // Each is given the patched script, read afresh, and throws InputError if it is not what was meant.
    std::vector<std::function<void(const MapScript&)>> proofs;

    ScriptWork(const Document& map, const ScriptLink& link);

    const MapScript& script() const { return link.script->code; }
    const ScriptStyle& style() const { return patch.style(); }

    // The function of that name, if it runs when the map loads.
    const ScriptFunction* running(std::string_view name) const;

    // A place for a call: before a statement, or with none, at the function's end.
    struct Slot {
        const ScriptFunction* function = nullptr;
        std::optional<TokenSpan> before;
    };
    Slot slot_in(const ScriptFunction& function, bool first) const;
    // Before the first of `calls` that the script makes on loading. Without any, before its first object, or after it
    // has set up the camera and the music.
    Slot slot_before(std::initializer_list<std::string_view> calls) const;
    // Its place among `main.statements`. The end of a function counts as the call of it.
    std::size_t moment_of(const Slot& slot) const;
    // Adds a function, under `name` if that is free, and a call of it.
    void add_call(const Slot& slot, std::string_view name, const ScriptLines& body);
};

// One kind of statement that follows edits. patcher.cpp lists them.
struct ScriptFollower {
    // What has changed, such as "3 objects", for the message when there is no script to patch. Empty if nothing has.
    std::string (*changes)(const Document& map, const ScriptLink& link);
    void (*follow)(ScriptWork& work);
};

extern const ScriptFollower object_follower;
extern const ScriptFollower start_follower;
extern const ScriptFollower region_follower;
extern const ScriptFollower camera_follower;
extern const ScriptFollower environment_follower;
extern const ScriptFollower lobby_follower;

} // namespace farsight
