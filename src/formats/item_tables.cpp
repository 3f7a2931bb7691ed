#include "formats/item_tables.h"

#include "formats/fields.h"

namespace farsight {

std::vector<ItemTable> read_item_tables(const MapInfo& info) {
    constexpr int first_version_with_item_tables = 24;
    constexpr std::size_t upgrade_bytes = 16;
    constexpr std::size_t tech_bytes = 8;
    std::vector<ItemTable> tables;
    if (info.version < first_version_with_item_tables) return tables;
    FieldReader in(info.tables);
    try {
        in.skip(in.read_count(upgrade_bytes) * upgrade_bytes);
        in.skip(in.read_count(tech_bytes) * tech_bytes);
        for (std::size_t unit_tables = in.read_count(13); unit_tables > 0; --unit_tables) {
            in.skip(4);
            in.read_cstring();
            const std::size_t columns = in.read_count(4);
            in.skip(columns * 4);
            const std::size_t row_bytes = 4 + columns * 4;
            in.skip(in.read_count(row_bytes) * row_bytes);
        }
        in.list(tables, 9, [&](ItemTable& table) {
            in(table.number, table.name);
            // The chance comes first here, unlike in the placement files.
            in.list(table.sets, 4,
                    [&](ItemSet& set) { in.list(set, 8, [&](Chance& chance) { in(chance.percent, chance.type); }); });
        });
    } catch (const InputError&) {
        return tables; // protected maps cut these lists off
    }
    return tables;
}

} // namespace farsight
