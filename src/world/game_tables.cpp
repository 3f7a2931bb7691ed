#include "world/game_tables.h"

#include <functional>

#include "core/parallel.h"
#include "core/text.h"
#include "storage/assets.h"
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

class TableReader {
public:
    TableReader(const Assets& assets, Warnings& warnings) : assets_(assets), warnings_(warnings) {}

    // Later files win.
    Table tables(const Names& names) const {
        Table table;
        for (const std::string& name : names) {
            with_file(name, [&](ByteView bytes) {
                merge_table(table, name.ends_with(".slk") ? read_slk(bytes) : read_profile(bytes));
            });
        }
        return table;
    }

    ObjectTable objects(const Names& names) const { return ObjectTable(tables(names)); }

private:
    void with_file(const std::string& name, const std::function<void(ByteView)>& use) const {
        try {
            if (const auto asset = assets_.find(name, AssetKind::other, ArtMode::sd)) use(asset->read());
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

GameTables read_game_tables(const Assets& assets, Warnings& warnings) {
    for (const std::string& problem : assets.problems()) warnings.add_text(problem);

    const TableReader read(assets, warnings);
    GameTables tables;
    const std::function<void()> jobs[] = {
        [&] { tables.units = read.objects(unit_files()); },
        [&] {
            tables.items = read.objects({"Units/ItemData.slk", "Units/ItemFunc.txt", "Units/ItemStrings.txt",
                                         "Units/ItemSkin.txt", "Units/ItemSkinStrings.txt"});
        },
        [&] {
            tables.destructibles = read.objects(
                {"Units/DestructableData.slk", "Units/DestructableSkin.txt", "Units/DestructableSkinStrings.txt"});
        },
        [&] { tables.doodads = read.objects({"Doodads/Doodads.slk", "Doodads/DoodadSkins.txt"}); },
        [&] {
            tables.grounds = read.tables({"TerrainArt/Terrain.slk"});
            tables.cliffs = read.tables({"TerrainArt/CliffTypes.slk"});
            tables.water = read.tables({"TerrainArt/Water.slk"});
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
            .strings = strings ? *strings : StringTable()};
}

} // namespace farsight
