#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/table.h"
#include "scene/blended.h"
#include "world/heightfield.h"

namespace farsight {

// A row of TerrainArt\Weather.slk.
struct WeatherKind {
    float height = 768;  // above the ground
    float speed = 0;     // negative falls
    float variation = 0; // of the speed, as a fraction
    float acceleration = 0;
    vec2 tilt{0};   // degrees about x and y
    float cone = 0; // degrees
    float life = 1; // seconds
    float rate = 0; // a second, over one cell
    float tail = 0; // seconds of travel; 0 for none
    bool head = true;
    bool additive = false;
    bool fogged = true;
    float middle = 0.5f;
    std::array<vec4, 3> colours{vec4(1), vec4(1), vec4(1)};
    vec3 sizes{1};
    std::string texture;
    ivec2 atlas{1}; // columns, rows
    vec3 head_cells{0};
    vec3 tail_cells{0};
};

WeatherKind weather_from_row(const TableRow& row);
// Our own, judged by the id's first letters. Nothing for an id that is like none of the game's.
std::optional<WeatherKind> stand_in_weather(FourCC id);

struct Weather {
    WeatherKind kind;
    i32 picture = BlendedVertex::soft_disc;
    vec2 min{0};
    vec2 max{0};
};

inline constexpr std::size_t most_weather_particles = 20000;

// The particles near the camera, as a function of time: each belongs to a cell of the map, so it stays in place
// as the camera moves. `strength` multiplies their alpha.
void add_weather(std::span<const Weather> effects, const Heightfield& ground, const View& view, double time_ms,
                 float strength, std::vector<BlendedVertex>& triangles);

} // namespace farsight
