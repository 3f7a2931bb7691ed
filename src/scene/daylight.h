#pragma once

#include <memory>
#include <string_view>

#include "art/animation.h"
#include "scene/atmosphere.h"

namespace farsight {

inline constexpr float hours_in_day = 24;
inline constexpr float seconds_in_game_hour = 20;

enum class LightType : u8 { omni, directional, ambient };
inline LightType type_of(const mdx::Light& light) {
    return static_cast<LightType>(light.type);
}

// The moment of a light model's or a sky's first sequence, which lasts one day.
AnimationTime time_of_day(const mdx::Model& model, float hour);

// What a model's own lights give.
Daylight daylight_of(const mdx::Model& model, const Skeleton& skeleton, const AnimationTime& time);

// A day of light, for the terrain or for objects.
class DayCycle {
public:
    enum class Lit { terrain, objects };

    // The values measured in the game, for the set that a light model's path names; else Lordaeron's.
    DayCycle(std::string_view path, Lit lit);
    explicit DayCycle(std::shared_ptr<const mdx::Model> model);

    Daylight at(float hour) const;

private:
    float ambient_intensity_ = 0;
    std::shared_ptr<const mdx::Model> model_;
    std::shared_ptr<const Skeleton> skeleton_;
};

} // namespace farsight
