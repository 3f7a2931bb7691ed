#include "scene/lamps.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "scene/daylight.h"
#include "scene/pose.h"
#include "scene/scene.h"
#include "world/document.h"

namespace farsight {
namespace {

constexpr float lamp_falloff = 0.0005f;
// A lamp is left out where it would add less than this.
constexpr float faintest_lamp = 2 / 255.0f;
constexpr float longest_lamp_reach = 2560;
constexpr float least_lamp_cell = 256;
constexpr int moments_searched = 16;

struct Glow {
    vec3 position{0};
    vec3 direct{0};
    vec3 ambient{0};
};

Glow glow_of(const ArtModel& model, int index, const AnimationTime& time) {
    constexpr float strongest = 1000;
    const mdx::Light& light = model.source->lights[index];
    const TrackSampler sample(*model.source, time);
    const vec3 position = model.skeleton->pose_of(light.node, sample) * vec4(model.source->nodes[light.node].pivot, 1);
    if (!sample.visible(light.visibility)) return {position};
    return {position, glm::clamp(sample(light.colour) * sample(light.intensity), 0.0f, strongest),
            glm::clamp(sample(light.ambient_colour) * sample(light.ambient_intensity), 0.0f, strongest)};
}

bool glow_changes(const ArtModel& model, const mdx::Light& light) {
    const auto varies = [&](const auto& track) {
        return key_range(*model.source, track.times, track.global_sequence, model.stand).count > 1;
    };
    return varies(light.colour) || varies(light.intensity) || varies(light.ambient_colour) ||
           varies(light.ambient_intensity) || varies(light.visibility) ||
           model.skeleton->node_moves(light.node, model.stand);
}

float lamp_reach(float peak) {
    return std::min(std::sqrt((peak / faintest_lamp - 1) / lamp_falloff), longest_lamp_reach);
}

} // namespace

const std::vector<Lamps::Bulb>& Lamps::bulbs_of(const Scene& scene, ModelId id) {
    while (bulbs_.size() <= id) {
        const ArtModel& model = scene.library().model(static_cast<ModelId>(bulbs_.size()));
        const mdx::Model& source = *model.source;
        std::vector<Bulb>& bulbs = bulbs_.emplace_back();
        const auto length = static_cast<float>(model.stand < 0 ? 1000 : source.sequences[model.stand].length());
        for (int index = 0; index < std::ssize(source.lights) && !model.helper; ++index) {
            if (type_of(source.lights[index]) != LightType::omni) continue;
            Bulb bulb{index, glow_of(model, index, {model.stand}).position, 0,
                      glow_changes(model, source.lights[index])};
            for (int moment = 0; moment < (bulb.changes ? moments_searched : 1); ++moment) {
                const float time = length * static_cast<float>(moment) / moments_searched;
                const Glow glow = glow_of(model, index, {model.stand, time, time});
                const vec3 sum = glow.direct + glow.ambient;
                bulb.peak = std::max({bulb.peak, sum.r, sum.g, sum.b});
            }
            if (bulb.peak > faintest_lamp) bulbs.push_back(bulb);
        }
    }
    return bulbs_[id];
}

void Lamps::follow(const Scene& scene, std::span<const PlacementId> removed_or_changed,
                   std::span<const u32> instances) {
    const auto was_touched = [&](const Lamp& lamp) {
        return std::ranges::binary_search(removed_or_changed, lamp.placement);
    };
    const auto shines = [&](u32 index) { return !bulbs_of(scene, scene.instances()[index].model).empty(); };
    if (std::ranges::any_of(lamps_, was_touched) || std::ranges::any_of(instances, shines)) rebuild(scene);
}

void Lamps::rebuild(const Scene& scene) {
    ++revision_;
    const std::vector<Lamp> before = std::exchange(lamps_, {});
    if (!scene.document().map()) return;
    for (const Instance& instance : scene.instances()) {
        for (const Bulb& bulb : bulbs_of(scene, instance.model)) {
            const Lamp lamp{instance.transform, bulb, instance.model, instance.placement,
                            bulb.changes ? scene.salt(instance) % phase_count : 0};
            if (lamps_.size() < most && instance.scale > 0 && std::isfinite(glm::length(lamp.position())))
                lamps_.push_back(lamp);
        }
    }
    std::ranges::sort(lamps_, {}, [](const Lamp& lamp) {
        return std::tuple(lamp.model, lamp.bulb.light, lamp.phase, lamp.placement);
    });
    // A brush only lifts lamps, which the grid does not see.
    const auto seen_from_above = [](const Lamp& lamp) { return vec3(vec2(lamp.position()), lamp.bulb.peak); };
    const vec4 area(scene.document().ground.origin, scene.document().ground.period());
    const bool same_area = std::exchange(grid_area_, area) == area;
    if (lamps_.empty() || (same_area && std::ranges::equal(lamps_, before, {}, seen_from_above, seen_from_above)))
        return;
    fill_grid(vec2(area), {area.z, area.w});
}

void Lamps::fill_grid(vec2 origin, vec2 extent) {
    cell_size_ = std::max({least_lamp_cell, extent.x / table_side, extent.y / table_side});
    grid_size_ = glm::min(ivec2(extent / cell_size_) + 1, table_side);
    Cell unlit;
    unlit.fill(none);
    cells_.assign(static_cast<std::size_t>(grid_size_.x) * grid_size_.y, unlit);
    std::vector<std::array<float, std::tuple_size_v<Cell>>> strengths(cells_.size());

    for (std::size_t number = 0; number < lamps_.size(); ++number) {
        const float peak = lamps_[number].bulb.peak;
        const vec2 at = vec2(lamps_[number].position()) - origin;
        const auto cell_of = [&](vec2 place) {
            return ivec2(glm::clamp(place / cell_size_, vec2(0), vec2(grid_size_ - 1)));
        };
        const ivec2 first = cell_of(at - lamp_reach(peak));
        const ivec2 last = cell_of(at + lamp_reach(peak));
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const vec2 apart = (vec2(x, y) + 0.5f) * cell_size_ - at;
                const float strength = peak / (1 + lamp_falloff * glm::dot(apart, apart));
                auto& held = strengths[y * grid_size_.x + x];
                if (strength < faintest_lamp || strength <= held.back()) continue;
                Cell& cell = cells_[y * grid_size_.x + x];
                std::size_t slot = cell.size() - 1;
                for (; slot > 0 && held[slot - 1] < strength; --slot) {
                    held[slot] = held[slot - 1];
                    cell[slot] = cell[slot - 1];
                }
                held[slot] = strength;
                cell[slot] = static_cast<u16>(number);
            }
        }
    }
}

