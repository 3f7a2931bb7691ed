#include "targets.h"

#include "formats/campaign_info.h"
#include "formats/casc.h"
#include "formats/file_aliases.h"
#include "formats/image.h"
#include "formats/lni.h"
#include "formats/map_grids.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/map_terrain.h"
#include "formats/model_file.h"
#include "formats/object_data.h"
#include "formats/placements.h"
#include "formats/table.h"
#include "formats/wts.h"
#include "scene/effects.h"
#include "storage/map_names.h"

// Each target also uses what it read, because a reader's promises matter as much as its own safety.
namespace farsight::fuzz {
namespace {

void model(ByteView bytes) {
    Warnings warnings;
    const mdx::Model model = mdx::read(bytes, warnings);
    const Skeleton skeleton(model);
    const AnimationTime time{choose_stand(model), 700, 1300};
    std::vector<mat4> matrices(skeleton.size());
    const Viewer viewer;
    skeleton.pose(time, &viewer, matrices);
    skeleton.moves(time.sequence);
    surfaces_change(model, time.sequence);
    for (std::size_t index = 0; index < model.geosets.size(); ++index) {
        const mdx::Geoset& geoset = model.geosets[index];
        if (!geoset.drawn()) continue;
        sample_geoset(model, static_cast<int>(index), time);
        for (const mdx::Layer& layer : model.materials[geoset.material].layers) sample_layer(model, layer, time);
        for (const u16 vertex : geoset.indices) skinned_position(geoset, vertex, matrices);
    }
    std::vector<EffectQuad> quads;
    std::vector<EffectBatch> batches;
    build_effects(model, skeleton, time, 1, quads, batches);
    effect_bounds(model, skeleton, time.sequence);
    mdx::write(model);
}

// Whatever text is written must read again.
void text_model(ByteView bytes) {
    Warnings warnings;
    const Bytes text = convert_model(bytes, ModelForm::text, warnings);
    try {
        mdx::read(text, warnings);
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
    model(convert_model(text, ModelForm::binary, warnings));
}

void lni_table(ByteView bytes) {
    Warnings warnings;
    const LniValue table = read_lni(bytes, warnings);
    write_object_data(object_data_of(table, [](std::string_view column) { return FourCC(column); }),
                      ObjectFile::doodads);
    write_map_info(map_info_of(table));
}

void texture(ByteView bytes) {
    const TextureData texture = read_texture(bytes);
    for (int level = 0; level < std::ssize(texture.levels); ++level) {
        if (level_side(texture.width, level) <= 256 && level_side(texture.height, level) <= 256) decode(texture, level);
    }
}

void heightmap(ByteView bytes) {
    read_grey_png(bytes);
}

void terrain(ByteView bytes) {
    write_terrain(read_terrain(bytes));
}

void map_info(ByteView bytes) {
    Warnings warnings;
    write_map_info(read_map_info(bytes, warnings));
}

void doodads(ByteView bytes) {
    Warnings warnings;
    const PlacementFile file = read_doodads(bytes, bytes.size() % 2 == 0, warnings);
    write_doodads(file.layout, file.placements);
}

void units(ByteView bytes) {
    Warnings warnings;
    const PlacementFile file = read_units(bytes, bytes.size() % 2 == 0, warnings);
    write_units(file.layout, file.placements);
}

// For small readers that share a run: one's refusal must not stop the next.
void each(auto&&... attempts) {
    const auto attempt = [](auto&& parse) {
        try {
            parse();
        } catch (const InputError&) {
            return;
        }
    };
    (attempt(attempts), ...);
}

void map_lists(ByteView bytes) {
    each([&] { write_regions(read_regions(bytes)); }, [&] { write_cameras(read_cameras(bytes)); },
         [&] { write_imports(read_imports(bytes)); }, [&] { write_pathing(read_pathing(bytes)); },
         [&] { read_baked_shadow(bytes, 2, 3); });
}

void object_data(ByteView bytes) {
    Warnings warnings;
    for (const ObjectFile file : {ObjectFile::units, ObjectFile::doodads})
        write_object_data(read_object_data(bytes, file, warnings), file);
}

void text_tables(ByteView bytes) {
    const auto use = [](const Table& table) {
        for (const auto& [id, row] : table) {
            for (const auto& [column, value] : row) cell_number(list_item(value, 1));
        }
    };
    each([&] { use(read_slk(bytes)); }, [&] { use(read_profile(bytes)); }, [&] { write_wts(read_wts(bytes)); },
         [&] { read_file_aliases(bytes); });
}

void map_names(ByteView bytes) {
    // As an archive with no list of names.
    struct Unlisted final : Source {
        ByteView content;

        static bool holds(std::string_view name) { return name.starts_with("war3map") && name.size() < 16; }
        std::optional<Bytes> read(std::string_view name) const override {
            return holds(name) ? std::optional(Bytes(content.begin(), content.end())) : std::nullopt;
        }
        std::optional<u64> size_of(std::string_view name) const override {
            return holds(name) ? std::optional<u64>(content.size()) : std::nullopt;
        }
        std::vector<std::string> list() const override { return {}; }
        std::size_t file_count() const override { return 1000; }
        std::string describe() const override { return "fuzz"; }
    } files;
    files.content = bytes;
    names_in_map(files);
}

void campaign_info(ByteView bytes) {
    read_campaign_info(bytes);
}

void casc_parts(ByteView bytes) {
    each([&] { casc::read_build_info(bytes); }, [&] { casc::read_build_config(bytes); },
         [&] { casc::read_index(bytes); }, [&] { casc::decode_blte(bytes, 1 << 20); });
}

void casc_manifest(ByteView bytes) {
    casc::walk_manifest(bytes, [](std::string_view, std::span<const casc::Span>) {});
}

constexpr std::array all{
    Target{"model", ".mdx", model},
    Target{"text_model", ".mdl", text_model},
    Target{"lni_table", ".ini", lni_table},
    Target{"blp", ".blp", texture},
    Target{"dds_tga_png", ".dds .tga .png", texture},
    Target{"heightmap", ".png", heightmap},
    Target{"terrain", ".w3e", terrain},
    Target{"map_info", ".w3i", map_info},
    Target{"doodads", "war3map.doo", doodads},
    Target{"units", "war3mapunits.doo", units},
    Target{"map_lists", ".w3r .w3c .imp .wpm", map_lists},
    Target{"object_data", ".w3u .w3t .w3b .w3d .w3a", object_data},
    Target{"text_tables", ".slk .txt .wts filealiases.json", text_tables},
    Target{"map_names", ".imp .j .w3d", map_names},
    Target{"archive", ".mpq", archive},
    Target{"campaign_info", ".w3f", campaign_info},
    Target{"casc_parts", ".build.info .config .idx .blte", casc_parts},
    Target{"casc_manifest", ".tvfs", casc_manifest},
};

} // namespace

std::span<const Target> targets() {
    return all;
}

} // namespace farsight::fuzz
