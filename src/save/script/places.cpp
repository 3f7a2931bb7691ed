// The statements that create a map's regions and cameras.
#include <algorithm>
#include <map>

#include "edit/place_variables.h"
#include "formats/script_setup.h"
#include "save/script/setup_calls.h"

namespace farsight {
namespace {

// The statement that creates a place, and those after it that finish it.
using PlaceBlock = std::span<const SetupCall>;

// A number that a script holds for a place.
struct PlaceNumber {
    TokenSpan span;
    float before;
    float now;
};

bool numbers_agree(const MapScript& script, const std::vector<PlaceNumber>& numbers) {
    return !numbers.empty() && std::ranges::all_of(numbers, [&](const PlaceNumber& number) {
        return std::abs(script.real(number.span).value_or(NAN) - number.before) <= 0.06f;
    });
}

struct RegionForm {
    using File = RegionFile;
    using Place = Region;
    static constexpr const char* noun = "region";
    static constexpr const char* handle = "rect";
    static constexpr const char* function = "CreateRegions";

    static bool creates(const ScriptCall& call) { return call.name == "Rect" && call.arguments.size() == 4; }
    static bool finishes(const MapScript& script, const SetupCall& setup, std::string_view variable) {
        if (setup.call.name.ends_with("WeatherEffect")) {
            const std::optional<WeatherCalls> weather = weather_calls(script, {&setup, 1});
            return !weather || script.name(weather->area) == variable;
        }
        return setup.call.arguments.size() == 4 &&
               (setup.call.name == "SetSoundPosition" || setup.call.name == "RegisterStackedSound");
    }
    // The ways to tell that two records are one region, best first.
    static std::array<std::string, 2> identities(const Region& region) {
        return {std::to_string(region.number), variable_of(region)};
    }
    static bool same_in_script(const Region& a, const Region& b) {
        return a.min == b.min && a.max == b.max && a.weather == b.weather && variable_of(a) == variable_of(b);
    }

    static std::vector<PlaceNumber> numbers(const MapScript&, PlaceBlock block, const Region& before,
                                            const Region& now) {
        std::vector<PlaceNumber> found;
        const auto add = [&](const ScriptCall& call, int first, vec2 was, vec2 is) {
            for (int axis = 0; axis < 2; ++axis) found.push_back({call.arguments[first + axis], was[axis], is[axis]});
        };
        add(block[0].call, 0, before.min, now.min);
        add(block[0].call, 2, before.max, now.max);
        for (const auto& [statement, call] : block) {
            if (call.name == "SetSoundPosition")
                add(call, 1, (before.min + before.max) / 2.0f, (now.min + now.max) / 2.0f);
            if (call.name == "RegisterStackedSound") add(call, 2, before.max - before.min, now.max - now.min);
        }
        return found;
    }

    static void follow_rest(ScriptWork& work, PlaceBlock block, const std::string& variable, const Region& before,
                            const Region& now) {
        if (now.weather == before.weather) return;
        for (std::size_t i = 1; i < block.size(); ++i) {
            const std::optional<WeatherCalls> weather = weather_calls(work.script(), block.subspan(i));
            if (!weather) continue;
            if (now.weather) return work.patch.replace(weather->effect, work.style().type_id(now.weather));
            for (const TokenSpan statement : weather->statements) work.patch.remove(statement);
        }
        if (now.weather)
            work.patch.insert_after(block[0].statement->span, {weather_statement(work.style(), variable, now.weather)});
    }

    // For the waygates. In an optimised script, a variable may go on to hold something else.
    static void note_variable(ScriptWork& work, const Region& region, const std::string& variable, std::size_t moment) {
        if (variable.starts_with("gg_rct_")) work.region_variables[region.number] = {variable, moment};
    }

    static ScriptLines lines(const ScriptWork& work, const std::string& variable, const Region& region) {
        ScriptLines lines{work.style().set(variable, rect_expression(work.style(), region.min, region.max))};
        if (region.weather) lines.push_back(weather_statement(work.style(), variable, region.weather));
        return lines;
    }
};

struct CameraForm {
    using File = CameraFile;
    using Place = MapCamera;
    static constexpr const char* noun = "camera";
    static constexpr const char* handle = "camerasetup";
    static constexpr const char* function = "CreateCameras";

