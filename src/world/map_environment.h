#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/geometry.h"

namespace farsight {

struct Document;

struct Fog {
    int style = 0; // 0 linear, 1 exponential, 2 exponential squared
    float start = 0;
    float end = 0;
    float density = 0;
    vec3 colour{0};

    bool operator==(const Fog&) const = default;
};

struct WeatherArea {
    FourCC effect;
    vec2 min{std::numeric_limits<float>::lowest()};
    vec2 max{std::numeric_limits<float>::max()};

    bool operator==(const WeatherArea&) const = default;
};

// The paths of two models. An empty one gives no light at all.
struct DayLights {
    std::string terrain;
    std::string objects;

    bool operator==(const DayLights&) const = default;
};

// Those that the World Editor gives a tileset.
DayLights stock_day_lights(const Document& document, char tileset);

// The light, air and sky with which a map starts.
struct MapEnvironment {
    std::optional<DayLights> lights;
    std::optional<Fog> fog;
    std::optional<std::string> sky;
    std::vector<WeatherArea> weather;
    std::optional<vec3> water_tint;
    std::optional<float> hour;

    bool operator==(const MapEnvironment&) const = default;
};

// Follows what a map asks for as it is edited. The game obeys the script, which repeats war3map.w3i and the
// regions as they were when it was read. So where a file has changed since the script was read, the file wins.
class EnvironmentWish {
public:
    explicit EnvironmentWish(const Document& document);

    // Call when these files of the document changed. Returns whether value() did.
    bool follow(const Document& document, const std::vector<std::string>& files);
    const MapEnvironment& value() const { return value_; }

private:
    void read_script(const Document& document);
    MapEnvironment combined(const MapEnvironment& files) const;

    MapEnvironment script_;
    MapEnvironment files_beside_script_;
    MapEnvironment value_;
};

} // namespace farsight
