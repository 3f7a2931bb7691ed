#include "edit/place_variables.h"

#include "storage/source.h"
#include "world/script_link.h"

namespace farsight {
namespace {

bool is_name_character(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

std::string place_variable(std::string_view prefix, std::string_view name) {
    std::string variable(prefix);
    for (const char c : name.substr(0, name.find_last_not_of(' ') + 1)) variable += is_name_character(c) ? c : '_';
    // A JASS name cannot end in an underscore.
    return variable.ends_with('_') ? variable + 'u' : variable;
}

} // namespace

std::string variable_of(const Region& region) {
    return place_variable("gg_rct_", region.name);
}

std::string variable_of(const MapCamera& camera) {
    return place_variable("gg_cam_", camera.name);
}

bool sets_up_place(std::string_view function) {
    return function == "AddWeatherEffect" || function == "CameraSetupSetField" ||
           function == "CameraSetupSetDestPosition";
}

std::unordered_set<std::string_view> names_in_use(const MapScript& script) {
    std::unordered_set<std::string_view> names;
    for (u32 i = 2; i < script.tokens().size(); ++i) {
        if (script.tokens()[i].kind != ScriptToken::Kind::name || script.word(i + 1) == "=") continue;
        const std::string_view before = script.word(i - 1);
        if (before == "rect" || before == "camerasetup" || (before == "(" && sets_up_place(script.word(i - 2))))
            continue;
        names.insert(script.word(i));
    }
    return names;
}

TriggerUses::TriggerUses(const Document& map) {
    if (const ScriptLink* link = script_link(map)) {
        for (const std::string_view name : names_in_use(link->script->code)) {
            if (name.starts_with("gg_")) variables_.emplace(name);
        }
    }
    // A disabled trigger leaves no trace in the script.
    for (const char* file : {"war3map.wtg", "war3map.wct"}) {
        Bytes bytes;
        try {
            bytes = map.files->read(file).value_or(Bytes());
        } catch (const InputError&) {
            continue; // protectors damage these, and the editor cannot read them either
        }
        const std::string_view text = as_text(bytes);
        for (std::size_t at = text.find("gg_"), end = 0; at != std::string_view::npos; at = text.find("gg_", end)) {
            for (end = at; end < text.size() && is_name_character(text[end]);) ++end;
            variables_.emplace(text.substr(at, end - at));
        }
    }
}

} // namespace farsight
