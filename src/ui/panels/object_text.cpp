#include "ui/panels/object_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "formats/map_info.h"
#include "scene/scene.h"
#include "ui/kit/widgets.h"
#include "world/catalogue.h"
#include "world/document.h"
#include "world/team_colours.h"

namespace farsight::ui {

std::string model_path(const Scene& scene, const Instance& instance) {
    const ArtModel& model = scene.model(instance);
    const std::vector<std::string>& wanted = scene.appearance(instance).models;
    return !model.stand_in ? model.name : wanted.empty() ? "" : wanted.front();
}

std::string object_name(const Scene& scene, const Instance& instance) {
    const Appearance& appearance = scene.appearance(instance);
    if (!appearance.name.empty() && appearance.name != appearance.type.text()) return appearance.name;
    std::string shown(without_extension(file_name_of(model_path(scene, instance))));
    if (shown.empty()) shown = fmt::format("{} {}", name_of(appearance.category), appearance.type.text());
    shown[0] = static_cast<char>(std::toupper(static_cast<u8>(shown[0])));
    return shown;
}

std::string player_name(const Document& document, int slot) {
    constexpr std::array neutrals{"Neutral hostile", "Neutral victim", "Neutral extra", "Neutral passive"};
    const Placement unit{.kind = PlacementKind::unit, .owner = slot};
    if (const int team = team_of(document, unit, {}); team >= 24 && slot < 28 && slot >= 0) return neutrals[team - 24];

    std::string name = fmt::format("Player {}", i64{slot} + 1);
    if (!document.info()) return name;
    const auto player = std::ranges::find(document.info()->players, slot, &MapPlayer::slot);
    const std::string given = player == document.info()->players.end() ? "" : map_text(document, player->name);
    return given.empty() || given == name ? name : fmt::format("{}|r (player {})", given, i64{slot} + 1);
}

bool owner_row(const Document& document, int& owner) {
    // Older maps keep their four neutral players right after the twelfth.
    const bool twelve_players = team_of(document, {.kind = PlacementKind::unit, .owner = 12}, {}) != 12;
    std::vector<std::string> names;
    for (int slot = 0; slot < (twelve_players ? 16 : team_count); ++slot) {
        const int team = team_of(document, {.kind = PlacementKind::unit, .owner = slot}, {});
        // The neutrals' own colour is so dark that the row would look disabled.
        const glm::u8vec3 colour = (team < 24 ? team_colour(team) : vec3(0.85f)) * 255.0f;
        names.push_back(
            fmt::format("|cff{:02x}{:02x}{:02x}{}", colour.r, colour.g, colour.b, player_name(document, slot)));
    }
    return combo("Player", owner, names);
}

std::string map_text(const Document& document, std::string_view stored) {
    return document.catalogue ? document.catalogue->strings().resolve(stored) : std::string(stored);
}

} // namespace farsight::ui
