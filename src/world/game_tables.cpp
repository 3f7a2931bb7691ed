#include "world/game_tables.h"

#include <functional>

#include "core/parallel.h"
#include "core/text.h"
#include "core/unicode.h"
#include "storage/assets.h"
#include "world/campaign_objects.h"
#include "world/map_content.h"

namespace farsight {
namespace {

using Names = std::vector<std::string>;

Names unit_files() {
    Names names{"Units/UnitData.slk", "Units/UnitBalance.slk", "Units/UnitUI.slk"};
    for (const char* race : {"Human", "Orc", "Undead", "NightElf", "Neutral", "Campaign"}) {
        names.push_back(fmt::format("Units/{}UnitFunc.txt", race));
        names.push_back(fmt::format("Units/{}UnitStrings.txt", race));
    }
    names.insert(names.end(), {"Units/UnitSkin.txt", "Units/UnitSkinStrings.txt"});
    return names;
}

// The game's own text files spell a few ids in another case than its tables do.
Table with_ids_spelt_as_in(const Table& table, Table profile) {
    std::vector<std::string> strays;
    for (const auto& [id, row] : profile) {
        if (!table.contains(id)) strays.push_back(id);
    }
    if (strays.empty()) return profile;
    std::unordered_map<std::string, std::string> wanting;
    for (const auto& [id, row] : table) {
        if (!profile.contains(id) && !row.contains("file")) wanting.emplace(lower(id), id);
    }
    for (const std::string& stray : strays) {
        const auto meant = wanting.find(lower(stray));
        if (meant != wanting.end()) profile[meant->second] = std::move(profile.extract(stray).mapped());
    }
    return profile;
}

class TableReader {
public:
    TableReader(const Assets& assets, Warnings& warnings) : assets_(assets), warnings_(warnings) {}

    // Later files win.
    Table tables(const Names& names) const {
        Table table;
        for (const std::string& name : names) {
            with_file(name, [&](ByteView bytes) {
                merge_table(
                    table, name.ends_with(".slk") ? read_slk(bytes) : with_ids_spelt_as_in(table, read_profile(bytes)));
            });
        }
        return table;
    }

    ObjectTable objects(StockKind kind) const {
        return ObjectTable(kind, tables(table_files_of(kind)), assets_.game() != nullptr);
    }

    // The game does not read a map's copy of this one.
    Table water() const {
        const std::string name = "TerrainArt/Water.slk";
        const auto asset = assets_.find(name, AssetKind::other, ArtMode::sd);
        if (!asset || !asset->imported) return tables({name});
        const Assets game(std::shared_ptr<const Source>(), assets_.game(), assets_.tileset());
        return TableReader(game, warnings_).tables({name});
    }

private:
    void with_file(const std::string& name, const std::function<void(ByteView)>& use) const {
        try {
            const auto asset = assets_.find(name, AssetKind::other, ArtMode::sd);
            if (!asset) return;
            const Bytes bytes = asset->read();
            use(bytes);
            // An install's tables are worth a warning only if nothing in them can be read.
            const bool checked = asset->imported || as_text(bytes).substr(0, 4).find('\0') != std::string_view::npos;
            if (checked && !is_utf8(as_text(bytes))) warnings_.add("{}: {}", name, not_utf8_warning);
        } catch (const InputError& error) {
            warnings_.add("{}: {}", name, error.what());
        }
    }

    const Assets& assets_;
    Warnings& warnings_;
};

} // namespace

std::string_view GameTables::setting(const std::string& section, const std::string& key) const {
    const auto row = settings.find(section);
    return row == settings.end() ? std::string_view() : cell(row->second, lower(key));
}

std::string GameTables::display_text(std::string_view text) const {
    std::string result = strings.resolve(text);
    // One editor string may name another.
    for (int hops = 0; hops < 4 && result.starts_with("WESTRING_"); ++hops) {
        result = setting("WorldEditStrings", result);
    }
    return result.starts_with("TRIGSTR_") || result.starts_with("WESTRING_") ? std::string() : result;
}

Names table_files_of(StockKind kind) {
    switch (kind) {
        case StockKind::units: return unit_files();
        case StockKind::items:
            return {"Units/ItemData.slk", "Units/ItemFunc.txt", "Units/ItemStrings.txt", "Units/ItemSkin.txt",
                    "Units/ItemSkinStrings.txt"};
        case StockKind::destructibles:
            return {"Units/DestructableData.slk", "Units/DestructableSkin.txt", "Units/DestructableSkinStrings.txt"};
        default: return {"Doodads/Doodads.slk", "Doodads/DoodadSkins.txt"};
    }
}

Table read_tables(const Assets& assets, const Names& names, Warnings& warnings) {
    return TableReader(assets, warnings).tables(names);
}

GameTables read_game_tables(const Assets& assets, Warnings& warnings) {
    for (const std::string& problem : assets.problems()) warnings.add_text(problem);

    if (!assets.game() && !has_stock_table()) warnings.add_text(std::string(no_stock_table_notice));

    const TableReader read(assets, warnings);
    GameTables tables;
    const std::function<void()> jobs[] = {
        [&] { tables.units = read.objects(StockKind::units); },
        [&] { tables.items = read.objects(StockKind::items); },
        [&] { tables.destructibles = read.objects(StockKind::destructibles); },
        [&] { tables.campaign = read_campaign_objects(assets, warnings); },
        [&] { tables.doodads = read.objects(StockKind::doodads); },
        [&] {
            tables.grounds = read.tables({"TerrainArt/Terrain.slk"});
            tables.cliffs = read.tables({"TerrainArt/CliffTypes.slk"});
            tables.water = read.water();
            tables.splats = read.tables({"Splats/UberSplatData.slk"});
        },
        [&] {
            tables.settings = read.tables({"UI/WorldEditData.txt", "UI/WorldEditStrings.txt",
                                           "UI/WorldEditGameStrings.txt", "UI/MiscData.txt", "Units/MiscData.txt"});
        },
    };
    parallel_for(std::size(jobs), [&](std::size_t i) { jobs[i](); });
    return tables;
}

GameTables with_map_data(const GameTables& tables, const MapContent& content) {
    const auto objects = [&](const ObjectTable& stock, ObjectFile file) {
        ObjectTable table = stock.without_map_data();
        if (tables.campaign) {
            for (const ObjectData& data : tables.campaign->files.at(file)) table.add_map_data(data);
        }
        for (const char* stem : {"war3map", "war3mapSkin"}) {
            if (const auto* data = content.find<ObjectData>(fmt::format("{}{}", stem, extension_of(file))))
                table.add_map_data(*data);
        }
        return table;
    };
    const auto* strings = content.find<StringTable>();
    return {.units = objects(tables.units, ObjectFile::units),
            .items = objects(tables.items, ObjectFile::items),
            .destructibles = objects(tables.destructibles, ObjectFile::destructibles),
            .doodads = objects(tables.doodads, ObjectFile::doodads),
            .grounds = tables.grounds,
            .cliffs = tables.cliffs,
            .water = tables.water,
            .splats = tables.splats,
            .settings = tables.settings,
            .strings = strings ? *strings : StringTable(),
            .campaign = tables.campaign};
}

} // namespace farsight
