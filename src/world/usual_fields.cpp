#include "world/usual_fields.h"

namespace farsight {
namespace {

struct UsualField {
    FourCC id;
    const char* name;
    const char* category;
    const char* form; // as in the metadata, with "prose" for text that belongs in war3map.wts
    const char* column;
    double least = 0;
    double most = 0; // equal to `least` for text
    bool per_level = false;
};

constexpr bool each_level = true;

constexpr UsualField usual_unit_fields[] = {
    {"unam", "Name", "text", "prose", "name"},
    {"utip", "Tooltip", "text", "prose", "tip"},
    {"utub", "Extended tooltip", "text", "prose", "ubertip"},
    {"umdl", "Model", "art", "model", "file"},
    {"uico", "Icon", "art", "icon", "art"},
    {"usca", "Scale", "art", "real", "modelscale", 0.01, 20},
    {"uclr", "Tint red", "art", "int", "red", 0, 255},
    {"uclg", "Tint green", "art", "int", "green", 0, 255},
    {"uclb", "Tint blue", "art", "int", "blue", 0, 255},
    {"uabi", "Abilities", "abil", "abilityList", "abillist"},
    {"udef", "Armour", "combat", "int", "def", 0, 1000},
    {"ua1b", "Damage", "combat", "int", "dmgplus1", 0, 500000},
    {"ua1c", "Attack cooldown", "combat", "unreal", "cool1", 0, 3600},
    {"ua1r", "Attack range", "combat", "int", "rangen1", 0, 20000},
    {"umvs", "Speed", "move", "int", "spd", 0, 522},
    {"umvh", "Flying height", "move", "unreal", "moveheight", 0, 1000},
    {"ucol", "Collision size", "path", "unreal", "collision", 0, 1024},
    {"upat", "Pathing texture", "path", "pathingTexture", "pathtex"},
    {"uhpm", "Hit points", "stats", "int", "hp", 1, 500000},
    {"umpm", "Mana", "stats", "int", "manan", 0, 100000},
    {"ulev", "Level", "stats", "int", "level", 0, 100},
    {"ugol", "Gold cost", "stats", "int", "goldcost", 0, 100000},
    {"ulum", "Lumber cost", "stats", "int", "lumbercost", 0, 100000},
    {"ufoo", "Food cost", "stats", "int", "fused", 0, 300},
};

constexpr UsualField usual_item_fields[] = {
    {"unam", "Name", "text", "prose", "name"},
    {"ides", "Description", "text", "prose", "description"},
    {"ifil", "Model", "art", "model", "file"},
    {"iico", "Icon", "art", "icon", "art"},
    {"isca", "Scale", "art", "real", "scale", 0.01, 20},
    {"iclr", "Tint red", "art", "int", "colorr", 0, 255},
    {"iclg", "Tint green", "art", "int", "colorg", 0, 255},
    {"iclb", "Tint blue", "art", "int", "colorb", 0, 255},
    {"iabi", "Abilities", "abil", "abilityList", "abillist"},
    {"igol", "Gold cost", "stats", "int", "goldcost", 0, 100000},
    {"ilev", "Level", "stats", "int", "level", 0, 10000},
    {"iuse", "Charges", "stats", "int", "uses", 0, 1000},
};

constexpr UsualField usual_destructible_fields[] = {
    {"bnam", "Name", "text", "prose", "name"},
    {"bfil", "Model", "art", "model", "file"},
    {"bvar", "Variations", "art", "int", "numvar", 1, 10},
    {"bmis", "Least scale", "art", "unreal", "minscale", 0.01, 100},
    {"bmas", "Greatest scale", "art", "unreal", "maxscale", 0.01, 100},
    {"bvcr", "Tint red", "art", "int", "colorr", 0, 255},
    {"bvcg", "Tint green", "art", "int", "colorg", 0, 255},
    {"bvcb", "Tint blue", "art", "int", "colorb", 0, 255},
    {"bptx", "Pathing texture", "path", "pathingTexture", "pathtex"},
    {"bhps", "Hit points", "stats", "unreal", "hp", 1, 10000000},
};

constexpr UsualField usual_doodad_fields[] = {
    {"dnam", "Name", "text", "prose", "name"},
    {"dfil", "Model", "art", "model", "file"},
    {"dvar", "Variations", "art", "int", "numvar", 1, 10},
    {"ddes", "Scale", "art", "unreal", "defscale", 0.01, 100},
    {"dmis", "Least scale", "art", "unreal", "minscale", 0.01, 100},
    {"dmas", "Greatest scale", "art", "unreal", "maxscale", 0.01, 100},
    {"dfxr", "Fixed rotation", "art", "unreal", "fixedrot", -1, 360},
    {"dvr1", "Tint red", "art", "int", "vertr", 0, 255, each_level},
    {"dvg1", "Tint green", "art", "int", "vertg", 0, 255, each_level},
    {"dvb1", "Tint blue", "art", "int", "vertb", 0, 255, each_level},
    {"dptx", "Pathing texture", "path", "pathingTexture", "pathtex"},
};

constexpr UsualField usual_ability_fields[] = {
    {"anam", "Name", "text", "prose", "name"},
    {"atp1", "Tooltip", "text", "prose", "tip", 0, 0, each_level},
    {"aub1", "Extended tooltip", "text", "prose", "ubertip", 0, 0, each_level},
    {"aart", "Icon", "art", "icon", "art"},
    {"alev", "Levels", "stats", "int", "levels", 1, 100},
    {"amcs", "Mana cost", "stats", "int", "cost", 0, 99999, each_level},
    {"acdn", "Cooldown", "stats", "unreal", "cool", 0, 3600, each_level},
    {"aran", "Range", "stats", "unreal", "rng", 0, 99999, each_level},
    {"aare", "Area", "stats", "unreal", "area", 0, 99999, each_level},
    {"adur", "Duration", "stats", "unreal", "dur", 0, 3600, each_level},
};

constexpr UsualField usual_buff_fields[] = {
    {"fnam", "Name", "text", "prose", "editorname"},
    {"ftip", "Tooltip", "text", "prose", "bufftip"},
    {"fube", "Extended tooltip", "text", "prose", "buffubertip"},
    {"fart", "Icon", "art", "icon", "buffart"},
    {"ftat", "Target art", "art", "modelList", "targetart"},
};

constexpr UsualField usual_upgrade_fields[] = {
    {"gnam", "Name", "text", "prose", "name", 0, 0, each_level},
    {"gar1", "Icon", "art", "icon", "art", 0, 0, each_level},
    {"glvl", "Levels", "stats", "int", "maxlevel", 1, 100},
    {"gglb", "Gold cost", "stats", "int", "goldbase", 0, 100000},
    {"glmb", "Lumber cost", "stats", "int", "lumberbase", 0, 100000},
    {"gtib", "Time", "stats", "int", "timebase", 0, 3600},
};

constexpr std::span<const UsualField> usual_fields_by_kind[] = {
    usual_unit_fields,    usual_item_fields, usual_destructible_fields, usual_doodad_fields,
    usual_ability_fields, usual_buff_fields, usual_upgrade_fields,
};

} // namespace

std::vector<FieldInfo> usual_fields(ObjectFile kind) {
    std::vector<FieldInfo> fields;
    for (const UsualField& usual : usual_fields_by_kind[static_cast<int>(kind)]) {
        const bool is_prose = std::string_view(usual.form) == "prose";
        FieldInfo field{.id = usual.id,
                        .name = usual.name,
                        .category = usual.category,
                        .type = type_of_form(usual.form),
                        .form = is_prose ? "string" : usual.form,
                        .per_level = usual.per_level,
                        .is_prose = is_prose,
                        .column = usual.column,
                        .in_profile = usual.per_level && type_of_form(usual.form) == FieldType::text};
        if (field.type != FieldType::text) {
            field.least = usual.least;
            field.most = usual.most;
        }
        fields.push_back(std::move(field));
    }
    return fields;
}

} // namespace farsight
