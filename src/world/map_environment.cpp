#include "world/map_environment.h"

#include <algorithm>

#include "core/text.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/table.h"
#include "world/catalogue.h"
#include "world/document.h"
#include "world/map_files.h"
#include "world/script_environment.h"
#include "world/script_link.h"

namespace farsight {
namespace {

constexpr std::string_view extra_file = "war3mapextra.txt";

std::string light_model(const Document& document, char tileset, const std::string& kind) {
    const std::string_view listed = document.catalogue ? document.catalogue->setting(kind + "Lights", {tileset}) : "";
    if (!listed.empty()) return std::string(listed);
    const std::string_view set = tileset == 'A'                     ? "Ashenvale"
                                 : tileset == 'C'                   ? "Felwood"
                                 : tileset == 'X' || tileset == 'J' ? "Dalaran"
                                 : tileset == 'D'                   ? "Dungeon"
                                 : tileset == 'G'                   ? "Underground"
                                                                    : "Lordaeron";
    return fmt::format(R"(Environment\DNC\DNC{0}\DNC{0}{1}\DNC{0}{1}.mdl)", set, kind);
}

// The game never shows it, so it counts only for a map without a script. Older editors store a number, not a path.
std::optional<std::string> editor_sky(const Document& document) {
    if (const ScriptLink* link = script_link(document); link && !link->script->file.empty()) return std::nullopt;
    try {
        const auto bytes = document.files ? current_files(document)->read(extra_file) : std::nullopt;
        for (const auto& [section, row] : bytes ? read_profile(*bytes) : Table()) {
            if (const std::string_view path = cell(row, "skymodel"); !extension_of(path).empty())
                return std::string(path);
        }
    } catch (const InputError&) {
        // Only the World Editor reads this file, so the map is none the worse.
        return std::nullopt;
    }
    return std::nullopt;
}

MapEnvironment environment_in(const Document& document, const MapContent& content) {
    const MapInfo* info = content.find<MapInfo>();
    const RegionFile* regions = content.find<RegionFile>();
    const char tileset = info && info->light_tileset >= 'A' ? info->light_tileset : document.tileset();
    MapEnvironment asked{.lights = stock_day_lights(document, tileset), .sky = editor_sky(document)};
    if (info && info->uses_fog()) {
        const MapFog& fog = info->fog;
        asked.fog = Fog{fog.style, fog.start, fog.end, fog.density, vec3(fog.colour) / 255.0f};
    }
    if (info && info->uses_water_tint()) asked.water_tint = vec3(info->water_tint) / 255.0f;
    if (info && info->weather) asked.weather.push_back({info->weather});
    for (const Region& region : regions ? std::span(regions->list) : std::span<const Region>()) {
        if (region.weather)
            asked.weather.push_back(
                {region.weather, glm::min(region.min, region.max), glm::max(region.min, region.max)});
    }
    return asked;
}

} // namespace

DayLights stock_day_lights(const Document& document, char tileset) {
    return {light_model(document, tileset, "Terrain"), light_model(document, tileset, "Unit")};
}

EnvironmentWish::EnvironmentWish(const Document& document) {
    if (!document.map()) return;
    read_script(document);
    value_ = combined(environment_in(document, document.map()->content));
}

void EnvironmentWish::read_script(const Document& document) {
    script_ = environment_in_script(document);
    if (const ScriptLink* link = script_link(document)) files_beside_script_ = environment_in(document, link->content);
}

MapEnvironment EnvironmentWish::combined(const MapEnvironment& files) const {
    MapEnvironment value = files;
    const auto prefer_script = [&](auto field) {
        if (script_.*field && files.*field == files_beside_script_.*field) value.*field = script_.*field;
    };
    prefer_script(&MapEnvironment::lights);
    prefer_script(&MapEnvironment::fog);
    prefer_script(&MapEnvironment::sky);
    prefer_script(&MapEnvironment::water_tint);
    prefer_script(&MapEnvironment::hour);
    if (script_.weather.empty()) return value;

    const auto has = [](const MapEnvironment& in, const WeatherArea& area) {
        return std::ranges::find(in.weather, area) != in.weather.end();
    };
    std::erase_if(value.weather, [&](const WeatherArea& area) { return has(files_beside_script_, area); });
    for (const WeatherArea& area : script_.weather) {
        if (has(files, area) || !has(files_beside_script_, area)) value.weather.push_back(area);
    }
    return value;
}

bool EnvironmentWish::follow(const Document& document, const std::vector<std::string>& files) {
    if (!document.map()) return false;
    const auto changed = [&](std::string_view name) {
        return std::ranges::any_of(files, [&](const std::string& file) { return file_name_of(file) == name; });
    };
    const bool script_changed = changed("war3map.j") || changed("war3map.lua");
    if (!script_changed && !changed("war3map.w3i") && !changed("war3map.w3r") && !changed(extra_file)) return false;
    if (script_changed) read_script(document);
    const MapEnvironment before = std::exchange(value_, combined(environment_in(document, document.map()->content)));
    return value_ != before;
}

} // namespace farsight
