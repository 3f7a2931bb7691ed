#include "audit/routes/fairness.h"

#include <algorithm>

#include "audit/routes/routes.h"
#include "core/parallel.h"
#include "formats/item_tables.h"
#include "world/appearance.h"
#include "world/catalogue.h"
#include "world/document.h"
#include "world/owners.h"
#include "world/pathing/pathing.h"

namespace farsight {
namespace {

constexpr float base_radius = 1536;    // trees within it count as a start's own
constexpr float camp_spread = 500;     // from a creep to the next of its camp
constexpr float cleared_radius = 1500; // a melee game removes the creeps this near a player's start
constexpr float walk_tolerance = 192;
constexpr std::size_t most_opponents = 23;

struct Site {
    vec2 position{0};
    float level = 0; // of a camp's creeps, summed
    float drops = 0; // the item levels that they drop on average
};

struct Sites {
    std::vector<Site> mines, shops, camps;
    std::vector<vec2> trees;
};

const Appearance& plain_look(const Document& map, PlacementKind kind, FourCC type) {
    return map.catalogue->appearance(kind, type, {}, 0, ArtMode::sd);
}

float level_of_item(const Document& map, FourCC type) {
    // "Y", a class, "I" and a level stand for a random item.
    if (type[0] == 'Y' && type[2] == 'I') return static_cast<float>(std::max(type[3] - '0', 0));
    return static_cast<float>(plain_look(map, PlacementKind::unit, type).level);
}

Site camp_of_one(const Document& map, const Placement& creep, const Appearance& look,
                 const std::vector<ItemTable>& tables) {
    Site camp{creep.position, static_cast<float>(look.level)};
    // A random creep's level is a signed number of 24 bits.
    if (creep.type == FourCC("uDNR") && creep.unit.random_mode == 0)
        camp.level = static_cast<float>(std::max(static_cast<i32>(creep.unit.random_level_and_class << 8) >> 8, 0));
    const auto table = std::ranges::find(tables, creep.item_table, &ItemTable::number);
    for (const ItemSet& set : table == tables.end() ? creep.item_sets : table->sets) {
        for (const Chance& chance : set) camp.drops += level_of_item(map, chance.type) * chance.percent / 100;
    }
    return camp;
}

std::vector<Site> gathered_into_camps(std::vector<Site> creeps) {
    std::vector<Site> camps;
    for (auto first = creeps.begin(); first != creeps.end();) {
        auto end = first + 1;
        Site& camp = camps.emplace_back();
        for (auto member = first; member != end; ++member) {
            end = std::partition(end, creeps.end(), [&](const Site& creep) {
                return glm::distance(creep.position, member->position) <= camp_spread;
            });
            camp = {camp.position + member->position, camp.level + member->level, camp.drops + member->drops};
        }
        camp.position /= static_cast<float>(end - first);
        first = end;
    }
    return camps;
}

Sites sites_of(const Document& map) {
    const std::vector<ItemTable> tables = map.info() ? read_item_tables(*map.info()) : std::vector<ItemTable>();
    Sites sites;
    for (const Placement& placement : map.placements) {
        if (glm::any(glm::isnan(placement.position))) continue;
        const Appearance& look = plain_look(map, placement.kind, placement.type);
        if (look.tree && placement.life > 0) sites.trees.emplace_back(placement.position);
        if (look.gold_mine) sites.mines.push_back({placement.position});
        if (look.shop && placement.owner >= player_slots(map)) sites.shops.push_back({placement.position});
        if (look.category == Category::unit && placement.owner == owner_of_team(map, hostile_team))
            sites.camps.push_back(camp_of_one(map, placement, look, tables));
    }
    sites.camps = gathered_into_camps(std::move(sites.camps));
    return sites;
}

struct Walk {
    float length;
    Site site;
};

// Up to `count` of those that can be reached, nearest first.
std::vector<Walk> nearest_walks(const RouteFinder& finder, vec2 from, std::vector<Site> sites, std::size_t count) {
    constexpr float widest_building = 512;
    const auto straight = [&](const Site& site) { return glm::distance(from, site.position); };
    std::ranges::sort(sites, {}, straight);
    std::vector<Walk> walks;
    for (const Site& site : sites) {
        if (walks.size() >= count && straight(site) - widest_building > walks[count - 1].length) break;
        const Route route = finder.route(from, site.position);
        if (!route.reachable()) continue;
        walks.insert(std::ranges::upper_bound(walks, route.length, {}, &Walk::length), {route.length, site});
    }
    walks.resize(std::min(walks.size(), count));
    return walks;
}

struct Surroundings {
    std::vector<Walk> mines, shops, opponents, camps;
    float trees = 0;
};

Surroundings surroundings_of(const RouteFinder& finder, const Sites& sites, const Fairness& fairness, std::size_t own) {
    const vec2 start = fairness.starts[own].position;
    std::vector<Site> opponents;
    for (std::size_t i = 0; i < fairness.starts.size(); ++i) {
        if (i != own) opponents.push_back({fairness.starts[i].position});
    }
    std::vector<Site> camps = sites.camps;
    std::erase_if(camps, [&](const Site& camp) { return glm::distance(camp.position, start) <= cleared_radius; });
    const auto is_close = [&](vec2 tree) { return glm::distance(tree, start) <= base_radius; };
    return {nearest_walks(finder, start, sites.mines, 3), nearest_walks(finder, start, sites.shops, 2),
            nearest_walks(finder, start, opponents, most_opponents), nearest_walks(finder, start, camps, 3),
            static_cast<float>(std::ranges::count_if(sites.trees, is_close))};
}

} // namespace

void mark_outliers(std::vector<FairnessValue>& values, float tolerance) {
    std::vector<float> known;
    for (const FairnessValue& entry : values) {
        if (entry.value) known.push_back(*entry.value);
    }
    if (known.empty()) return;
    std::ranges::sort(known);
    const float middle = (known[(known.size() - 1) / 2] + known[known.size() / 2]) / 2;
    const float allowed = std::max(tolerance, middle / 10) / (known.size() == 2 ? 2 : 1);
    for (FairnessValue& entry : values) entry.outlier = !entry.value || std::abs(*entry.value - middle) > allowed;
}

Json fairness_json(const Fairness& fairness) {
    Json starts = Json::array();
    for (const auto& [player, at] : fairness.starts)
        starts.push_back({{"player", player}, {"position", Json::array({Json::shortest(at.x), Json::shortest(at.y)})}});
    Json measures = Json::array();
    for (const FairnessRow& row : fairness.rows) {
        Json values = Json::array();
        Json outliers = Json::array();
        for (std::size_t i = 0; i < row.values.size(); ++i) {
            values.push_back(row.values[i].value ? Json::shortest(*row.values[i].value) : Json());
            if (row.values[i].outlier) outliers.push_back(fairness.starts[i].player);
        }
        measures.push_back({{"key", row.key}, {"label", row.label}, {"values", values}, {"outliers", outliers}});
    }
    return {{"starts", starts}, {"measures", measures}};
}

Fairness measure_fairness(const Document& map) {
    Fairness fairness;
    for (const auto& [player, position] : start_locations(map)) fairness.starts.push_back({player, position});
    if (fairness.starts.empty() || !map.catalogue) return fairness;

    const RouteFinder finder(map, GamePathing(map).grid(), {});
    const Sites sites = sites_of(map);
    std::vector<Surroundings> around(fairness.starts.size());
    parallel_for(around.size(), [&](std::size_t i) { around[i] = surroundings_of(finder, sites, fairness, i); });

    const auto add = [&](std::string key, std::string label, float tolerance, const auto& value_of) {
        FairnessRow& row = fairness.rows.emplace_back(FairnessRow{std::move(key), std::move(label)});
        for (const Surroundings& start : around) row.values.push_back(value_of(start));
        mark_outliers(row.values, tolerance);
    };
    const auto of_walk = [](std::vector<Walk> Surroundings::* list, std::size_t rank, float Site::* field = nullptr) {
        return [=](const Surroundings& start) -> FairnessValue {
            if (rank >= (start.*list).size()) return {};
            const Walk& walk = (start.*list)[rank];
            return {field ? walk.site.*field : std::round(walk.length), walk.site.position};
        };
    };
    add("mine", "Own mine", tile_size / 2, of_walk(&Surroundings::mines, 0));
    for (std::size_t i = 1; i <= 2; ++i) {
        add(fmt::format("expansion_{}", i), fmt::format("Expansion {}", i), walk_tolerance,
            of_walk(&Surroundings::mines, i));
    }
    for (std::size_t i = 1; i <= 2; ++i)
        add(fmt::format("shop_{}", i), fmt::format("Shop {}", i), walk_tolerance, of_walk(&Surroundings::shops, i - 1));
    for (std::size_t i = 1; i < fairness.starts.size(); ++i) {
        add(fmt::format("opponent_{}", i), fmt::format("Opponent {}", i), walk_tolerance,
            of_walk(&Surroundings::opponents, i - 1));
    }
    add("trees", "Trees nearby", 5, [](const Surroundings& start) { return FairnessValue{start.trees}; });
    for (std::size_t i = 1; i <= 3; ++i) {
        add(fmt::format("camp_{}", i), fmt::format("Camp {}", i), walk_tolerance, of_walk(&Surroundings::camps, i - 1));
        add(fmt::format("camp_{}_level", i), fmt::format("Camp {} level", i), 1,
            of_walk(&Surroundings::camps, i - 1, &Site::level));
        add(fmt::format("camp_{}_drops", i), fmt::format("Camp {} drops", i), 0.5f,
            of_walk(&Surroundings::camps, i - 1, &Site::drops));
    }
    return fairness;
}

} // namespace farsight
