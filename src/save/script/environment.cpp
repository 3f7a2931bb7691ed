// The statements with which `main` sets up the camera's bounds, light, fog, water and weather.
#include <algorithm>

#include "edit/new_map_script.h"
#include "formats/map_info.h"
#include "formats/script_setup.h"
#include "save/script/setup_calls.h"
#include "world/catalogue.h"
#include "world/map_environment.h"
#include "world/minimap.h"

namespace farsight {
namespace {

char light_of(const MapInfo& info) {
    return info.light_tileset >= 'A' ? info.light_tileset : info.tileset;
}

struct EnvironmentChanges {
    bool bounds = false;
    bool light = false;
    bool ambience = false;
    bool fog = false;
    bool water = false;
    bool weather = false;

    bool operator==(const EnvironmentChanges&) const = default;
};

EnvironmentChanges environment_changes(const Document& map, const ScriptLink& link) {
    const MapInfo* before = link.content.find<MapInfo>();
    const MapInfo* now = map.info();
    if (!before || !now) return {};
    const bool bounds = now->camera_bounds != before->camera_bounds;
    return {
        .bounds = bounds,
        .light = light_of(*now) != light_of(*before),
        .ambience = now->tileset != before->tileset,
        .fog = now->uses_fog() != before->uses_fog() || (now->uses_fog() && now->fog != before->fog),
        .water = now->uses_water_tint() != before->uses_water_tint() ||
                 (now->uses_water_tint() && now->water_tint != before->water_tint),
        .weather = now->weather != before->weather || (now->weather && (bounds || now->border != before->border)),
    };
}

class EnvironmentPatcher {
public:
    explicit EnvironmentPatcher(ScriptWork& work)
        : work_(work), style_(work.style()), info_(*work.map.info()), calls_(setup_calls(work)) {}

    void follow() {
        const EnvironmentChanges changed = environment_changes(work_.map, work_.link);
        if (changed.bounds) put("SetCameraBounds", bounds());
        if (changed.light) {
            const DayLights lights = stock_day_lights(work_.map, light_of(info_));
            put("SetDayNightModels", {style_.string(lights.terrain), style_.string(lights.objects)});
        }
        if (changed.ambience) {
            follow_ambience("SetAmbientDaySound", "Day");
            follow_ambience("SetAmbientNightSound", "Night");
        }
        if (changed.fog) put("SetTerrainFogEx", info_.uses_fog() ? fog() : Arguments());
        if (changed.water) put("SetWaterBaseColor", info_.uses_water_tint() ? water_tint() : Arguments());
        if (changed.weather) follow_weather();
    }

private:
    using Arguments = std::vector<std::string>;

    // The first call of a name is the editor's; any later one is the author's. No arguments remove it.
    void put(std::string_view name, const Arguments& arguments) {
        const auto found = std::ranges::find(calls_, name, [](const SetupCall& setup) { return setup.call.name; });
        if (found == calls_.end()) {
            if (!arguments.empty()) insert(style_.run(name, arguments));
        } else if (arguments.empty()) {
            work_.patch.remove(found->statement->span);
        } else {
            work_.patch.replace(found->call.span, style_.call(name, arguments));
        }
    }

    void insert(const std::string& line) {
        const ScriptWork::Slot slot = work_.slot_before({"NewSoundEnvironment", "SetMapMusic", "InitBlizzard"});
        slot.before ? work_.patch.insert_before(*slot.before, {line}) : work_.patch.append_to(*slot.function, {line});
    }

    Arguments bounds() const {
        const Rect tiles = playable_tiles_of(work_.map);
        return camera_bounds_arguments(work_.map.ground.position_of(tiles.min),
                                       work_.map.ground.position_of(tiles.max));
    }

    Arguments fog() const {
        const MapFog& fog = info_.fog;
        Arguments arguments{std::to_string(fog.style), ScriptStyle::real(fog.start), ScriptStyle::real(fog.end),
                            ScriptStyle::real(fog.density, 3)};
        for (int i = 0; i < 3; ++i) arguments.push_back(ScriptStyle::real(fog.colour[i] / 255.0, 3));
        return arguments;
    }

    Arguments water_tint() const {
        const Rgba tint = info_.water_tint;
        return {std::to_string(tint.r), std::to_string(tint.g), std::to_string(tint.b), std::to_string(tint.a)};
    }

    void follow_ambience(std::string_view call, const std::string& time) {
        const std::string sound(work_.map.catalogue->setting(time + "Ambience", {info_.tileset}));
        put(call, {style_.string(sound.empty() ? usual_ambience(info_.tileset) + time : sound)});
    }

    void follow_weather() {
        const Heightfield& ground = work_.map.ground;
        const std::string area = rect_expression(style_, ground.origin, ground.origin + ground.period());
        for (std::size_t i = 0; i < calls_.size(); ++i) {
            const std::optional<WeatherCalls> weather = weather_calls(work_.script(), std::span(calls_).subspan(i));
            // A region's weather names the region's variable.
            if (!weather || !work_.script().call(weather->area) ||
                work_.script().type_id(weather->effect) != work_.link.content.find<MapInfo>()->weather)
                continue;
            if (!info_.weather) {
                for (const TokenSpan statement : weather->statements) work_.patch.remove(statement);
                return;
            }
            work_.patch.replace(weather->area, area);
            return work_.patch.replace(weather->effect, style_.type_id(info_.weather));
        }
        if (info_.weather) insert(weather_statement(style_, area, info_.weather));
    }

    ScriptWork& work_;
    const ScriptStyle& style_;
    const MapInfo& info_;
    std::vector<SetupCall> calls_;
};

} // namespace

const ScriptFollower environment_follower{
    [](const Document& map, const ScriptLink& link) -> std::string {
        return environment_changes(map, link) == EnvironmentChanges() ? "" : "the map's bounds, light, fog or weather";
    },
    [](ScriptWork& work) { EnvironmentPatcher(work).follow(); },
};

} // namespace farsight
