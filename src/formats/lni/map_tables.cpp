#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.h"
#include "formats/lni.h"

namespace farsight {
namespace {

constexpr int most_player_slots = 28;

i32 whole_number(double number) {
    return static_cast<i32>(std::clamp<double>(number, INT32_MIN, INT32_MAX));
}

float real_number(double number) {
    return static_cast<float>(std::clamp(number, -1e30, 1e30));
}

// A section or a value, which may be absent. w3x2lni writes its keys in the language of its user.
class LniPlace {
public:
    explicit LniPlace(const LniValue* value) : value_(value) {}

    explicit operator bool() const { return value_ != nullptr; }

    LniPlace operator()(std::string_view chinese, std::string_view english) const {
        for (const LniValue& item : items()) {
            if (item.key == chinese || lower(item.key) == english) return LniPlace(&item);
        }
        return LniPlace(nullptr);
    }
    LniPlace operator[](std::size_t index) const {
        return LniPlace(index < items().size() ? &items()[index] : nullptr);
    }

    // These leave `field` as it is where there is no such value.
    void to(std::string& field) const {
        if (value_ && value_->text) field = value_->text->substr(0, value_->text->find('\0'));
    }
    void to(char& field) const {
        if (value_ && value_->text) field = (*value_->text)[0];
    }
    void to(float& field) const {
        if (value_ && value_->number) field = real_number(*value_->number);
    }
    template <std::integral T>
    void to(T& field) const {
        if (value_ && value_->number) field = static_cast<T>(whole_number(*value_->number));
    }
    template <class... Ts>
    void to_each(Ts&... fields) const {
        std::size_t index = 0;
        ((*this)[index++].to(fields), ...);
    }

    u32 bit(int position) const { return value_ && value_->number.value_or(0) != 0 ? 1U << position : 0; }
    // A list of players, counted from 1.
    u32 player_mask() const {
        u32 mask = 0;
        for (const LniValue& item : items()) {
            if (const double player = item.number.value_or(0); player >= 1 && player <= 32)
                mask |= 1U << (static_cast<int>(player) - 1);
        }
        return mask;
    }

private:
    std::span<const LniValue> items() const { return value_ ? value_->items : std::span<const LniValue>(); }

