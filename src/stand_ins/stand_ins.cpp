#include "stand_ins/stand_ins.h"

#include <algorithm>
#include <charconv>

#include "core/error.h"
#include "core/text.h"
#include "formats/image.h"
#include "formats/mdx.h"
#include "stand_ins/kit/model_parts.h"
#include "stand_ins/models/name_match.h"
#include "stand_ins/models/rules.h"
#include "world/appearance.h"
#include "world/pathing/footprint.h"
#include "world/stock_table.h"

namespace farsight {
namespace {

using enum Paint;

// A key is these six numbers.
struct Recipe {
    int rule = 0; // counts through the scenery rules, then the unit rules, then the marker
    int paint = 0;
    int turn = 0;     // degrees
    int length = 100; // per cent
    int variation = 0;
    int span = 0; // the longer side of its plan, in world units; 0 for the rule's own size

    std::array<int*, 6> fields() { return {&rule, &paint, &turn, &length, &variation, &span}; }
};

constexpr int variations = 10;
constexpr StandInRule helper_rule{"", "", shapes::marker, pink};

int first_unit_rule() {
    return static_cast<int>(scenery_rules().size());
}
int helper_index() {
    return first_unit_rule() + static_cast<int>(unit_rules().size());
}

const StandInRule& rule_at(int index) {
    if (index < first_unit_rule()) return scenery_rules()[index];
    return index < helper_index() ? unit_rules()[index - first_unit_rule()] : helper_rule;
}

// The rule from `first` up to `end` with the highest score above 0.
template <class Score>
std::optional<int> best_rule(int first, int end, Score score) {
    std::optional<int> best;
    int highest = 0;
    for (int index = first; index < end; ++index) {
        if (const int value = score(rule_at(index)); value > highest) {
            highest = value;
            best = index;
        }
    }
    return best;
}

int rule_for_id(FourCC id, bool scenery) {
    const auto score = [&](const StandInRule& rule) { return id_closeness(id, rule.ids); };
    return *(scenery ? best_rule(0, first_unit_rule(), score) : best_rule(first_unit_rule(), helper_index(), score));
}

std::optional<int> rule_for_path(std::string_view path, const SearchableName& name) {
    const auto score = [&](const StandInRule& rule) { return name.longest_of(rule.words); };
    const std::string folded = fold_name(path);
    // The folder settles names such as RockGolem and FireLord, and the many that spells have.
    if (folded.starts_with("abilities/")) return rule_for_id("YOlb", true);
    return best_rule(folded.starts_with("units/") ? first_unit_rule() : 0, helper_index(), score);
}

struct Climate {
    std::string_view tilesets;
    std::string_view words;
    Paint foliage;
    Paint ground;
};

constexpr Climate climates[] = {
    {"LVYXJ", "lordaeron cityscape village", leaf, rock},
    {"FQ", "lordaeronfall", amber, rock},
    {"W", "lordaeronwinter", teal_leaf, rock},
    {"A", "ashenvale", teal_leaf, moss_rock},
    {"C", "felwood", fel_leaf, moss_rock},
    {"B", "barrens", olive, sandstone},
    {"N", "northrend", teal_leaf, rock},
    {"I", "icecrown", teal_leaf, ice},
    {"D", "dungeon", fel_leaf, red_rock},
    {"G", "underground", teal_leaf, dark_rock},
    {"Z", "ruins", jungle, moss_rock},
    {"OK", "outland citadel", autumn, red_rock},
};

// The path's folder names a climate, and so does the first letter of a stock doodad's id.
const Climate& climate_of(std::string_view path, char id_letter, char tileset) {
    const SearchableName name(path);
    const Climate* named =
        std::ranges::max_element(climates, {}, [&](const Climate& climate) { return name.longest_of(climate.words); });
    if (name.has(named->words)) return *named;
    for (const char letter : {id_letter, tileset}) {
        for (const Climate& climate : climates) {
            if (climate.tilesets.find(letter) != std::string_view::npos) return climate;
        }
    }
    return climates[0];
}

// Diagonal pieces are separate types whose models are turned.
int turn_of(const SearchableName& name) {
    if (name.has("270")) return 270;
    if (name.has("180")) return 180;
    if (name.has("135")) return 135;
    if (name.has("90")) return 90;
    return name.has("45 angled") ? 45 : 0;
}

int turn_of(FourCC id) {
    if (id_closeness(id, "?Tw3 YSw3 YS06 YS07 YS08 YS13") > 0) return 135;
    if (id_closeness(id, "?Tw2 YSw0 YS03 YS04 YS05") > 0) return 90;
    constexpr std::string_view diagonal =
        "?Tw1 YSw1 ?Tg2 ?Tg4 ?Tg6 ?Tg8 ?Te2 ?Te4 ?Tx2 ?Tx4 ?Sa1 ?Sa2 ?Sa3 ?Sr1 ?Ss1 ?Sp9 VOal VOas NOal ?Ola YS00 YS01 "
        "YS02";
    return id_closeness(id, diagonal) > 0 ? 45 : 0;
}

// Bridge ids count through four directions, then three lengths. Most sets leave the quarter turn to the facing.
void fit_numbered_bridge(FourCC id, Recipe& recipe) {
    const int number = (id[2] - '0') * 10 + (id[3] - '0');
    const bool own_quarter_turn = number / 12 % 2 == 1;
    recipe.turn = 45 * (number % (own_quarter_turn ? 4 : 2));
    recipe.length = number / 4 % 3 == 0 ? 100 : 150;
}

// Buildings, arches and gates fill their footprint. The base type's counts: a map often gives a type another
// footprint, or none, and keeps its model.
void fit_to_footprint(const Appearance& appearance, const StandInRule& rule, Recipe& recipe) {
    using namespace shapes;
    constexpr std::array fitted{cottage, town_house, hall,     tower, keep,     windmill, tent, hut,
                                lodge,   stall,      ziggurat, altar, fountain, ruin,     arch, gate};
    const StockKind kind = appearance.category == Category::doodad         ? StockKind::doodads
                           : appearance.category == Category::destructible ? StockKind::destructibles
                                                                           : StockKind::units;
    const TableRow* row = appearance.stock_model ? stock_row(kind, appearance.base_type) : nullptr;
    if (!row || std::ranges::find(fitted, rule.shape) == fitted.end()) return;
    const Footprint footprint = footprint_from_name(cell(*row, "pathtex"));
    Rect solid;
    for_each_in({{0, 0}, footprint.size()}, [&](ivec2 at) {
        if ((footprint.grid.at(at.x, at.y) & PathingMap::no_walk) != 0) solid = solid.joined({at, at + 1});
    });
    if (solid.empty()) return;
    // A shape is longest along Y, which runs from west to east in a footprint.
    if (solid.size().x != solid.size().y) recipe.turn = solid.size().y > solid.size().x ? 90 : 0;
    // Eaves and steps stick out past the walls.
    float cells = static_cast<float>(std::max(solid.size().x, solid.size().y)) + (kind == StockKind::units ? 1.5f : 0);
    if (recipe.turn % 90 != 0 && (rule.shape == arch || rule.shape == gate)) cells *= 1.3f;
    const float scale = cell_number(cell(*row, kind == StockKind::units ? "modelscale" : "defscale")).value_or(1);
    recipe.span = static_cast<int>(cells * cell_size / std::max(scale, 0.25f));
}

mdx::Model model_of(const Recipe& recipe, float scale) {
    const StandInRule& rule = rule_at(recipe.rule);
    MeshBuilder mesh(hash_together(recipe.paint, recipe.variation));
    mesh.move({}, recipe.turn);
    mesh.scale(vec3(1, rule.length / 100.0f * recipe.length / 100.0f, 1) * (rule.size / 100.0f * scale));
    rule.shape(mesh, static_cast<Paint>(recipe.paint));
    return palette_model(mesh, "Stand-in");
}

std::string key_of(Recipe recipe) {
    std::string key;
    for (const int* field : recipe.fields()) key += fmt::format("{}{}", key.empty() ? "" : ".", *field);
    return key;
}

Recipe recipe_of(std::string_view key) {
    Recipe recipe;
    const std::vector<std::string_view> parts = split(key, '.');
    const auto fields = recipe.fields();
    for (std::size_t i = 0; i < std::min(parts.size(), fields.size()); ++i) {
        std::from_chars(parts[i].data(), parts[i].data() + parts[i].size(), *fields[i]);
    }
    if (key_of(recipe) != key || recipe.rule < 0 || recipe.rule > helper_index() || recipe.paint < 0 ||
        recipe.paint > static_cast<int>(team)) {
        fail("{} names no stand-in", key);
    }
    return recipe;
}

} // namespace

StandIn choose_stand_in(const Appearance& appearance, int variation, char tileset) {
    const FourCC id = appearance.base_type;
    const bool scenery = appearance.category == Category::doodad || appearance.category == Category::destructible;
    // Many stock types borrow the path of another model, so a rule that knows the id is the better guide.
    constexpr int two_letters_known = 7;
    const bool by_id =
        appearance.stock_model && id_closeness(id, rule_at(rule_for_id(id, scenery)).ids) >= two_letters_known;
    const std::string_view path = appearance.models.empty() || by_id ? std::string_view() : appearance.models.back();
    std::string stem(without_extension(file_name_of(path)));
    // Summer, autumn and snow trees share a model and differ in this texture.
    if (SearchableName(stem).has("tree")) stem += " " + std::string(file_name_of(appearance.replaceable_texture));
    const SearchableName name(stem);

    const std::optional<int> named = rule_for_path(path, name);
    const bool helper_id = scenery ? id_closeness(id, "YTp? YTab YTac YTfb YTfc Y?lb Y?lc OTip OTis DTep YOcp") > 0
                                   : id == "nzin" || id == "uloc";
    if (appearance.invisible || name.has("blocker invisible dummy none") ||
        (helper_id && (!named || appearance.stock_model))) {
        return {key_of({helper_index(), static_cast<int>(helper_rule.paint)}), true};
    }

    Recipe recipe{.rule = named ? *named
                                : rule_for_id(appearance.category == Category::item ? FourCC("item") : id, scenery)};
    const StandInRule& rule = rule_at(recipe.rule);
    const Climate& climate = climate_of(path, scenery && !named ? id[0] : tileset, tileset);
    recipe.paint = static_cast<int>(rule.paint == leaf   ? climate.foliage
                                    : rule.paint == rock ? climate.ground
                                                         : rule.paint);
    recipe.variation = scenery ? (variation % variations + variations) % variations : 0;
    if (scenery) recipe.turn = named ? turn_of(name) : turn_of(id);
    if (!named && rule.shape == shapes::bridge && id_closeness(id, "??##") > 0) fit_numbered_bridge(id, recipe);
    fit_to_footprint(appearance, rule, recipe);
    return {key_of(recipe)};
}

mdx::Model build_stand_in(std::string_view key) {
    const Recipe recipe = recipe_of(key);
    if (recipe.span <= 0) return model_of(recipe, 1);
    Recipe unturned = recipe;
    unturned.turn = 0;
    Box plan;
    for (const mdx::Geoset& geoset : model_of(unturned, 1).geosets) {
        for (const vec3 position : geoset.positions) plan.add(position);
    }
    return model_of(recipe, std::clamp(recipe.span / std::max(plan.size().x, plan.size().y), 0.8f, 2.5f));
}

std::optional<Image> stand_in_texture(std::string_view name) {
    return kit_texture(name);
}

} // namespace farsight