    struct Field {
        const char* name;
        float MapCamera::* value;
    };
    // Only newer games have the last.
    static constexpr Field fields[] = {
        {"CAMERA_FIELD_ZOFFSET", &MapCamera::z_offset},
        {"CAMERA_FIELD_ROTATION", &MapCamera::rotation},
        {"CAMERA_FIELD_ANGLE_OF_ATTACK", &MapCamera::angle_of_attack},
        {"CAMERA_FIELD_TARGET_DISTANCE", &MapCamera::distance},
        {"CAMERA_FIELD_ROLL", &MapCamera::roll},
        {"CAMERA_FIELD_FIELD_OF_VIEW", &MapCamera::field_of_view},
        {"CAMERA_FIELD_FARZ", &MapCamera::far_plane},
        {"CAMERA_FIELD_NEARZ", &MapCamera::near_plane},
    };

    static bool creates(const ScriptCall& call) { return call.name == "CreateCameraSetup"; }
    static bool finishes(const MapScript& script, const SetupCall& setup, std::string_view variable) {
        return sets_up_place(setup.call.name) && setup.call.arguments.size() == 4 &&
               script.name(setup.call.arguments[0]) == variable;
    }
    // The id outlasts every edit. A merge brings a renamed camera as a new one, which only its target gives away.
    static std::array<std::string, 3> identities(const MapCamera& camera) {
        return {std::to_string(camera.id), variable_of(camera), fmt::format("{} {}", camera.target.x, camera.target.y)};
    }
    static bool same_in_script(const MapCamera& a, const MapCamera& b) { return a == b; }

    static std::vector<PlaceNumber> numbers(const MapScript& script, PlaceBlock block, const MapCamera& before,
                                            const MapCamera& now) {
        std::vector<PlaceNumber> found;
        for (const auto& [statement, call] : block.subspan(1)) {
            for (int axis = 0; axis < 2 && call.name == "CameraSetupSetDestPosition"; ++axis)
                found.push_back({call.arguments[1 + axis], before.target[axis], now.target[axis]});
            for (const Field& field : fields) {
                if (script.name(call.arguments[1]) == field.name)
                    found.push_back({call.arguments[2], before.*field.value, now.*field.value});
            }
        }
        return found;
    }

    // Empty, and reported, for a field that the map's game lacks: naming it would keep the script from compiling.
    static ScriptLines field_lines(ScriptWork& work, const std::string& variable, const MapCamera& camera,
                                   const Field& field) {
        const MapInfo* info = work.map.info();
        const bool newer_game = work.map.part<CameraFile>()->has_local_angles || (info && is_from_patch_1_31(*info));
        if (field.value != &MapCamera::near_plane || newer_game) {
            return {work.style().run("CameraSetupSetField",
                                     {variable, field.name, ScriptStyle::real(camera.*field.value), "0.0"})};
        }
        if (camera.near_plane != MapCamera().near_plane) {
            work.left_out.push_back(fmt::format(
                "the game will not get the near plane of the camera \"{}\", because that needs a map from patch 1.31",
                camera.name));
        }
        return {};
    }

    // A changed field that the script did not set gains a statement.
    static void follow_rest(ScriptWork& work, PlaceBlock block, const std::string& variable, const MapCamera& before,
                            const MapCamera& now) {
        for (const Field& field : fields) {
            const auto sets_it = [&](const SetupCall& setup) {
                return work.script().name(setup.call.arguments[1]) == field.name;
            };
            if (now.*field.value != before.*field.value && std::ranges::none_of(block.subspan(1), sets_it))
                work.patch.insert_after(block[0].statement->span, field_lines(work, variable, now, field));
        }
    }

    static void note_variable(ScriptWork&, const MapCamera&, const std::string&, std::size_t) {}

