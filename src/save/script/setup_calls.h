#pragma once

#include <optional>
#include <span>

#include "save/script/work.h"

// What the followers of regions, cameras and properties share.
namespace farsight {

// A statement that is certain to run, and is a call or assigns the result of one.
struct SetupCall {
    const ScriptStatement* statement;
    ScriptCall call;
};

// In the order of running. They point into `work.main`.
std::vector<SetupCall> setup_calls(const ScriptWork& work);

// The statements that start one weather effect: AddWeatherEffect, and EnableWeatherEffect around or after it.
struct WeatherCalls {
    std::vector<TokenSpan> statements;
    TokenSpan area;
    TokenSpan effect;
};
// Empty unless `calls` begins with them.
std::optional<WeatherCalls> weather_calls(const MapScript& script, std::span<const SetupCall> calls);
std::string weather_statement(const ScriptStyle& style, const std::string& area, FourCC effect);

std::string rect_expression(const ScriptStyle& style, vec2 min, vec2 max);

} // namespace farsight
