#include "scene/weather.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"

namespace farsight {
namespace {

// Stock rows allow for 20 emitters' worth of particles. Twenty cells of this side are about one view of the game's.
constexpr float weather_cell = 512;
constexpr float weather_reach = 5000; // from the eye
constexpr int most_in_weather_cell = 512;
// A thinner streak or flake would flicker, so it is widened and made fainter.
constexpr float least_half_pixels = 0.8f;

template <class T>
T over_life(const T& start, const T& mid, const T& end, float share, float middle) {
    return share < middle ? glm::mix(start, mid, share / middle) : glm::mix(mid, end, (share - middle) / (1 - middle));
}

std::array<vec4, 3> fading(vec3 colour, float alpha) {
    return {vec4(colour, 0) / 255.0f, vec4(colour, alpha) / 255.0f, vec4(colour, 0) / 255.0f};
}

std::array<vec4, 3> steady(vec3 colour) {
    const vec4 value(colour / 255.0f, 1);
    return {value, value, value};
}

class CellEmitter {
public:
    CellEmitter(const Weather& effect, const Heightfield& ground, const View& view, std::vector<BlendedVertex>& out)
        : effect_(effect),
          kind_(effect.kind),
          ground_(ground),
          view_(view),
          out_(out),
          tilt_(glm::mat3_cast(glm::angleAxis(glm::radians(kind_.tilt.y), vec3(0, 1, 0)) *
                               glm::angleAxis(glm::radians(kind_.tilt.x), vec3(1, 0, 0)))) {}

    bool may_show(ivec2 cell) const {
        const vec2 middle = (vec2(cell) + 0.5f) * weather_cell;
        const vec3 path = tilt_[2] * kind_.speed * kind_.life;
        const vec3 centre = vec3(middle, ground_height(ground_, middle) + kind_.height) + path / 2.0f;
        const float radius =
            weather_cell + glm::length(path) * 0.7f + std::max({kind_.sizes.x, kind_.sizes.y, kind_.sizes.z});
        return glm::distance(centre, view_.eye) < weather_reach + radius && view_.frustum.touches(centre, radius);
    }

    // Each slot of a cell holds one particle after another.
    void emit(ivec2 cell, double seconds, float strength) {
        const int slots = static_cast<int>(std::min(kind_.rate * kind_.life, float{most_in_weather_cell}));
        const u64 seed = hash_together(hash_together(static_cast<u32>(cell.x), static_cast<u32>(cell.y)), slots);
        for (int slot = 0; slot < slots; ++slot) {
            const u64 own = hash_together(seed, slot);
            const double lives = seconds / kind_.life + unit_float(own);
            Random random(own + static_cast<u64>(static_cast<i64>(std::floor(lives))));
            const vec2 place = (vec2(cell) + vec2{random.unit(), random.unit()}) * weather_cell;
            if (glm::clamp(place, effect_.min, effect_.max) == place)
                add_particle(place, static_cast<float>(lives - std::floor(lives)), strength, random);
        }
    }

private:
    void add_particle(vec2 place, float share, float strength, Random& random) {
        const float away = glm::radians(kind_.cone) * random.unit();
        const float around = 2 * pi * random.unit();
        const vec3 direction = tilt_ * vec3(vec2(std::cos(around), std::sin(around)) * std::sin(away), std::cos(away));
        const float age = share * kind_.life;
        const float speed = kind_.speed * (1 + kind_.variation * random.between(-1, 1));
        const vec3 position = vec3(place, ground_height(ground_, place) + kind_.height) +
                              direction * (speed + kind_.acceleration * age / 2) * age;
        const float size = over_life(kind_.sizes.x, kind_.sizes.y, kind_.sizes.z, share, kind_.middle);
        if (!(size > 0) || !view_.frustum.touches(position, size + std::abs(speed) * kind_.tail)) return;

        const float drawn = std::max(size, least_half_pixels / view_.pixels_per_unit(view_.depth_of(position)));
        vec4 colour = over_life(kind_.colours[0], kind_.colours[1], kind_.colours[2], share, kind_.middle);
        const float distance = glm::distance(position, view_.eye);
        colour.a *= strength * size / drawn * (1 - glm::smoothstep(0.7f * weather_reach, weather_reach, distance)) *
                    glm::smoothstep(100.0f, 400.0f, distance);
        if (colour.a < 1 / 255.0f) return;

        const auto filter = kind_.additive ? mdx::FilterMode::additive : mdx::FilterMode::blend;
        const BlendedVertex style{.picture = effect_.picture,
                                  .flags = static_cast<u32>(filter) | (kind_.fogged ? 0U : BlendedVertex::unfogged)};
        const auto add = [&](QuadKind shape, vec3 cells) {
            add_quad({.corners = {position, position - direction * speed * kind_.tail},
                      .uv = cell_uv(over_life(cells.x, cells.y, cells.z, share, kind_.middle)),
                      .colour = glm::packUnorm4x8(colour),
                      .half_size = drawn,
                      .kind = shape},
                     style, view_, out_);
        };
        if (kind_.head) add(QuadKind::head, kind_.head_cells);
        if (kind_.tail > 0) add(QuadKind::tail, kind_.tail_cells);
    }

