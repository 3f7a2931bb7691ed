#include <fmt/format.h>

#include "app/arguments.h"
#include "app/view_commands.h"
#include "core/limits.h"
#include "core/text.h"
#include "world/team_colours.h"

namespace farsight {
namespace {

constexpr std::array<std::string_view, 11> hidden_names{
    "models", "particles", "terrain", "water", "decals", "baked-shadows", "fog", "helpers", "sky", "weather", "lights"};
constexpr std::array hidden_flags{&Hidden::models, &Hidden::particles,     &Hidden::terrain, &Hidden::water,
                                  &Hidden::decals, &Hidden::baked_shadows, &Hidden::fog,     &Hidden::helpers,
                                  &Hidden::sky,    &Hidden::weather,       &Hidden::lights};

} // namespace

void add_view_arguments(Arguments& app, ViewRequest& view) {
    ViewOptions& options = view.options;
    app.group("View options");
    app.value("--size", "WxH", "The picture's size (1920x1080)", [&view](const std::string& given) {
        view.size = size_from(given, 1, limits::picture_side);
        view.size_given = true;
    });
    Argument preset = app.choice<ViewPreset>("--view", "A ready-made camera", view.preset, view_preset_names);
    Argument eye = app.value("--eye", "X,Y,Z", "Where the camera is",
                             [&view](const std::string& given) { view.eye = point_from(given); });
    Argument target = app.value("--target", "X,Y,Z", "What it looks at",
                                [&view](const std::string& given) { view.target = point_from(given); });
    eye.needs(target).excludes(preset);
    target.needs(eye);
    app.number("--fov", "DEG", "Vertical field of view", view.fov, 1.0f, 170.0f);
    app.number("--time", "MS", "Animation time", options.time_ms, 0.0, 1e9);
    app.number("--sequence", "N", "Play this sequence in place of the stand", options.sequence, 0, 65535);
    app.number("--team", "N", "Give every object this team colour", options.team, 0, team_count - 1);
    app.choice<ArtMode>("--art", "The art set to prefer", options.art, art_mode_names);
    app.choice<LightMode>("--light", "The game's light, fog and sky (default for maps), or an even light",
                          options.light, light_mode_names);
    app.number("--hour", "H", "The time of day in the game's light (12)", options.hour, 0.0f, 24.0f);
    app.choice<ShadowMode>("--shadows", "Object shadows", options.shadows, shadow_mode_names);
    app.flag("--shadow-map", "Cast shadows from the sun", options.shadow_map);
    app.number("--terrain-error", "PIXELS", "How far the ground may stray; 0 is full detail", options.terrain_error,
               0.0f, 1000.0f);
    const auto hide = [&options](bool hidden) {
        return [&options, hidden](const std::string& given) {
            for (const auto name : split(given, ',')) options.hide.*hidden_flags[index_in(name, hidden_names)] = hidden;
        };
    };
    app.value("--hide", "LIST", fmt::format("Leave out any of {}", fmt::join(hidden_names, ",")), hide(true));
    app.value("--show", "LIST", "The opposite; only helpers are hidden by default", hide(false));
    app.flag("--exact", "No mesh LOD, no small-object culling", options.exact);
    app.value("--submit", Arguments::shape_of(submit_names), "How draws reach the GPU",
              [&view](const std::string& given) {
                  view.options.submit = static_cast<Submit>(index_in(given, submit_names));
                  view.submit_given = true;
              });
}

void check_view(const ViewRequest& view) {
    if (view.eye && view.eye == view.target) throw UsageError("--eye and --target are the same point");
}

} // namespace farsight