std::vector<Lamps::Record> Lamps::at(const Scene& scene, double time_ms) const {
    std::vector<Record> records(lamps_.size());
    vec3 position(0);
    glm::uvec4 colours(0);
    for (std::size_t i = 0; i < lamps_.size(); ++i) {
        const Lamp& lamp = lamps_[i];
        const auto key = [](const Lamp& of) { return std::tuple(of.model, of.bulb.light, of.phase); };
        if (i == 0 || key(lamp) != key(lamps_[i - 1])) {
            const ArtModel& model = scene.library().model(lamp.model);
            const Glow glow = glow_of(model, lamp.bulb.light, phased_time(model, model.stand, lamp.phase, time_ms));
            position = glow.position;
            for (int c = 0; c < 3; ++c) colours[c] = glm::packHalf2x16({glow.direct[c], glow.ambient[c]});
        }
        records[i] = {.position = lamp.transform * vec4(position, 1), .colours = colours};
    }
    return records;
}

Box Lamps::changing_in(const Frustum& frustum) const {
    Box box;
    for (const Lamp& lamp : lamps_) {
        if (!lamp.bulb.changes) continue;
        const vec3 position = lamp.position();
        const float reach = lamp_reach(lamp.bulb.peak) + cell_size_;
        if (frustum.touches(position, reach)) box.add(Box{position - reach, position + reach});
    }
    return box;
}

} // namespace farsight
