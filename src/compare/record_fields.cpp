#include "compare/record_fields.h"

#include "compare/value_text.h"
#include "core/text.h"
#include "world/map_types.h"

namespace farsight {
namespace {

template <class T, class... Values>
RecordField<T> plain(const char* name, Values T::*... members) {
    return {name, [=](const T& value) { return value_text(std::array{value_text(value.*members)...}); },
            [=](T& to, const T& from) { ((to.*members = from.*members), ...); }};
}

template <class T>
RecordField<T> prose(const char* name, std::string T::* member) {
    return {name, [=](const T& value) { return value.*member; },
            [=](T& to, const T& from) { to.*member = from.*member; }, member};
}

template <class... Values>
RecordField<MapInfo> of_fog(const char* name, Values MapFog::*... members) {
    return {name, [=](const MapInfo& info) { return value_text(std::array{value_text(info.fog.*members)...}); },
            [=](MapInfo& to, const MapInfo& from) { ((to.fog.*members = from.fog.*members), ...); }};
}

RecordField<MapInfo> flag_bit(int bit) {
    const u32 mask = 1U << bit;
    const std::string name = mask == MapInfo::melee_flag        ? "melee"
                             : mask == MapInfo::fog_flag        ? "fog"
                             : mask == MapInfo::water_tint_flag ? "tinted water"
                                                                : fmt::format("option {:#x}", mask);
    return {name, [=](const MapInfo& info) { return std::string((info.flags & mask) != 0 ? "on" : "off"); },
            [=](MapInfo& to, const MapInfo& from) { to.flags = (to.flags & ~mask) | (from.flags & mask); }};
}

// The versions and the count of saves are the editor's own. The playable area follows the terrain; see frame.h.
std::vector<RecordField<MapInfo>> listed_fields(const MapInfo*) {
    using M = MapInfo;
    std::vector fields{
        prose("name", &M::name),
        prose("author", &M::author),
        prose("description", &M::description),
        prose("suggested players", &M::suggested_players),
        prose("loading text", &M::loading_text),
        prose("loading title", &M::loading_title),
        prose("loading subtitle", &M::loading_subtitle),
        prose("prologue text", &M::prologue_text),
        prose("prologue title", &M::prologue_title),
        prose("prologue subtitle", &M::prologue_subtitle),
        plain("loading screen", &M::loading_screen, &M::loading_model),
        plain("loading crest", &M::loading_crest),
        plain("prologue screen", &M::prologue_model),
        plain("game data", &M::game_data_set, &M::game_data_version),
        of_fog("fog style", &MapFog::style),
        of_fog("fog range", &MapFog::start, &MapFog::end),
        of_fog("fog density", &MapFog::density),
        of_fog("fog colour", &MapFog::colour),
        of_fog("height fog", &MapFog::height_and_linear_range, &MapFog::max_opacity, &MapFog::over_sky),
        plain("weather", &M::weather),
        plain("sound environment", &M::sound_environment),
        plain("light", &M::light_tileset),
        plain("water tint", &M::water_tint),
        plain("HD water", &M::hd_water, &M::water_reflectivity),
        plain("alpha tile colour", &M::alpha_tile_colour),
        plain("script language", &M::script_language),
        plain("graphics modes", &M::graphics_modes),
        plain("zoom", &M::default_zoom, &M::min_zoom, &M::max_zoom),
        RecordField<M>{"upgrades, tech and random tables",
                       [](const M& info) {
                           const auto sum = static_cast<u32>(std::hash<std::string_view>()(as_text(info.tables)));
                           return fmt::format("{} bytes, sum {:08x}", info.tables.size(), sum);
                       },
                       [](M& to, const M& from) { to.tables = from.tables; }},
    };
    for (int bit = 0; bit < 32; ++bit) fields.push_back(flag_bit(bit));
    return fields;
}

// The start follows its start location, which is compared as an object.
std::vector<RecordField<MapPlayer>> listed_fields(const MapPlayer*) {
    using M = MapPlayer;
    return {prose("name", &M::name),
            plain("controller", &M::controller),
            plain("race", &M::race),
            plain("interface", &M::hud_skin),
            plain("fixed start", &M::fixed_start),
            plain("start priorities", &M::allies, &M::enemies)};
}

std::vector<RecordField<MapForce>> listed_fields(const MapForce*) {
    return {prose("name", &MapForce::name), plain("options", &MapForce::flags), plain("players", &MapForce::players)};
}

std::vector<RecordField<Region>> listed_fields(const Region*) {
    using M = Region;
    return {plain("name", &M::name),
            plain("box", &M::min, &M::max),
            plain("weather", &M::weather),
            plain("sound", &M::sound),
            plain("colour", &M::colour),
            plain("blocks the camera", &M::blocks_camera),
            plain("alpha tile colour", &M::alpha_tile_colour)};
}

std::vector<RecordField<MapCamera>> listed_fields(const MapCamera*) {
    using M = MapCamera;
    return {plain("name", &M::name),
            plain("target", &M::target),
            plain("height", &M::z_offset, &M::absolute_z),
            plain("rotation", &M::rotation),
            plain("angle of attack", &M::angle_of_attack),
            plain("distance", &M::distance),
            plain("roll", &M::roll),
            plain("field of view", &M::field_of_view),
            plain("clipping", &M::near_plane, &M::far_plane),
            plain("local angles", &M::local_pitch_yaw_roll),
            plain("depth of field", &M::depth_of_field),
            plain("type", &M::type)};
}

} // namespace

template <class T>
std::span<const RecordField<T>> record_fields() {
    static const std::vector<RecordField<T>> fields = listed_fields(static_cast<const T*>(nullptr));
    return fields;
}

template std::span<const RecordField<MapInfo>> record_fields();
template std::span<const RecordField<MapPlayer>> record_fields();
template std::span<const RecordField<MapForce>> record_fields();
template std::span<const RecordField<Region>> record_fields();
template std::span<const RecordField<MapCamera>> record_fields();

std::string field_name(const ObjectChange& change) {
    return change.level == 0 ? change.field.text() : fmt::format("{} level {}", change.field.text(), change.level);
}

std::array<std::string, 2> files_of(ObjectFile file) {
    const auto [main, skin] = object_files_of(file);
    return {fold_name(main), fold_name(skin)};
}

} // namespace farsight
