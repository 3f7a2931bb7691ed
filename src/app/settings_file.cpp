#include "app/settings_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/json_fields.h"
#include "core/text.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "scene/view_options.h"
#include "storage/safe_write.h"
#include "storage/source.h"

namespace farsight {

namespace fs = std::filesystem;

fs::path settings_path() {
    const fs::path folder = settings_folder();
    return folder.empty() ? folder : folder / "settings.json";
}

ui::Settings parse_settings(std::string_view text, Warnings& warnings) {
    const Json json = Json::parse(text);
    if (!json.is_object()) fail("not a JSON object");
    JsonFields fields(json);
    if (!fields.find("version")) fail("has no \"version\"");
    if (json["version"] != settings_version)
        fail("has version {}, and this Farsight reads version {}", json["version"].dump(), settings_version);

    // One bad value costs only its own setting.
    const auto leniently = [&](const std::function<void()>& read) {
        try {
            read();
        } catch (const InputError& error) {
            warnings.add("{}; using the default", error.what());
        }
    };
    const auto flag = [&](const char* key, bool& value) {
        leniently([&] { value = fields.flag(key).value_or(value); });
    };
    const auto number = [&](const char* key, auto& value, float least, float most) {
        leniently([&] {
            if (const auto given = fields.number(key, least, most)) value = *given;
        });
    };

    ui::Settings settings;
    leniently([&] {
        if (const auto game = fields.text("game"); game && !game->empty()) settings.game = to_path(*game);
    });
    leniently([&] {
        const Json* recent = fields.find("recent");
        if (!recent) return;
        if (!recent->is_array() || !std::ranges::all_of(recent->values(), &Json::is_string))
            fail("\"recent\" must be a list of paths");
        for (std::size_t i = recent->size(); i-- > 0;) settings.add_recent(recent->at(i).text());
    });
    leniently([&] {
        const std::optional<std::string> art = fields.text("art");
        if (!art) return;
        const auto found = std::ranges::find(art_mode_names, lower(trim(*art)));
        if (found == art_mode_names.end()) fail("\"art\" must be sd, hd or de");
        settings.art = static_cast<ArtMode>(found - art_mode_names.begin());
    });
    number("texture_budget_mb", settings.texture_budget_mb, 16, 1 << 20);
    number("window_width", settings.window_size.x, 320, 16384);
    number("window_height", settings.window_size.y, 200, 16384);
    number("scale", settings.scale, 0, 4);
    number("left_width", settings.left_width, 100, 2000);
    number("right_width", settings.right_width, 100, 2000);
    flag("animate", settings.animate);
    flag("anti_aliasing", settings.anti_aliasing);
    flag("enhanced_shadows", settings.enhanced_shadows);
    flag("shadow_map", settings.shadow_map);
    flag("system_file_dialog", settings.system_file_dialog);
    for (const std::string& key : fields.others()) warnings.add("\"{}\" is not a setting", key);
    return settings;
}

std::string settings_text(const ui::Settings& settings) {
    Json json;
    json["version"] = settings_version;
    json["game"] = settings.game ? Json(to_utf8(*settings.game)) : Json();
    json["recent"] = settings.recent;
    json["texture_budget_mb"] = settings.texture_budget_mb ? Json(*settings.texture_budget_mb) : Json();
    json["window_width"] = settings.window_size.x;
    json["window_height"] = settings.window_size.y;
    json["scale"] = settings.scale;
    json["left_width"] = settings.left_width;
    json["right_width"] = settings.right_width;
    json["animate"] = settings.animate;
    json["anti_aliasing"] = settings.anti_aliasing;
    json["art"] = art_mode_names[static_cast<int>(settings.art)];
    json["enhanced_shadows"] = settings.enhanced_shadows;
    json["shadow_map"] = settings.shadow_map;
    json["system_file_dialog"] = settings.system_file_dialog;
    return json.dump(2) + "\n";
}

std::optional<ui::Settings> load_settings(const fs::path& path, Warnings& warnings) {
    std::error_code error;
    if (!fs::exists(path, error)) return ui::Settings();
    try {
        Warnings own;
        ui::Settings settings = parse_settings(as_text(read_file(path)), own);
        warnings.add_from(to_utf8(path), own);
        return settings;
    } catch (const InputError& problem) {
        warnings.add("{}: {}. Using default settings, and leaving the file as it is", to_utf8(path), problem.what());
        return {};
    }
}

void save_settings(const fs::path& path, const ui::Settings& settings) {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    in_file(to_utf8(path), [&] { replace_file(path, as_bytes(settings_text(settings)), Backup::none); });
}

} // namespace farsight
