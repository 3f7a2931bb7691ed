#include "scene/daylight.h"

#include <algorithm>
#include <array>

#include "core/text.h"

namespace farsight {
namespace {

constexpr vec3 classic_to_sun(-0.6755f, -0.4059f, 0.6157f);
constexpr float classic_intensity = 1.3f;
// HD light models leave the ambient light to the game's pictures of the surroundings. This share of the sun stands in.
constexpr float hd_ambient_share = 0.35f;

struct HourColours {
    float hour;
    vec3 sun;
    vec3 ambient;
};

constexpr std::array<HourColours, 7> lordaeron_day{{
    {0, {0.313f, 0.533f, 0.799f}, {0.313f, 0.533f, 0.799f}},
    {3, {0.490f, 0.658f, 0.910f}, {0.400f, 0.527f, 0.892f}},
    {6, {0.996f, 0.996f, 0.996f}, {0.840f, 0.840f, 0.980f}},
    {17, {0.996f, 0.996f, 0.996f}, {0.840f, 0.840f, 0.980f}},
    {18, {0.996f, 0.996f, 0.996f}, {0.648f, 0.541f, 0.907f}},
    {21, {0.542f, 0.734f, 0.925f}, {0.281f, 0.526f, 0.903f}},
    {24, {0.313f, 0.533f, 0.799f}, {0.313f, 0.533f, 0.799f}},
}};

// For terrain and for objects.
vec2 ambient_intensities(std::string_view path) {
    constexpr std::array<std::pair<std::string_view, vec2>, 5> sets{{{"felwood", {0.25f, 0.4f}},
                                                                     {"ashenvale", {0.3f, 0.5f}},
                                                                     {"dalaran", {0.3f, 0.7f}},
                                                                     {"dungeon", {0.3f, 0.4f}},
                                                                     {"underground", {0.3f, 0.4f}}}};
    const std::string name = lower(file_name_of(path));
    for (const auto& [word, intensities] : sets) {
        if (name.find(word) != std::string::npos) return intensities;
    }
    return {0.2f, 0.3f};
}

} // namespace

vec3 Daylight::on(vec3 normal) const {
    const auto facing = [&](vec3 direction) { return std::max(glm::dot(normal, direction), 0.0f); };
    return glm::clamp(ambient + sun * facing(to_sun) + rim * facing(to_rim), 0.0f, 1.0f);
}

AnimationTime time_of_day(const mdx::Model& model, float hour) {
    if (model.sequences.empty()) return {};
    return {0, static_cast<float>(model.sequences[0].length()) * glm::mod(hour, hours_in_day) / hours_in_day};
}

Daylight daylight_of(const mdx::Model& model, const Skeleton& skeleton, const AnimationTime& time) {
    const TrackSampler sample(model, time);
    Daylight day;
    int suns = 0;
    bool has_ambient = false;
    for (const mdx::Light& light : model.lights) {
        has_ambient |= light.ambient_intensity.animated() || light.ambient_intensity.value != 0;
        if (!sample.visible(light.visibility)) continue;
        day.ambient += sample(light.ambient_colour) * sample(light.ambient_intensity);
        const vec3 direction(skeleton.pose_of(light.node, sample)[2]);
        if (type_of(light) == LightType::ambient || suns == 2 || !(glm::length(direction) > 0)) continue;
        (suns == 0 ? day.to_sun : day.to_rim) = glm::normalize(direction);
        (suns == 0 ? day.sun : day.rim) = glm::max(sample(light.colour) * sample(light.intensity), 0.0f);
        ++suns;
    }
    if (model.version > 800 && !has_ambient) day.ambient = day.sun * hd_ambient_share;
    day.ambient = glm::max(day.ambient, 0.0f);
    return day;
}

DayCycle::DayCycle(std::string_view path, Lit lit)
    : ambient_intensity_(ambient_intensities(path)[lit == Lit::terrain ? 0 : 1]) {}

DayCycle::DayCycle(std::shared_ptr<const mdx::Model> model)
    : model_(std::move(model)), skeleton_(std::make_shared<Skeleton>(*model_)) {}

Daylight DayCycle::at(float hour) const {
    if (model_) return daylight_of(*model_, *skeleton_, time_of_day(*model_, hour));
    hour = glm::mod(hour, hours_in_day);
    std::size_t next = 1;
    while (next + 1 < lordaeron_day.size() && lordaeron_day[next].hour < hour) ++next;
    const HourColours& from = lordaeron_day[next - 1];
    const HourColours& to = lordaeron_day[next];
    const float share = (hour - from.hour) / (to.hour - from.hour);
    return {.to_sun = classic_to_sun,
            .sun = glm::mix(from.sun, to.sun, share) * classic_intensity,
            .ambient = glm::mix(from.ambient, to.ambient, share) * ambient_intensity_};
}

} // namespace farsight
