#include "ui/object_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "formats/map_info.h"
#include "scene/scene.h"
#include "world/catalogue.h"
#include "world/document.h"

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

std::string map_text(const Document& document, std::string_view stored) {
    return document.catalogue ? document.catalogue->strings().resolve(stored) : std::string(stored);
}

std::string searchable(std::string_view text) {
    std::string folded = fold_name(text);
    for (std::size_t i = 0; i + 1 < folded.size(); ++i) {
        // These letters, and their small forms, all take two bytes of UTF-8.
        if ((folded[i] & 0xE0) != 0xC0 || (folded[i + 1] & 0xC0) != 0x80) continue;
        char32_t letter = (folded[i] & 0x1F) << 6 | (folded[i + 1] & 0x3F);
        if ((letter >= U'À' && letter <= U'Þ' && letter != U'×') || (letter >= U'А' && letter <= U'Я')) letter += 0x20;
        if (letter >= U'Ѐ' && letter <= U'Џ') letter += 0x50;
        folded[i] = static_cast<char>(0xC0 | letter >> 6);
        folded[i + 1] = static_cast<char>(0x80 | (letter & 0x3F));
    }
    return folded;
}

} // namespace farsight::ui
