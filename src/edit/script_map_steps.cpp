// Steps for a map's regions, cameras, properties, terrain lists and size.
#include "core/limits.h"
#include "edit/places.h"
#include "edit/properties.h"
#include "edit/resize.h"
#include "edit/script_steps.h"
#include "edit/terrain_types.h"
#include "edit/value_checks.h"
#include "world/owners.h"
#include "world/weather_names.h"

namespace farsight {
namespace {

template <class T>
void take_if_given(T& value, const std::optional<T>& given) {
    if (given) value = *given;
}

void read_rgba(JsonFields& fields, const char* key, Rgba& colour) {
    const std::vector<float> channels = fields.numbers(key, 3, 4).value_or(std::vector<float>());
    for (std::size_t i = 0; i < channels.size(); ++i) {
        check_range(fmt::format("each channel of \"{}\"", key), channels[i], 0, 255);
        colour[static_cast<int>(i)] = static_cast<u8>(std::lround(channels[i]));
    }
}

void read_weather(ScriptRun& run, JsonFields& fields, FourCC& weather) {
    const std::optional<std::string> id = fields.text("weather");
    if (id && !id->empty() && id->size() != 4)
        fail("\"weather\" must be four characters, such as RAlr, or empty for none");
    if (!id) return;
    weather = FourCC(*id);
    // A map can bring a table with more.
    if (std::ranges::count(named_weathers, weather, &NamedWeather::id) == 0)
        run.session.notice_once(fmt::format("The game has no weather {} of its own. Case counts, as in RAlr.", *id));
}

void read_flag_bit(JsonFields& fields, const char* key, u32& flags, u32 bit) {
    if (const std::optional<bool> on = fields.flag(key)) flags = *on ? flags | bit : flags & ~bit;
}

std::optional<char> read_letter(JsonFields& fields, const char* key) {
    const std::optional<std::string> text = fields.text(key);
    if (text && text->size() > 1) fail("\"{}\" must be one letter, such as L", key);
    return text ? std::optional((*text)[0]) : std::nullopt;
}

// `false` switches the setting off; anything else is its value, and switches it on.
bool read_switch(JsonFields& fields, const char* key, u32& flags, u32 bit) {
    const Json* value = fields.find(key);
    if (!value) return false;
    flags = value->is_boolean() && !value->flag() ? flags & ~bit : flags | bit;
    return !value->is_boolean();
}

void read_fog(const Json& json, MapFog& fog) {
    JsonFields fields(json);
    take_if_given(fog.style, fields.choice("style", fog_style_names));
    take_if_given(fog.start, fields.number("start"));
    take_if_given(fog.end, fields.number("end"));
    take_if_given(fog.density, fields.number("density"));
    read_rgba(fields, "colour", fog.colour);
    fields.refuse_others();
}

template <class Place>
const Place* place_named(std::span<const Place> list, const std::string& name) {
    if (name.empty()) fail("\"name\" must have at least one character");
    const auto found = std::ranges::find(list, name, &Place::name);
    return found == list.end() ? nullptr : &*found;
}

void terrain_list_step(ScriptRun& run, JsonFields& fields, TerrainList list) {
    const FourCC id = type_id(required(fields.text("id"), "id"));
    if (fields.flag("delete").value_or(false)) return remove_terrain_type(run.session, list, id);
    if (const auto old = fields.text("replaces")) {
        replace_terrain_type(run.session, list, type_id(*old), id);
    } else if (!run.document.map() || std::ranges::count(types_in(run.document.map()->terrain, list), id) == 0) {
        add_terrain_type(run.session, list, id);
    }
    if (const auto place = fields.whole("place", 0, most_int)) move_terrain_type(run.session, list, id, *place);
}

} // namespace

void region_step(ScriptRun& run, JsonFields& fields) {
    const std::string name = required(fields.text("name"), "name");
    const Region* existing = place_named(run.document.regions(), name);
    const bool deletes = fields.flag("delete").value_or(false);
    if (!existing && (deletes || fields.find("rename"))) fail("there is no region \"{}\"", name);
    if (deletes) return remove_regions(run.session, std::array{existing->id});
    Region region = existing ? *existing : Region{.name = name};
    const std::optional<std::vector<float>> box = fields.numbers("box", 4, 4);
    if (box || !existing) {
        const std::vector<float> edges = required(box, "box");
        region.min = {edges[0], edges[1]};
        region.max = {edges[2], edges[3]};
    }
    take_if_given(region.name, fields.text("rename"));
    read_rgba(fields, "colour", region.colour);
    read_weather(run, fields, region.weather);
    if (existing) return change_region(run.session, std::move(region));
    add_region(run.session, std::move(region));
}

void camera_step(ScriptRun& run, JsonFields& fields) {
    const std::string name = required(fields.text("name"), "name");
    const MapCamera* existing = place_named(run.document.cameras(), name);
    const bool deletes = fields.flag("delete").value_or(false);
    if (!existing && (deletes || fields.find("rename"))) fail("there is no camera \"{}\"", name);
    if (deletes) return remove_cameras(run.session, std::array{existing->id});
    MapCamera camera = existing ? *existing : MapCamera{.name = name};
    if (const auto target = fields.point("target"); target || !existing) camera.target = required(target, "target");
    take_if_given(camera.name, fields.text("rename"));
    take_if_given(camera.z_offset, fields.number("height_offset"));
    take_if_given(camera.rotation, fields.number("rotation"));
    take_if_given(camera.angle_of_attack, fields.number("angle_of_attack"));
    take_if_given(camera.distance, fields.number("distance"));
    take_if_given(camera.roll, fields.number("roll"));
    take_if_given(camera.field_of_view, fields.number("field_of_view"));
    take_if_given(camera.far_plane, fields.number("far_plane"));
    take_if_given(camera.near_plane, fields.number("near_plane"));
    if (existing) return change_camera(run.session, std::move(camera));
    add_camera(run.session, std::move(camera));
}

void properties_step(ScriptRun& run, JsonFields& fields) {
    MapInfo info = editable_info(run.document);
    take_if_given(info.name, fields.text("name"));
    take_if_given(info.author, fields.text("author"));
    take_if_given(info.description, fields.text("description"));
    take_if_given(info.suggested_players, fields.text("suggested_players"));
    take_if_given(info.loading_title, fields.text("loading_title"));
    take_if_given(info.loading_subtitle, fields.text("loading_subtitle"));
    take_if_given(info.loading_text, fields.text("loading_text"));
    take_if_given(info.light_tileset, read_letter(fields, "light"));
    read_weather(run, fields, info.weather);
    read_flag_bit(fields, "custom_forces", info.flags, custom_forces_flag);
    read_flag_bit(fields, "fixed_players", info.flags, fixed_players_flag);
    if (read_switch(fields, "fog", info.flags, MapInfo::fog_flag))
        in_file("\"fog\"", [&] { read_fog(*fields.find("fog"), info.fog); });
    if (read_switch(fields, "water_tint", info.flags, MapInfo::water_tint_flag))
        read_rgba(fields, "water_tint", info.water_tint);
    set_properties(run.session, std::move(info));
}

void player_step(ScriptRun& run, JsonFields& fields) {
    MapInfo info = editable_info(run.document);
    const int slot = required(fields.whole("slot", 0, player_slots(run.document) - 1), "slot");
    if (fields.flag("delete").value_or(false)) return remove_player(run.session, slot);
    if (std::ranges::count(info.players, slot, &MapPlayer::slot) == 0) {
        add_player(run.session, slot, required(fields.point("start"), "start"));
        info = editable_info(run.document);
    } else if (fields.find("start")) {
        fail("\"start\" is for a new player; move the start location of player {} as an object", slot);
    }
    MapPlayer& player = *std::ranges::find(info.players, slot, &MapPlayer::slot);
    take_if_given(player.name, fields.text("name"));
    take_if_given(player.race, fields.choice("race", race_names));
    if (const auto controller = fields.choice("controller", controller_names)) player.controller = *controller + 1;
    if (const auto fixed = fields.flag("fixed_start"))
        player.fixed_start = (player.fixed_start & ~1) | (*fixed ? 1 : 0);
    if (const auto force = fields.whole("force", 0, static_cast<int>(info.forces.size()) - 1))
        put_in_force(info, slot, *force);
    set_properties(run.session, std::move(info));
}

void force_step(ScriptRun& run, JsonFields& fields) {
    MapInfo info = editable_info(run.document);
    const bool deletes = fields.flag("delete").value_or(false);
    const int count = static_cast<int>(info.forces.size());
    const int index = required(fields.whole("index", 0, deletes ? count - 1 : count), "index");
    if (deletes) {
        remove_force(info, index);
        return set_properties(run.session, std::move(info));
    }
    if (index == count) add_force(info);
    MapForce& force = info.forces[index];
    take_if_given(force.name, fields.text("name"));
    for (const ForceOption& option : force_options) read_flag_bit(fields, option.name, force.flags, option.flag);
    for (const float slot : fields.numbers("players", 1, 24).value_or(std::vector<float>())) {
        const auto is_slot = [&](const MapPlayer& player) { return static_cast<float>(player.slot) == slot; };
        if (std::ranges::none_of(info.players, is_slot)) fail("there is no player {}", slot);
        put_in_force(info, static_cast<int>(slot), index);
    }
    set_properties(run.session, std::move(info));
}

void ground_type_step(ScriptRun& run, JsonFields& fields) {
    terrain_list_step(run, fields, TerrainList::ground);
}

void cliff_type_step(ScriptRun& run, JsonFields& fields) {
    terrain_list_step(run, fields, TerrainList::cliff);
}

void tileset_step(ScriptRun& run, JsonFields& fields) {
    set_tileset(run.session, required(read_letter(fields, "letter"), "letter"),
                fields.flag("swap_types").value_or(true));
}

void playable_area_step(ScriptRun& run, JsonFields& fields) {
    Sides border = editable_info(run.document).border;
    for (int side = 0; side < 4; ++side)
        take_if_given(border[side], fields.whole(side_names[side], 0, limits::map_tiles_side));
    set_playable_area(run.session, border);
}

void resize_step(ScriptRun& run, JsonFields& fields) {
    Resize resize{.keep_playable = fields.flag("keep_playable").value_or(false)};
    for (int side = 0; side < 4; ++side)
        take_if_given(resize.added[side],
                      fields.whole(side_names[side], -limits::map_tiles_side, limits::map_tiles_side));
    fields.refuse_others();
    resize_map(run.session, resize);
}

} // namespace farsight