    const LniValue* value_;
};

void read_lni_identity(LniPlace file, MapInfo& info) {
    const LniPlace map = file("地图", "map");
    map("文件版本", "file_version").to(info.version);
    info.version = std::clamp(info.version, 18, 33);
    map("地图版本", "map_version").to(info.save_count);
    map("编辑器版本", "we_version").to(info.editor_version);
    auto& game = info.game_version;
    map("魔兽版本", "wc3_version").to_each(game[0], game[1], game[2], game[3]);
    map("地图名称", "map_name").to(info.name);
    map("作者名字", "author_name").to(info.author);
    map("地图描述", "map_desc").to(info.description);
    map("推荐玩家", "player_desc").to(info.suggested_players);
    std::string language;
    map("脚本类型", "script_type").to(language);
    info.script_language = lower(language) == "lua" ? 1 : 0;

    const LniPlace camera = file("镜头", "camera");
    for (int i = 0; i < 8; ++i) camera("镜头范围", "camera_bound")[i].to(info.camera_bounds[i / 2][i % 2]);
    for (int i = 0; i < 4; ++i) camera("镜头范围扩充", "camera_complement")[i].to(info.border[i]);
    const LniPlace ground = file("地形", "map_info");
    ground("地图宽度", "map_width").to(info.playable_size.x);
    ground("地图长度", "map_height").to(info.playable_size.y);
    ground("地形类型", "map_main_ground").to(info.tileset);
}

void read_lni_options(LniPlace options, MapInfo& info) {
    static constexpr std::pair<std::string_view, std::string_view> flags[] = {
        {"关闭预览图", "disable_preview"},
        {"自定义结盟优先权", "custom_ally"},
        {"对战地图", "melee_map"},
        {"大型地图", "large_map"},
        {"迷雾区域显示地形", "masked_area_show_terrain"},
        {"自定义玩家分组", "fix_force_setting"},
        {"自定义队伍", "custom_force"},
        {"自定义科技树", "custom_techtree"},
        {"自定义技能", "custom_ability"},
        {"自定义升级", "custom_upgrade"},
        {"地图菜单标记", "map_menu_mark"},
        {"地形悬崖显示水波", "show_wave_on_cliff"},
        {"地形起伏显示水波", "show_wave_on_rolling"},
    };
    options("使用的游戏数据设置", "game_data_setting").to(info.game_data_set);
    int position = 0;
    for (const auto& [chinese, english] : flags) info.flags |= options(chinese, english).bit(position++);
    for (int number = 1; number <= 9; ++number)
        info.flags |= options(fmt::format("未知{}", number), fmt::format("unknown_{}", number)).bit(position++);
}

void read_lni_scenery(LniPlace file, MapInfo& info) {
    const LniPlace loading = file("载入图", "loading_screen");
    loading("序号", "id").to(info.loading_screen);
    loading("路径", "path").to(info.loading_model);
    loading("文本", "text").to(info.loading_text);
    loading("标题", "title").to(info.loading_title);
    loading("子标题", "subtitle").to(info.loading_subtitle);

    // Colours keep the order of the binary file.
    const LniPlace fog = file("迷雾", "fog");
    fog("类型", "type").to(info.fog.style);
    fog("z轴起点", "start_z").to(info.fog.start);
    fog("z轴终点", "end_z").to(info.fog.end);
    fog("密度", "density").to(info.fog.density);
    fog("颜色", "color").to_each(info.fog.colour.b, info.fog.colour.g, info.fog.colour.r, info.fog.colour.a);
    const LniPlace environment = file("环境", "environment");
    std::string weather;
    environment("天气", "weather").to(weather);
    info.weather = FourCC(weather);
    environment("音效", "sound").to(info.sound_environment);
    environment("光照", "light").to(info.light_tileset);
    Rgba& tint = info.water_tint;
    environment("水面颜色", "water_color").to_each(tint.b, tint.g, tint.r, tint.a);
}

void read_lni_players(LniPlace file, MapInfo& info) {
    for (int number = 1; number <= most_player_slots; ++number) {
        if (const LniPlace stored = file(fmt::format("玩家{}", number), fmt::format("player{}", number))) {
            MapPlayer& player = info.players.emplace_back();
            stored("玩家", "player").to(player.slot);
            stored("类型", "type").to(player.controller);
            stored("种族", "race").to(player.race);
            stored("修正出生点", "fix_start_position").to(player.fixed_start);
            stored("名字", "name").to(player.name);
            stored("出生点", "start_position").to_each(player.start.x, player.start.y);
            player.allies = {stored("低结盟优先权标记", "ally_low_flag").player_mask(),
                             stored("高结盟优先权标记", "ally_high_flag").player_mask()};
        }
        if (const LniPlace stored = file(fmt::format("队伍{}", number), fmt::format("force{}", number))) {
            MapForce& force = info.forces.emplace_back();
            force.flags = stored("结盟", "ally").bit(0) | stored("结盟胜利", "ally_win").bit(1) |
                          stored("共享视野", "share_visible").bit(3) | stored("共享单位控制", "share_control").bit(4) |
                          stored("共享高级单位设置", "share_advance").bit(5);
            force.players = stored("玩家列表", "player_list").player_mask();
            stored("队伍名称", "force_name").to(force.name);
        }
    }
}

void add_lni_change(ObjectDefinition& object, FourCC field, i32 level, const LniValue& value) {
    if (value.text) {
        object.changes.push_back({field, value.text->substr(0, value.text->find('\0')), level});
    } else if (value.number && *value.number == std::trunc(*value.number)) {
        object.changes.push_back({field, whole_number(*value.number), level});
    } else if (value.number) {
        object.changes.push_back({field, real_number(*value.number), level});
    }
}

} // namespace

MapInfo map_info_of(const LniValue& table) {
    const LniPlace file(&table);
    if (!file("地图", "map")) fail("it has no [map] section");
    MapInfo info;
    read_lni_identity(file, info);
    read_lni_options(file("选项", "config"), info);
    read_lni_scenery(file, info);
    read_lni_players(file, info);
    return info;
}

ObjectData object_data_of(const LniValue& table, const std::function<FourCC(std::string_view)>& field_of) {
    ObjectData data;
    for (const LniValue& section : table.items) {
        if (section.key.size() != 4) continue;
        std::string parent = section.key;
        LniPlace{&section}("_parent", "_parent").to(parent);
        const bool stock = parent == section.key;
        ObjectDefinition& object = (stock ? data.stock : data.custom).emplace_back();
        object.base = FourCC(parent);
        if (!stock) object.id = FourCC(section.key);
        for (const LniValue& value : section.items) {
            const FourCC field = field_of(lower(value.key));
            if (!field) continue;
            add_lni_change(object, field, 0, value);
            // A list has a value for each variation, and a long one numbers them.
            i32 level = 0;
            for (const LniValue& item : value.items) {
                level = std::min(level, INT32_MAX - 1) + 1;
                std::from_chars(item.key.data(), item.key.data() + item.key.size(), level);
                add_lni_change(object, field, level, item);
            }
        }
    }
    return data;
}

} // namespace farsight
