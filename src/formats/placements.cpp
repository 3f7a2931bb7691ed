#include "formats/placements.h"

#include <algorithm>

#include "core/limits.h"
#include "formats/fields.h"

namespace farsight {
namespace {

static_assert(sizeof(Chance) == 8 && sizeof(InventoryItem) == 8 && sizeof(UnitAbility) == 12);
static_assert(sizeof(LightOverride) == 36);

constexpr FourCC placements_tag{"W3do"};
constexpr int first_patch_3_version = 12;

void transfer_start(auto& io, auto& record, const PlacementLayout& layout) {
    io(record.type, record.variation, record.position, record.facing, record.scale);
    if (layout.has_skins) io(record.skin);
    if (layout.version >= first_patch_3_version) io(record.group);
    io(record.flags);
}

void transfer_end(auto& io, auto& record, const PlacementLayout& layout) {
    io(record.creation_number);
    if (layout.version < first_patch_3_version) return;
    io(record.roll, record.pitch);
    io.list(record.lights);
}

void transfer_item_sets(auto& io, auto& record) {
    io.list(record.item_sets, 4, [&](auto& set) { io.list(set); });
}

void transfer_doodad(auto& io, auto& record, const PlacementLayout& layout) {
    transfer_start(io, record, layout);
    if (layout.version >= 7) io(record.life);
    if (layout.version >= 8) {
        io(record.item_table);
        transfer_item_sets(io, record);
    }
    if (layout.version >= 13) io(record.colour);
    transfer_end(io, record, layout);
}

void transfer_unit(auto& io, auto& record, const PlacementLayout& layout) {
    auto& unit = record.unit;
    transfer_start(io, record, layout);
    io(record.owner, unit.unknown, unit.hit_points, unit.mana);
    if (layout.subversion >= 11) io(record.item_table);
    transfer_item_sets(io, record);
    io(unit.gold, unit.acquire_range, unit.level);
    if (layout.subversion >= 10) io(unit.strength, unit.agility, unit.intelligence);
    io.list(unit.inventory);
    io.list(unit.abilities);
    io(unit.random_mode);
    // Records of the game's beta end sooner, with their creation number in the place of the level.
    const bool beta = layout.subversion <= 7;
    if (unit.random_mode == 0) beta ? io(record.creation_number) : io(unit.random_level_and_class);
    if (unit.random_mode == 1) io(unit.random_table, unit.random_column);
    if (unit.random_mode == 2) io.list(unit.random_choices);
    if (beta) return;
    io(record.colour, unit.waygate);
    transfer_end(io, record, layout);
}

void transfer_record(auto& io, auto& record, const PlacementLayout& layout) {
    if (record.kind == PlacementKind::doodad) {
        transfer_doodad(io, record, layout);
    } else if (record.kind == PlacementKind::unit) {
        transfer_unit(io, record, layout);
    } else {
        io(record.type, record.variation, record.tile);
    }
}

// Nothing is reserved from the count, so a false one costs no more than the bytes that are there.
void read_records(FieldReader& in, PlacementKind kind, PlacementFile& file) {
    for (u32 left = in.read<u32>(); left > 0; --left) {
        if (file.placements.size() == limits::placements) fail("more than {} records", limits::placements);
        Placement record{.kind = kind};
        transfer_record(in, record, file.layout);
        file.placements.push_back(std::move(record));
    }
}

void write_records(FieldWriter& out, PlacementKind kind, const PlacementLayout& layout,
                   const std::vector<Placement>& placements) {
    out.write_count(std::ranges::count(placements, kind, &Placement::kind));
    for (const Placement& record : placements) {
        if (record.kind == kind) transfer_record(out, record, layout);
    }
}

struct Attempt {
    PlacementFile file;
    std::string problem;

    bool exact() const { return problem.empty() && file.layout.trailing.empty(); }
    // A wrong guess about skins turns the second record's type into noise.
    std::size_t readable_types() const {
        return std::ranges::count_if(file.placements, [](const Placement& record) {
            return std::ranges::all_of(std::array{0, 1, 2, 3},
                                       [&](int i) { return record.type[i] >= ' ' && record.type[i] <= '~'; });
        });
    }
};

Attempt attempt(FieldReader in, PlacementKind kind, const PlacementLayout& layout) {
    Attempt result{.file = {.layout = layout}};
    PlacementFile& file = result.file;
    try {
        read_records(in, kind, file);
        file.layout.has_terrain_doodad_list = kind == PlacementKind::doodad && !in.at_end();
        if (file.layout.has_terrain_doodad_list) {
            in(file.layout.terrain_doodad_version);
            read_records(in, PlacementKind::terrain_doodad, file);
        }
        in.remainder(file.layout.trailing);
    } catch (const InputError& error) {
        result.problem = error.what();
        file.layout.complete = false;
    }
    return result;
}

// Noise can end exactly where a file was cut, so that alone does not settle it.
auto merit(const Attempt& attempt) {
    const std::size_t readable = attempt.readable_types();
    const bool convincing = attempt.exact() && readable * 2 >= attempt.file.placements.size();
    return std::tuple(convincing, readable, attempt.exact(), attempt.problem.empty());
}

PlacementFile read_file(ByteView bytes, PlacementKind kind, bool expect_skins, Warnings& warnings) {
    if (bytes.empty()) fail("the file is empty");
    FieldReader in(bytes);
    if (in.read<FourCC>() != placements_tag) fail("not a placement file: it does not start with W3do");
    PlacementLayout layout;
    in(layout.version, layout.subversion);
    if (layout.version < 6 || layout.version > 13) fail("version {} is not known", layout.version);

    const bool skins_certain = layout.version >= first_patch_3_version;
    layout.has_skins = skins_certain || expect_skins;
    Attempt best = attempt(in, kind, layout);
    if (!best.exact() && !skins_certain) {
        layout.has_skins = !expect_skins;
        Attempt other = attempt(in, kind, layout);
        if (merit(other) > merit(best)) best = std::move(other);
    }
    // Versions 9 to 11 are in no retail game. They pass only if the layout of version 8 explains every byte.
    if (layout.version > 8 && !skins_certain && !best.exact()) fail("version {} is not known", layout.version);
    if (!best.problem.empty()) warnings.add("{}; {} records were read", best.problem, best.file.placements.size());
    return std::move(best.file);
}

} // namespace

PlacementFile read_doodads(ByteView bytes, bool expect_skins, Warnings& warnings) {
    return read_file(bytes, PlacementKind::doodad, expect_skins, warnings);
}

PlacementFile read_units(ByteView bytes, bool expect_skins, Warnings& warnings) {
    return read_file(bytes, PlacementKind::unit, expect_skins, warnings);
}

Bytes write_doodads(const PlacementLayout& layout, const std::vector<Placement>& placements) {
    FieldWriter out;
    out(placements_tag, layout.version, layout.subversion);
    write_records(out, PlacementKind::doodad, layout, placements);
    if (layout.has_terrain_doodad_list ||
        std::ranges::count(placements, PlacementKind::terrain_doodad, &Placement::kind) > 0) {
        out(layout.terrain_doodad_version);
        write_records(out, PlacementKind::terrain_doodad, layout, placements);
    }
    out.remainder(layout.trailing);
    return out.finish();
}

Bytes write_units(const PlacementLayout& layout, const std::vector<Placement>& placements) {
    FieldWriter out;
    out(placements_tag, layout.version, layout.subversion);
    write_records(out, PlacementKind::unit, layout, placements);
    out.remainder(layout.trailing);
    return out.finish();
}

} // namespace farsight
