#pragma once

#include <array>
#include <optional>

#include "scene/weather.h"
#include "stand_ins/skies.h"
#include "world/map_environment.h"

namespace farsight {

// What a document asks for, with the art loaded. Anything but a map has Lordaeron's day, and nothing else.
class Environment {
public:
    Environment(const Document& document, ArtReader& reader);

    // Call when these files of the document changed.
    void follow(const Document& document, const std::vector<std::string>& files, ArtReader& reader);

    const MapEnvironment& asked() const { return wish_.value(); }
    const DayCycle& terrain_day() const { return terrain_day_; }
    const DayCycle& object_day() const { return object_day_; }
    // Set if the map asks for a sky. Water reflects it even where the model is drawn.
    const std::optional<SkyLook>& sky_look() const { return sky_look_; }
    const std::optional<BlendedModel>& sky_model() const { return sky_model_; }
    const std::vector<Weather>& weather() const { return weather_; }
    // By Shore::Shape.
    const std::array<std::optional<BlendedModel>, 3>& waves() const { return waves_; }
    const PictureShelf& pictures() const { return pictures_; }

private:
    void load(const MapEnvironment& before, ArtReader& reader);
    std::optional<BlendedModel> blended(const std::string& name, ArtReader& reader);

    EnvironmentWish wish_;
    DayCycle terrain_day_{"", DayCycle::Lit::terrain};
    DayCycle object_day_{"", DayCycle::Lit::objects};
    std::optional<SkyLook> sky_look_;
    std::optional<BlendedModel> sky_model_;
    Table weather_table_;
    std::vector<Weather> weather_;
    std::array<std::optional<BlendedModel>, 3> waves_;
    PictureShelf pictures_;
};

} // namespace farsight
