#include "edit/selection.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "core/unicode.h"
#include "core/word_search.h"
#include "storage/file_kind.h"
#include "world/object_index.h"
#include "world/stock_types.h"

namespace farsight {
namespace {

std::vector<std::string> models_beside(const Document& document) {
    std::vector<std::string> names;
    if (!document.landscape() || document.path.empty()) return names;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(absolute(document.path).parent_path(), error)) {
        if (file_kind_of(entry.path().string()) == FileKind::model) names.push_back(entry.path().filename().string());
    }
    return names;
}

bool meets(const Placement& placement, const ObjectQuery& query) {
    const vec3 at = placement.position;
    if (query.kind && placement.kind != query.kind) return false;
    if (query.owner && placement.owner != query.owner) return false;
    if (query.type && *query.type != (placement.model.empty() ? placement.type.text() : placement.model)) return false;
    return !query.box || (at.x >= query.box->min.x && at.x <= query.box->max.x && at.y >= query.box->min.y &&
                          at.y <= query.box->max.y);
}

} // namespace

std::vector<PlacementId> find_objects(const Document& document, const ObjectQuery& query) {
    std::vector<PlacementId> ids;
    for (const Placement& placement : document.placements) {
        if (meets(placement, query)) ids.push_back(placement.id);
    }
    return ids;
}

std::vector<PlacementId> find_objects(const Document& document, const ObjectIndex& index, const ObjectQuery& query,
                                      std::size_t most) {
    std::vector<PlacementId> ids;
    const auto take_from = [&](const auto& candidates) {
        for (auto id = candidates.begin(); id != candidates.end() && ids.size() < most; ++id) {
            if (meets(*document.find(*id), query)) ids.push_back(*id);
        }
    };
    if (query.box && !document.ground.wrap) {
        std::vector<PlacementId> inside;
        index.collect(query.box->min, query.box->max, inside);
        std::sort(inside.begin(), inside.end());
        take_from(inside);
    } else {
        take_from(query.type && document.map() ? index.of_type(FourCC(*query.type)) : index.all());
    }
    return ids;
}

std::vector<PaletteItem> palette_of(const Document& document) {
    std::vector<PaletteItem> items;
    std::set<std::tuple<PlacementKind, FourCC, std::string>> seen;
    const auto add = [&](PaletteItem item) {
        if (item.kind == PlacementKind::terrain_doodad || !seen.emplace(item.kind, item.type, item.model).second)
            return;
        item.search_text = searchable(fmt::format("{} {} {} {}", without_colour_codes(item.name), item.type.text(),
                                                  item.model, name_of(item.category)));
        items.push_back(std::move(item));
    };
    if (document.map() && document.catalogue) {
        const std::vector<PaletteEntry> entries = document.catalogue->palette();
        for (const PaletteEntry& entry : entries) {
            if (document.catalogue->appearance(entry.kind, entry.type, {}, 0, ArtMode::sd).known ||
                entry.name != name_without_tables(entry.type))
                add({entry.kind, entry.category, entry.type, {}, entry.name});
        }
        for (const StockType& stock : common_stock_types) {
            const bool is_doodad = stock.category == Category::doodad || stock.category == Category::destructible;
            add({is_doodad ? PlacementKind::doodad : PlacementKind::unit, stock.category, stock.type, {}, stock.name});
        }
        for (const PaletteEntry& entry : entries) add({entry.kind, entry.category, entry.type, {}, entry.name});
    }
    for (const Placement& placement : document.placements) {
        if (seen.contains({placement.kind, placement.type, placement.model})) continue;
        const Appearance look = appearance_of(document, placement, ArtMode::sd);
        add({placement.kind, look.category, placement.type, placement.model,
             placement.model.empty() ? look.name : std::string(without_extension(file_name_of(placement.model)))});
    }
    for (const std::string& file : models_beside(document))
        add({PlacementKind::model, Category::doodad, {}, file, std::string(without_extension(file))});
    // Types that are known only by their id go last.
    std::ranges::sort(items, {}, [](const PaletteItem& item) {
        return std::tuple<bool, Category, const std::string&>(item.name == item.type.text(), item.category,
                                                              item.search_text);
    });
    return items;
}

bool matches(const PaletteItem& item, std::string_view search) {
    return WordSearch(search).matches(item.search_text);
}

} // namespace farsight
