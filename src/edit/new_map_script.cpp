#include "edit/new_map_script.h"

#include "formats/fields.h"
#include "formats/script_setup.h"
#include "storage/source.h"

namespace farsight {
namespace {

constexpr std::array<const char*, 8> melee_actions{
    "MeleeStartingVisibility", "MeleeStartingHeroLimit", "MeleeGrantHeroItems", "MeleeStartingResources",
    "MeleeClearExcessUnits",   "MeleeStartingUnits",     "MeleeStartingAI",     "MeleeInitVictoryDefeat"};

const char* name_for_tileset(char tileset, std::initializer_list<std::pair<std::string_view, const char*>> names,
                             const char* otherwise) {
    for (const auto& [letters, name] : names) {
        if (letters.find(tileset) != std::string_view::npos) return name;
    }
    return otherwise;
}

ScriptLines surroundings(char tileset, const ScriptStyle& style) {
    const char* const light = name_for_tileset(
        tileset, {{"A", "Ashenvale"}, {"C", "Felwood"}, {"XJ", "Dalaran"}, {"D", "Dungeon"}, {"G", "Underground"}},
        "Lordaeron");
    const char* const sounds = usual_ambience(tileset);
    const auto model = [&](const char* kind) {
        return style.string(fmt::format(R"(Environment\DNC\DNC{0}\DNC{0}{1}\DNC{0}{1}.mdl)", light, kind));
    };
    return {style.run("SetDayNightModels", {model("Terrain"), model("Unit")}),
            style.run("NewSoundEnvironment", {style.string("Default")}),
            style.run("SetAmbientDaySound", {style.string(fmt::format("{}Day", sounds))}),
            style.run("SetAmbientNightSound", {style.string(fmt::format("{}Night", sounds))}),
            style.run("SetMapMusic", {style.string("Music"), "true", "0"})};
}

std::string new_script(const MapInfo& info, vec2 low, vec2 high, const ScriptStyle& style) {
    const bool melee = (info.flags & MapInfo::melee_flag) != 0;
    const std::string trigger = "gg_trg_Melee_Initialization";
    ScriptLines lines;
    const auto function = [&](std::string_view name, const ScriptLines& body) {
        append_lines(lines, style.function(name, body));
    };
    const auto if_melee = [&](const std::string& statement) { return melee ? ScriptLines{statement} : ScriptLines(); };
    if (style.is_lua()) {
        lines = if_melee(style.set(trigger, "nil"));
    } else {
        lines = {"globals"};
        append_lines(lines, if_melee(fmt::format("trigger {} = null", trigger)), 1);
        append_lines(lines, {"endglobals", ""});
    }
    function("InitGlobals", {});
    function("CreatePlayerBuildings", {});
    function("CreatePlayerUnits", {});
    function("CreateAllUnits", {style.run("CreatePlayerBuildings"), style.run("CreatePlayerUnits")});
    if (melee) {
        ScriptLines actions;
        for (const char* action : melee_actions) actions.push_back(style.run(action));
        function("Trig_Melee_Initialization_Actions", actions);
        function("InitTrig_Melee_Initialization",
                 {style.set(trigger, style.call("CreateTrigger")),
                  style.run("TriggerAddAction", {trigger, style.function_value("Trig_Melee_Initialization_Actions")})});
    }
    function("InitCustomTriggers", if_melee(style.run("InitTrig_Melee_Initialization")));
    function("RunInitializationTriggers", if_melee(style.run("ConditionalTriggerExecute", {trigger})));
    function("InitCustomPlayerSlots", player_slot_statements(info, style));
    function("InitCustomTeams", team_statements(info, style));

    ScriptLines main{style.run("SetCameraBounds", camera_bounds_arguments(low, high))};
    append_lines(main, surroundings(info.tileset, style));
    for (const char* name :
         {"CreateAllUnits", "InitBlizzard", "InitGlobals", "InitCustomTriggers", "RunInitializationTriggers"})
        main.push_back(style.run(name));
    function("main", main);
    function("config", config_statements(info, style));
    return style.join(lines);
}

// war3map.wtg, version 7: categories, a constant, variables, and triggers.
Bytes trigger_file(bool melee) {
    constexpr i32 event = 0;
    constexpr i32 action = 2;
    FieldWriter out;
    out(FourCC("WTG!"), 7, melee ? 1 : 0);
    if (melee) out(0, std::string("Initialization"), 0);
    out(2, 0, melee ? 1 : 0);
    if (!melee) return out.finish();
    // Not a comment, enabled, not text, initially on, not run at once, and in the first category.
    out(std::string("Melee Initialization"), std::string("Default melee game initialization for all players"), 0, 1, 0,
        0, 0, 0);
    out.write_count(1 + melee_actions.size());
    out(event, std::string("MapInitializationEvent"), 1, 0);
    for (const char* name : melee_actions) out(action, std::string(name), 1, 0);
    return out.finish();
}

// war3map.wct: no text of the map's own, and an empty one for each trigger.
Bytes trigger_text_file(bool melee) {
    FieldWriter out;
    out(1, std::string(), 0, melee ? 1 : 0);
    if (melee) out(0);
    return out.finish();
}

} // namespace

const char* usual_ambience(char tileset) {
    return name_for_tileset(tileset,
                            {{"F", "LordaeronFall"},
                             {"W", "LordaeronWinter"},
                             {"B", "Barrens"},
                             {"A", "Ashenvale"},
                             {"C", "Felwood"},
                             {"N", "Northrend"},
                             {"Y", "CityScape"},
                             {"XJ", "Dalaran"},
                             {"V", "Village"},
                             {"Q", "VillageFall"},
                             {"DG", "Dungeon"},
                             {"Z", "SunkenRuins"},
                             {"I", "IceCrown"},
                             {"OK", "BlackCitadel"}},
                            "LordaeronSummer");
}

void add_script_and_triggers(MemorySource& files, const MapInfo& info, vec2 low, vec2 high) {
    const bool melee = (info.flags & MapInfo::melee_flag) != 0;
    const ScriptStyle style =
        ScriptStyle::of_editor(info.script_language == 1 ? ScriptLanguage::lua : ScriptLanguage::jass);
    files.add_text(style.is_lua() ? "war3map.lua" : "war3map.j", new_script(info, low, high, style));
    files.add("war3map.wtg", trigger_file(melee));
    files.add("war3map.wct", trigger_text_file(melee));
}

} // namespace farsight
