// The functions that the World Editor generates: each that is called must be there, and each that is there be called.
#include "audit/check/generated_functions.h"

#include <algorithm>
#include <map>

#include "audit/check/inspection.h"
#include "formats/script_setup.h"
#include "storage/source.h"

namespace farsight {
namespace {

// Those that `main` and `config` run, directly or through one another.
bool is_setup_name(std::string_view name) {
    constexpr std::string_view whole[] = {
        "InitGlobals",  "InitSounds",         "InitRandomGroups",   "InitUpgrades",
        "InitTechTree", "InitCustomTriggers", "InitAllyPriorities", "RunInitializationTriggers"};
    constexpr std::string_view numbered[] = {"InitUpgrades_Player", "InitTechTree_Player"};
    if (!name.starts_with("Init") && !name.starts_with("Create") && !name.starts_with("Run")) return false;
    if (is_generated_function(name)) return true;
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return stem == name ? std::ranges::count(whole, name) > 0 : std::ranges::count(numbered, stem) > 0;
}

bool is_generated_name(std::string_view name) {
    return is_setup_name(name) || name.starts_with("InitTrig_") || name.ends_with("_DropItems") ||
           (name.starts_with("Trig_") && (name.ends_with("_Actions") || name.ends_with("_Conditions")));
}

// Null outside all of them.
const ScriptFunction* function_around(const MapScript& script, u32 token) {
    const std::vector<ScriptFunction>& functions = script.functions();
    const auto next = std::ranges::upper_bound(functions, token, {}, [](const auto& one) { return one.span.begin; });
    return next != functions.begin() && token < std::prev(next)->span.end ? &*std::prev(next) : nullptr;
}

// The first use of each generated name that a function's body calls or passes on.
std::map<std::string_view, u32> generated_names_used(const MapScript& script) {
    std::map<std::string_view, u32> uses;
    for (const ScriptFunction& function : script.functions()) {
        for (u32 token = function.body.begin; token < function.body.end; ++token) {
            const std::string_view before = script.word(token - 1);
            const bool used = script.is_lua() ? script.word(token + 1) == "(" && before != "." && before != ":"
                                              : before == "call" || before == "function";
            if (used && is_generated_name(script.word(token))) uses.try_emplace(script.word(token), token);
        }
    }
    return uses;
}

// Lua has many ways to make a function, but each names it in some other way than by a call.
bool lua_only_calls(const MapScript& script, std::string_view name) {
    for (u32 token = 1; token < script.tokens().size(); ++token) {
        const std::string_view word = script.word(token);
        if (word == name ? script.word(token + 1) != "(" || script.word(token - 1) == "function"
                         : word.size() == name.size() + 2 && word.substr(1, name.size()) == name)
            return false;
    }
    return true;
}

// A map may bring its own copies of the game's scripts, with functions added.
bool is_in_imported_library(const Source& files, std::string_view name) {
    return std::ranges::any_of(std::array{"scripts\\Blizzard.j", "scripts\\common.j"}, [&](const char* file) {
        try {
            const Bytes bytes = files.read(file).value_or(Bytes());
            return as_text(bytes).find(name) != std::string_view::npos;
        } catch (const InputError&) {
            return true; // it cannot be ruled out
        }
    });
}

// JASS declares every global ahead of the functions, and a local after its type.
std::set<std::string_view> undeclared_editor_globals(const MapScript& script) {
    std::set<std::string_view> declared;
    std::set<std::string_view> undeclared;
    for (u32 token = 2; token < script.tokens().size(); ++token) {
        const std::string_view name = script.word(token);
        if (!name.starts_with("gg_") || declared.contains(name)) continue;
        const ScriptFunction* around = function_around(script, token);
        const bool declares = !around || token < around->body.begin || script.word(token - 2) == "local";
        (declares ? declared : undeclared).insert(name);
    }
    return undeclared;
}

} // namespace

std::set<const ScriptFunction*> idle_setup_functions(const MapScript& script) {
    std::set<const ScriptFunction*> idle;
    for (const ScriptFunction& function : script.functions()) {
        if (is_setup_name(function.name)) idle.insert(&function);
    }
    std::set<std::pair<const ScriptFunction*, std::string_view>> mentions; // where, and of what
    for (u32 token = 0; token < script.tokens().size(); ++token) {
        std::string_view word = script.word(token);
        // ExecuteFunc takes a function's name as a string.
        if (script.tokens()[token].kind == ScriptToken::Kind::string) word = word.substr(1, word.size() - 2);
        if (!is_setup_name(word)) continue;
        const ScriptFunction* around = function_around(script, token);
        if (!around || around->name != word) mentions.emplace(around, word);
    }
    for (std::size_t before = 0; std::exchange(before, idle.size()) != idle.size();) {
        for (const auto& mention : mentions) {
            if (!idle.contains(mention.first))
                std::erase_if(idle, [&](const ScriptFunction* function) { return function->name == mention.second; });
        }
    }
    return idle;
}

void check_generated_functions(MapInspection& inspection) {
    if (!inspection.can_read_script()) return;
    const MapScript& code = inspection.script().code;
    const std::string& file = inspection.script().file;
    for (const auto& [name, token] : generated_names_used(code)) {
        const ScriptFunction* function = code.function(name);
        if (function && (code.is_lua() || function->span.begin < token)) continue;
        if (code.is_lua() ? !lua_only_calls(code, name) : is_in_imported_library(*inspection.files, name)) continue;
        inspection.add(code.is_lua() ? Severity::warning : Severity::error, "broken_script",
                       fmt::format("{} uses the function {}{}, so it {}", file, name,
                                   function ? " above its definition" : ", which it does not define",
                                   code.is_lua() ? "will stop there" : "cannot be compiled"));
    }
    for (const std::string_view name : code.is_lua() ? std::set<std::string_view>() : undeclared_editor_globals(code)) {
        if (is_in_imported_library(*inspection.files, name)) continue;
        inspection.add(
            Severity::error, "broken_script",
            fmt::format("{} uses the variable {}, which it does not declare, so it cannot be compiled", file, name));
    }
    for (const ScriptFunction* function : inspection.idle) {
        const auto calls_it = [&](const ScriptFunction* other) { return code.mentions(other->body, function->name); };
        if (function->name == "InitCustomTeams") continue; // the editor calls it only in a map with custom forces
        // JassHelper puts a lone statement in the place of the call, and leaves the function behind.
        if (code.statements(*function).size() > 1 && std::ranges::none_of(inspection.idle, calls_it))
            inspection.add(
                Severity::warning, "never_called",
                fmt::format("{} never calls {}, so what that sets up is not in the game", file, function->name));
    }
}

} // namespace farsight