    static ScriptLines lines(ScriptWork& work, const std::string& variable, const MapCamera& camera) {
        const ScriptStyle& style = work.style();
        ScriptLines lines{style.set(variable, style.call("CreateCameraSetup"))};
        for (const Field& field : fields) append_lines(lines, field_lines(work, variable, camera, field));
        lines.push_back(style.run("CameraSetupSetDestPosition", {variable, ScriptStyle::real(camera.target.x),
                                                                 ScriptStyle::real(camera.target.y), "0.0"}));
        return lines;
    }
};

template <class Form>
std::span<const typename Form::Place> places_in(const MapContent& content) {
    const auto* file = content.find<typename Form::File>();
    return file ? file->list : std::span<const typename Form::Place>();
}

template <class Place>
struct PlacePair {
    const Place* before; // null for a new one
    const Place* now;    // null for one that was removed
};

template <class Form, class Place = typename Form::Place>
std::vector<PlacePair<Place>> paired_places(const Document& map, const ScriptLink& link) {
    std::vector<PlacePair<Place>> pairs;
    for (const Place& before : places_in<Form>(link.content)) pairs.push_back({&before, nullptr});
    std::vector<const Place*> unpaired;
    for (const Place& now : places_in<Form>(map.map()->content)) unpaired.push_back(&now);
    for (std::size_t way = 0; way < Form::identities({}).size(); ++way) {
        std::multimap<std::string, PlacePair<Place>*> open;
        for (PlacePair<Place>& pair : pairs) {
            if (!pair.now) open.emplace(Form::identities(*pair.before)[way], &pair);
        }
        std::erase_if(unpaired, [&](const Place* now) {
            const std::string identity = Form::identities(*now)[way];
            const auto found = open.lower_bound(identity);
            if (found == open.end() || found->first != identity) return false;
            found->second->now = now;
            open.erase(found);
            return true;
        });
    }
    for (const Place* now : unpaired) pairs.push_back({nullptr, now});
    return pairs;
}

template <class Form, class Place = typename Form::Place>
bool differs_in_script(const PlacePair<Place>& pair) {
    return !pair.before || !pair.now || !Form::same_in_script(*pair.before, *pair.now);
}

template <class Form>
std::string changed_places(const Document& map, const ScriptLink& link) {
    const auto count = std::ranges::count_if(paired_places<Form>(map, link), differs_in_script<Form>);
    return count == 0 ? "" : fmt::format("{} {}{}", count, Form::noun, count == 1 ? "" : "s");
}

template <class Form, class Place = typename Form::Place>
class PlacePatcher {
public:
    explicit PlacePatcher(ScriptWork& work) : work_(work), script_(work.script()), calls_(setup_calls(work)) {
        for (std::size_t i = 0, end = 0; i < calls_.size(); i = std::max(end, i + 1)) {
            const ScriptStatement& statement = *calls_[i].statement;
            if (statement.target.empty() || !Form::creates(calls_[i].call)) continue;
            for (end = i + 1; end < calls_.size() && calls_[end].statement->function == statement.function &&
                              Form::finishes(script_, calls_[end], statement.target);)
                ++end;
            unclaimed_.emplace(statement.target, std::span(calls_).subspan(i, end - i));
            created_.emplace(statement.target);
        }
    }

    void follow() {
        const std::vector<PlacePair<Place>> pairs = paired_places<Form>(work_.map, work_.link);
        const std::vector<PlaceBlock> blocks = bind(pairs);
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const auto& [before, now] = pairs[i];
            if (!differs_in_script<Form>(pairs[i])) continue;
            if (!before) {
                add(*now);
            } else if (!blocks[i].empty()) {
                now ? change(blocks[i], *before, *now) : remove(blocks[i]);
            } else if (now && work_.patch.mentions(variable_of(*before)) > 0) {
                work_.left_out.push_back(
                    fmt::format("the game will not get the changes to the {} \"{}\", because no "
                                "statement was found that creates it",
                                Form::noun, now->name));
            }
        }
        for (u32 token = 0; !renamed_.empty() && token < script_.tokens().size(); ++token) {
            const auto found = renamed_.find(script_.word(token));
            if (found != renamed_.end()) work_.patch.replace({token, token + 1}, found->second);
        }
        if (!added_.empty()) write_added();
    }

private:
    void write_added() {
        ScriptLines lines;
        for (const auto& [place, variable] : added_) append_lines(lines, Form::lines(work_, variable, *place));
        std::size_t moment = work_.main.statements.size();
        if (const ScriptFunction* function = work_.running(Form::function)) {
            work_.patch.append_to(*function, lines);
            moment = work_.moment_of({function});
        } else {
            const ScriptWork::Slot slot =
                work_.slot_before({"CreateCameras", "InitUpgrades", "InitTechTree", "CreateAllDestructables",
                                   "CreateAllItems", "CreateAllUnits", "InitBlizzard"});
            work_.add_call(slot, Form::function, lines);
            if (slot.before) moment = work_.moment_of(slot);
        }
        for (const auto& [place, variable] : added_) Form::note_variable(work_, *place, variable, moment);
    }