    vec4 cell_uv(float cell) const {
        if (effect_.picture < 0) return {0, 0, 1, 1};
        const int number = static_cast<int>(cell) % (kind_.atlas.x * kind_.atlas.y);
        const vec2 first(number % kind_.atlas.x, number / kind_.atlas.x);
        return vec4(first, first + 1.0f) / vec4(kind_.atlas, kind_.atlas);
    }

    const Weather& effect_;
    const WeatherKind& kind_;
    const Heightfield& ground_;
    const View& view_;
    std::vector<BlendedVertex>& out_;
    mat3 tilt_;
};

} // namespace

WeatherKind weather_from_row(const TableRow& row) {
    const auto number = [&](const std::string& column, float least = -1e5f, float most = 1e5f) {
        return std::clamp(cell_number(cell(row, column)).value_or(0), least, most);
    };
    WeatherKind kind{.height = number("height"),
                     .speed = number("veloc"),
                     .variation = number("var", 0, 1),
                     .acceleration = number("accel"),
                     .tilt = {number("angx"), number("angy")},
                     .cone = number("lati"),
                     .life = number("lifespan", 0.01f),
                     .rate = number("emrate", 0),
                     .tail = number("tail") != 0 ? number("taillen", 0) : 0,
                     .head = number("head") != 0,
                     .additive = number("alphamode") == 1,
                     .fogged = number("usefog") != 0,
                     .middle = number("midtime", 0.001f, 0.999f),
                     .texture = fmt::format("{}\\{}", cell(row, "texdir"), cell(row, "texfile")),
                     .atlas = ivec2(number("texc", 1, 256), number("texr", 1, 256))};
    constexpr std::array<std::string_view, 3> stages{"start", "mid", "end"};
    for (int i = 0; i < 3; ++i) {
        const auto staged = [&](std::string_view name) { return number(fmt::format("{}{}", name, stages[i]), 0); };
        kind.colours[i] =
            glm::min(vec4(staged("red"), staged("green"), staged("blue"), staged("alpha")) / 255.0f, 1.0f);
        kind.sizes[i] = staged("scale");
        kind.head_cells[i] = staged("huv");
        kind.tail_cells[i] = staged("tuv");
    }
    return kind;
}

std::optional<WeatherKind> stand_in_weather(FourCC id) {
    const std::string name = id.text();
    if (name.size() != 4) return std::nullopt;
    if (name.starts_with("R")) {
        const bool heavy = name[2] == 'h';
        return WeatherKind{.speed = heavy ? -1200.0f : -900.0f,
                           .variation = 0.1f,
                           .tilt = {6, 10},
                           .cone = 2,
                           .life = heavy ? 0.9f : 1.1f,
                           .rate = heavy ? 100.0f : 40.0f,
                           .tail = heavy ? 0.14f : 0.1f,
                           .head = false,
                           .additive = true,
                           .colours = steady({100, 150, heavy ? 140 : 150}),
                           .sizes = vec3(1, 0.75f, 0.5f) * (heavy ? 1.5f : 1.0f)};
    }
    if (name.starts_with("SN")) {
        const bool blizzard = name[2] == 'b';
        return WeatherKind{.speed = blizzard ? -550.0f : -300.0f,
                           .variation = 0.08f,
                           .tilt = {20, blizzard ? 50 : 20},
                           .cone = 15,
                           .life = 2.5f,
                           .rate = name[2] == 'l' ? 14.0f
                                   : blizzard     ? 70.0f
                                                  : 40.0f,
                           .colours = steady({200, 200, 255}),
                           .sizes = vec3(3.5f)};
    }
    if (name.starts_with("FD")) {
        const vec3 colour = name[2] == 'g'   ? vec3(10, 128, 10)
                            : name[2] == 'b' ? vec3(30, 70, 160)
                            : name[2] == 'r' ? vec3(150, 20, 10)
                                             : vec3(150);
        return WeatherKind{.height = 10,
                           .speed = 20,
                           .cone = 60,
                           .life = 4,
                           .rate = name[3] == 'h' ? 40.0f : 16.0f,
                           .additive = true,
                           .colours = fading(colour, 32),
                           .sizes = {20, 60, 100}};
    }
    if (name.starts_with("LR")) {
        return WeatherKind{.height = 90,
                           .speed = -20,
                           .tilt = {25, -35},
                           .life = 5,
                           .rate = 0.4f,
                           .tail = 40,
                           .head = false,
                           .additive = true,
                           .colours = fading(name[2] == 'm' ? vec3(130, 170, 255) : vec3(255, 240, 170), 44),
                           .sizes = vec3(45)};
    }
    if (name.starts_with("W")) {
        return WeatherKind{.height = 400,
                           .speed = -750,
                           .variation = 0.15f,
                           .tilt = {90, 75},
                           .cone = 5,
                           .life = 2.5f,
                           .rate = name[2] == 'l' ? 1.0f : 2.0f,
                           .additive = true,
                           .colours = fading(name[1] == 'O' ? vec3(255, 150, 100) : vec3(255, 255, 190), 18),
                           .sizes = {260, 300, 340}};
    }
    if (name == "MEds") {
        return WeatherKind{.height = 0,
                           .speed = 160,
                           .variation = 0.4f,
                           .cone = 8,
                           .life = 3,
                           .rate = 14,
                           .additive = true,
                           .colours = fading({170, 110, 255}, 220),
                           .sizes = {4, 9, 4}};
    }
    return std::nullopt;
}

void add_weather(std::span<const Weather> effects, const Heightfield& ground, const View& view, double time_ms,
                 float strength, std::vector<BlendedVertex>& triangles) {
    struct Seen {
        float distance;
        std::size_t emitter;
        ivec2 cell;
    };
    std::vector<CellEmitter> emitters;
    std::vector<Seen> seen;
    for (const Weather& effect : effects) {
        const vec2 low = glm::max(effect.min, glm::max(vec2(view.eye) - weather_reach, ground.origin));
        const vec2 high =
            glm::min(effect.max, glm::min(vec2(view.eye) + weather_reach, ground.origin + ground.period()));
        if (!(low.x < high.x && low.y < high.y)) continue;
        const CellEmitter& emitter = emitters.emplace_back(effect, ground, view, triangles);
        const ivec2 first(glm::floor(low / weather_cell));
        const ivec2 last(glm::floor(high / weather_cell));
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const float distance = glm::distance((vec2(x, y) + 0.5f) * weather_cell, vec2(view.eye));
                if (emitter.may_show({x, y})) seen.push_back({distance, emitters.size() - 1, {x, y}});
            }
        }
    }
    // The furthest cells are the ones to go without.
    std::ranges::stable_sort(seen, {}, &Seen::distance);
    const std::size_t most = triangles.size() + 6 * most_weather_particles;
    for (const Seen& entry : seen) {
        if (triangles.size() >= most) break;
        emitters[entry.emitter].emit(entry.cell, time_ms / 1000, strength);
    }
}

} // namespace farsight
