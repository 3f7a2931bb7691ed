#include "scene/environment.h"

#include "core/text.h"
#include "storage/assets.h"
#include "world/catalogue.h"
#include "world/document.h"

namespace farsight {
namespace {

// The stated values serve for the game's own light models, so only a map's own can be missed.
DayCycle day_cycle(const std::string& path, DayCycle::Lit lit, ArtReader& reader) {
    if (path.empty()) return DayCycle(std::make_shared<mdx::Model>());
    const bool stock = fold_name(path).starts_with("environment/dnc/");
    auto model = reader.model(path, stock ? ArtReader::Need::optional : ArtReader::Need::expected);
    return model ? DayCycle(std::move(model)) : DayCycle(path, lit);
}

Table read_weather_table(const Document& document, ArtReader& reader) {
    const auto asset = document.assets->find(R"(TerrainArt\Weather.slk)", AssetKind::other, reader.mode());
    try {
        if (asset) return read_slk(asset->read());
    } catch (const InputError& error) {
        reader.note({asset->name, error.what()});
    }
    return {};
}

} // namespace

Environment::Environment(const Document& document, ArtReader& reader) : wish_(document) {
    if (!document.map()) return;
    if (document.assets) weather_table_ = read_weather_table(document, reader);
    load({}, reader);
    const auto water = document.catalogue ? document.catalogue->water(document.tileset()) : std::nullopt;
    for (std::size_t i = 0; water && i < waves_.size(); ++i) waves_[i] = blended(water->shore_models[i], reader);
}

void Environment::follow(const Document& document, const std::vector<std::string>& files, ArtReader& reader) {
    const MapEnvironment before = asked();
    if (wish_.follow(document, files)) load(before, reader);
}

std::optional<BlendedModel> Environment::blended(const std::string& name, ArtReader& reader) {
    auto model = reader.model(name, ArtReader::Need::expected);
    return model ? std::optional(BlendedModel(std::move(model), pictures_, reader)) : std::nullopt;
}

void Environment::load(const MapEnvironment& before, ArtReader& reader) {
    const MapEnvironment& now = asked();
    if (now.lights && now.lights != before.lights) {
        terrain_day_ = day_cycle(now.lights->terrain, DayCycle::Lit::terrain, reader);
        object_day_ = day_cycle(now.lights->objects, DayCycle::Lit::objects, reader);
    }
    if (now.sky != before.sky) {
        const std::string path = now.sky.value_or("");
        sky_look_ = path.empty() ? std::nullopt : std::optional(stand_in_sky(path));
        // As with light, the stand-in for one of the game's skies is no cause for a warning.
        const bool stock = fold_name(path).starts_with("environment/sky/");
        sky_model_ = stock && !reader.find_model(path) ? std::nullopt : blended(path, reader);
    }
    weather_.clear();
    for (const WeatherArea& area : now.weather) {
        const auto row = weather_table_.find(area.effect.text());
        const auto kind = row == weather_table_.end() ? stand_in_weather(area.effect) : weather_from_row(row->second);
        if (!kind) continue;
        const auto picture = kind->texture.empty() ? std::nullopt : pictures_.add(kind->texture, reader);
        weather_.push_back({*kind, picture.value_or(BlendedVertex::soft_disc), area.min, area.max});
    }
}

} // namespace farsight