    std::size_t moment_of(PlaceBlock block) const { return block[0].statement - work_.main.statements.data(); }

    // By name and numbers; then by numbers, since optimisers rename variables; then by name.
    std::vector<PlaceBlock> bind(const std::vector<PlacePair<Place>>& pairs) {
        std::vector<PlaceBlock> blocks(pairs.size());
        for (int round = 0; round < 3; ++round) {
            for (std::size_t i = 0; i < pairs.size(); ++i) {
                const Place* place = pairs[i].before;
                if (!place || !blocks[i].empty() || (round > 0 && !differs_in_script<Form>(pairs[i]))) continue;
                const auto agrees = [&](const auto& entry) {
                    return numbers_agree(script_, Form::numbers(script_, entry.second, *place, *place));
                };
                const auto found =
                    round == 1 ? std::ranges::find_if(unclaimed_, agrees) : unclaimed_.find(variable_of(*place));
                if (found == unclaimed_.end() || (round == 0 && !agrees(*found))) continue;
                blocks[i] = found->second;
                unclaimed_.erase(found);
            }
        }
        return blocks;
    }

    void change(PlaceBlock block, const Place& before, const Place& now) {
        for (const PlaceNumber& number : Form::numbers(script_, block, before, now)) {
            if (number.now != number.before) work_.patch.replace(number.span, ScriptStyle::real(number.now));
        }
        const std::string_view old = block[0].statement->target;
        std::string variable(old);
        if (const std::string wanted = variable_of(now);
            wanted != variable_of(before) && old.starts_with("gg_") && work_.patch.mentions(wanted) == 0)
            variable = renamed_[old] = work_.patch.unused_name(wanted);
        Form::follow_rest(work_, block, variable, before, now);
        Form::note_variable(work_, now, variable, moment_of(block));
    }

    // What triggers use goes on being created.
    void remove(PlaceBlock block) {
        if (!in_use_) in_use_ = names_in_use(script_);
        if (in_use_->contains(block[0].statement->target)) return;
        for (const SetupCall& setup : block) work_.patch.remove(setup.statement->span);
    }

    void add(const Place& place) {
        std::string variable = variable_of(place);
        // A place of this name was removed earlier, and kept for the triggers, which now get the new one.
        if (const auto kept = unclaimed_.find(variable); kept != unclaimed_.end()) {
            work_.patch.insert_before(kept->second[0].statement->span, Form::lines(work_, variable, place));
            for (const SetupCall& setup : kept->second) work_.patch.remove(setup.statement->span);
            Form::note_variable(work_, place, variable, moment_of(kept->second));
            unclaimed_.erase(kept);
            return;
        }
        const bool vacated = renamed_.contains(variable);
        const bool only_named = work_.patch.mentions(variable) > 0 && !created_.contains(variable);
        if (!vacated && !only_named) variable = work_.patch.unused_name(variable);
        if (!only_named || !is_declared(variable)) work_.patch.add_global(Form::handle, variable);
        added_.emplace_back(&place, variable);
    }

    bool is_declared(std::string_view variable) const {
        for (u32 token = 0; token < script_.tokens().size(); ++token) {
            if (script_.word(token) == Form::handle && script_.word(token + 1) == variable) return true;
        }
        return script_.is_lua();
    }

    ScriptWork& work_;
    const MapScript& script_;
    std::vector<SetupCall> calls_;
    std::multimap<std::string_view, PlaceBlock> unclaimed_; // by variable
    std::unordered_set<std::string_view> created_;
    std::unordered_map<std::string_view, std::string> renamed_;
    std::optional<std::unordered_set<std::string_view>> in_use_;
    std::vector<std::pair<const Place*, std::string>> added_; // with their variables
};

template <class Form>
void follow_places(ScriptWork& work) {
    PlacePatcher<Form>(work).follow();
}

} // namespace

const ScriptFollower region_follower{changed_places<RegionForm>, follow_places<RegionForm>};
const ScriptFollower camera_follower{changed_places<CameraForm>, follow_places<CameraForm>};

} // namespace farsight
