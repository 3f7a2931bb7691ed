#include "save/script/patcher.h"

#include "core/random.h"
#include "save/script/work.h"
#include "world/map_files.h"

namespace farsight {
namespace {

// A row here makes another kind of statement follow edits. Regions come before the waygates that name them.
const ScriptFollower* const script_followers[] = {&region_follower, &object_follower,      &start_follower,
                                                  &camera_follower, &environment_follower, &lobby_follower};

// Empty if it cannot be read, which read_script() then reports.
std::string text_of_script(const Source& files, const std::string& file) {
    try {
        return file.empty() ? std::string() : std::string(as_text(files.read(file).value_or(Bytes())));
    } catch (const InputError&) {
        return {};
    }
}

// For a script that something else has replaced since the map was opened or saved.
ScriptLink relinked(const Document& map, const ScriptLink& old, const Source& files) {
    ScriptedState state = old.saved ? *old.saved : ScriptedState{.content = old.content};
    if (!old.saved) {
        for (const LinkedObject& object : old.objects) state.placements.push_back(object.record);
    }
    ScriptLink link = link_script(read_script(files, map), std::move(state), has_twelve_players(map));
    link.gives_units = old.gives_units;
    return link;
}

// Empty if no edit touches the script.
std::optional<std::string> follow_edits(const Document& map, const ScriptLink& link, PatchedScript& result) {
    const ReadScript& script = *link.script;
    std::optional<ScriptWork> work;
    for (const ScriptFollower* follower : script_followers) {
        const std::string changes = follower->changes(map, link);
        if (changes.empty()) continue;
        if (!script.obstacle.empty()) {
            result.left_out.push_back(
                fmt::format("the game will not get the changes to {}, because {}", changes, script.obstacle));
            continue;
        }
        if (!work) work.emplace(map, link);
        follower->follow(*work);
    }
    if (!work) return {};
    result.left_out = std::move(work->left_out);
    if (work->patch.empty()) return {};

    const MapScript patched(work->patch.apply(), script.code.language());
    if (!patched.damage().empty()) fail("{}", patched.damage());
    for (const auto& proof : work->proofs) proof(patched);
    if (!script.compiler.empty()) {
        result.cautions.push_back(
            fmt::format("{} was compiled from {}, and the next build will replace it; make these edits "
                        "in the project's source map too",
                        script.file, script.compiler));
    }
    return patched.text();
}

} // namespace

PatchedScript patch_script(const Document& map, const Source& files) {
    const ScriptLink* link = script_link(map);
    if (!link) return {};
    PatchedScript result{.file = script_file_of(files, map.info())};
    const std::string standing = text_of_script(files, result.file);
    const bool ours = result.file == link->script->file && (standing == link->script->code.text() ||
                                                            (link->saved && hash_text(standing) == link->saved_hash));
    std::optional<ScriptLink> other;
    if (!ours) link = &other.emplace(relinked(map, *link, files));

    std::optional<std::string> wanted =
        in_file(fmt::format("{} could not be patched", result.file), [&] { return follow_edits(map, *link, result); });
    // All the edits that an earlier save wrote may have been undone since.
    if (!wanted && link->script->obstacle.empty()) wanted = link->script->code.text();
    if (wanted != standing) result.text = std::move(wanted);
    return result;
}

void derive_script(const Document& map, const Source& files, MemorySource& derived, Warnings& warnings) {
    const PatchedScript patched = patch_script(map, files);
    if (patched.text) derived.add_text(patched.file, *patched.text);
    for (const std::string& message : patched.left_out) warnings.add_text(message);
    for (const std::string& message : patched.cautions) warnings.add_text(message);
    // Its records would be guesses, and the World Editor would take them for the map's own.
    if (units_come_from_script(map)) derived.remove("war3mapUnits.doo");
}

void follow_saved_script(Document& map) {
    const ScriptLink* old = script_link(map);
    if (!old) return;
    const std::string file = script_file_of(*map.files, map.info());
    const std::string saved = text_of_script(*map.files, file);
    std::optional<std::string> ours;
    try {
        PatchedScript reported_already;
        ours = follow_edits(map, *old, reported_already).value_or(old->script->code.text());
    } catch (const InputError&) {
        ours.reset(); // the save patched another script, then
    }
    if (file != old->script->file || saved != ours) return attach_script(map, *map.files);
    auto link = std::make_shared<ScriptLink>(*old);
    link->saved_hash = hash_text(saved);
    link->saved = std::make_shared<const ScriptedState>(scripted_state(map, *old->script));
    map.map()->script = std::move(link);
}

std::vector<std::string> edits_the_game_will_miss(const Document& document) {
    if (!script_link(document)) return {};
    try {
        return patch_script(document, *current_files(document)).left_out;
    } catch (const InputError&) {
        return {}; // the save itself will refuse, and say why
    }
}

} // namespace farsight
