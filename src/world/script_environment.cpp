#include "world/script_environment.h"

#include <map>
#include <set>

#include "formats/map_script.h"
#include "world/document.h"
#include "world/script_link.h"

namespace farsight {
namespace {

constexpr std::string_view last_weather = "bj_lastCreatedWeatherEffect";
constexpr int deepest_trigger = 16;

class EnvironmentReader {
public:
    EnvironmentReader(const MapScript& script, const Heightfield& ground) : script_(script), ground_(ground) {}

    MapEnvironment read() && {
        run("main", 0);
        return std::move(found_);
    }

private:
    void run(std::string_view function, int depth) {
        if (depth > deepest_trigger || !visited_.insert(function).second) return;
        for (const ScriptStatement& statement : script_.reach(function).statements) {
            const bool certain = statement.depth == 0 && statement.kind != ScriptStatement::Kind::opening;
            if (const auto call = certain ? script_.call(statement.value) : std::nullopt) {
                note_handles(statement.target, statement.value, *call);
                note_light_and_air(*call);
                note_trigger(*call, depth);
            }
        }
    }

    template <std::size_t Count>
    std::optional<std::array<float, Count>> numbers(const ScriptCall& call) const {
        std::array<float, Count> values{};
        if (call.arguments.size() != Count) return std::nullopt;
        for (std::size_t i = 0; i < Count; ++i) {
            const std::optional<float> value = script_.real(call.arguments[i]);
            if (!value) return std::nullopt;
            values[i] = *value;
        }
        return values;
    }

    std::optional<std::string> path(TokenSpan span) const {
        const std::string_view word = script_.text_of(span);
        return word == "null" || word == "nil" ? std::optional<std::string>("") : script_.string(span);
    }

    void note_light_and_air(const ScriptCall& call) {
        const std::string_view name = call.name;
        const std::vector<TokenSpan>& arguments = call.arguments;
        const auto colour = [&](float red, float green, float blue, float full) {
            return glm::clamp(vec3(red, green, blue) / (name.ends_with("BJ") ? 100 : full), 0.0f, 1.0f);
        };
        if (name == "SetDayNightModels" && arguments.size() == 2) {
            const auto terrain = path(arguments[0]);
            const auto objects = path(arguments[1]);
            if (terrain && objects) found_.lights = DayLights{*terrain, *objects};
        } else if (name == "SetTerrainFogEx" || name == "SetTerrainFogExBJ") {
            if (const auto values = numbers<7>(call)) {
                const auto [style, start, end, density, red, green, blue] = *values;
                found_.fog =
                    Fog{script_.whole(arguments[0]).value_or(0), start, end, density, colour(red, green, blue, 1)};
            }
        } else if (name == "ResetTerrainFog" || name == "ResetTerrainFogBJ") {
            found_.fog = Fog();
        } else if (name == "SetSkyModel" && arguments.size() == 1) {
            if (const auto sky = path(arguments[0])) found_.sky = sky;
        } else if (name == "SetWaterBaseColor" || name == "SetWaterBaseColorBJ") {
            if (const auto values = numbers<4>(call))
                found_.water_tint = colour((*values)[0], (*values)[1], (*values)[2], 255);
        } else if ((name == "SetTimeOfDay" && arguments.size() == 1) ||
                   (name == "SetFloatGameState" && arguments.size() == 2 &&
                    script_.name(arguments[0]) == "GAME_STATE_TIME_OF_DAY")) {
            if (const auto hour = script_.real(arguments.back())) found_.hour = glm::mod(*hour, 24.0f);
        }
    }

    std::optional<WeatherArea> area_of(TokenSpan span) const {
        const std::optional<ScriptCall> call = script_.call(span);
        const std::string_view name = call ? call->name : script_.name(span);
        if (name == "GetPlayableMapRect" || name == "GetEntireMapRect" || name == "GetWorldBounds" ||
            name == "bj_mapInitialPlayableArea")
            return WeatherArea();
        if (!call) return known(rects_, name);
        const auto sides = name == "Rect" ? numbers<4>(*call) : std::nullopt;
        if (!sides) return std::nullopt;
        const vec2 first((*sides)[0], (*sides)[1]);
        const vec2 second((*sides)[2], (*sides)[3]);
        const WeatherArea area{.min = glm::min(first, second), .max = glm::max(first, second)};
        const bool whole_map = area.min == ground_.origin && area.max == ground_.origin + ground_.period();
        return whole_map ? WeatherArea() : area;
    }

    std::optional<WeatherArea> weather_of(TokenSpan span) const {
        const std::optional<ScriptCall> call = script_.call(span);
        if (!call) return known(effects_, script_.name(span));
        if (call->name == "GetLastCreatedWeatherEffect") return known(effects_, last_weather);
        if (!call->name.starts_with("AddWeatherEffect") || call->arguments.size() != 2) return std::nullopt;
        const std::optional<WeatherArea> area = area_of(call->arguments[0]);
        const std::optional<FourCC> effect = script_.type_id(call->arguments[1]);
        return area && effect ? std::optional(WeatherArea{*effect, area->min, area->max}) : std::nullopt;
    }

    // An effect shows only once it is enabled.
    void note_handles(std::string_view target, TokenSpan value, const ScriptCall& call) {
        if (call.name == "AddWeatherEffectSaveLast") effects_[last_weather] = weather_of(value);
        if (!target.empty()) {
            rects_[target] = area_of(value);
            effects_[target] = weather_of(value);
        }
        const bool enables = call.name == "EnableWeatherEffect" && call.arguments.size() == 2;
        if (!enables && !(call.name.starts_with("RemoveWeatherEffect") && call.arguments.size() == 1)) return;
        const std::optional<WeatherArea> weather = weather_of(call.arguments[0]);
        if (!weather) return;
        if (enables && script_.text_of(call.arguments[1]) == "true") {
            found_.weather.push_back(*weather);
        } else {
            std::erase(found_.weather, *weather);
        }
    }

    void note_trigger(const ScriptCall& call, int depth) {
        if (call.arguments.empty()) return;
        const std::string_view trigger = script_.name(call.arguments[0]);
        if (call.name == "TriggerAddAction" && call.arguments.size() == 2 && !call.arguments[1].empty()) {
            actions_[trigger].push_back(script_.word(call.arguments[1].end - 1));
        } else if (call.name == "TriggerAddCondition") {
            conditional_.insert(trigger);
        } else if (call.name == "TriggerExecute" ||
                   (call.name == "ConditionalTriggerExecute" && !conditional_.contains(trigger))) {
            for (const std::string_view action : std::exchange(actions_[trigger], {})) run(action, depth + 1);
        }
    }

    using Handles = std::map<std::string_view, std::optional<WeatherArea>>;
    static std::optional<WeatherArea> known(const Handles& handles, std::string_view name) {
        const auto found = handles.find(name);
        return found == handles.end() ? std::nullopt : found->second;
    }

    const MapScript& script_;
    const Heightfield& ground_;
    MapEnvironment found_;
    Handles rects_, effects_;
    std::map<std::string_view, std::vector<std::string_view>> actions_;
    std::set<std::string_view> conditional_, visited_;
};

} // namespace

MapEnvironment environment_in_script(const Document& document) {
    const ScriptLink* link = script_link(document);
    return link ? EnvironmentReader(link->script->code, document.ground).read() : MapEnvironment();
}

} // namespace farsight
