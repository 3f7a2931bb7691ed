#include "save/script/setup_calls.h"

namespace farsight {

std::vector<SetupCall> setup_calls(const ScriptWork& work) {
    std::vector<SetupCall> calls;
    for (const ScriptStatement& statement : work.main.statements) {
        using enum ScriptStatement::Kind;
        if (statement.depth > 0 || (statement.kind != call && statement.kind != assignment)) continue;
        if (std::optional<ScriptCall> made = work.script().call(statement.value))
            calls.push_back({&statement, std::move(*made)});
    }
    return calls;
}

std::optional<WeatherCalls> weather_calls(const MapScript& script, std::span<const SetupCall> calls) {
    const auto enabled = [](const SetupCall& setup) {
        return setup.call.name == "EnableWeatherEffect" && !setup.call.arguments.empty() ? setup.call.arguments[0]
                                                                                         : TokenSpan();
    };
    const SetupCall& first = calls.front();
    const std::optional<ScriptCall> added = enabled(first).empty() ? first.call : script.call(enabled(first));
    if (!added || added->name != "AddWeatherEffect" || added->arguments.size() != 2) return std::nullopt;
    WeatherCalls weather{{first.statement->span}, added->arguments[0], added->arguments[1]};
    if (calls.size() > 1 && !enabled(calls[1]).empty() && !first.statement->target.empty() &&
        script.name(enabled(calls[1])) == first.statement->target)
        weather.statements.push_back(calls[1].statement->span);
    return weather;
}

std::string weather_statement(const ScriptStyle& style, const std::string& area, FourCC effect) {
    return style.run("EnableWeatherEffect", {style.call("AddWeatherEffect", {area, style.type_id(effect)}), "true"});
}

std::string rect_expression(const ScriptStyle& style, vec2 min, vec2 max) {
    return style.call("Rect", {ScriptStyle::real(min.x), ScriptStyle::real(min.y), ScriptStyle::real(max.x),
                               ScriptStyle::real(max.y)});
}

} // namespace farsight
