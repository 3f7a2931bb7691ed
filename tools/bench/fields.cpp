// The CPU time from a change of object data to the start of the next frame: bench_fields MAP [GAME]
// It covers the command with its history, the catalogue and the pathing, and then the scene's update. The type that
// is changed is the map's most often placed doodad.
#include <algorithm>
#include <ctime>

#include "edit/object_types.h"
#include "platform/paths.h"
#include "scene/scene.h"
#include "storage/game_data.h"
#include "world/open.h"

using namespace farsight;

namespace {

constexpr int changes_per_field = 60;

std::vector<FourCC> doodads_by_count(const Document& map) {
    std::map<FourCC, int> counts;
    for (const Placement& placement : map.placements) {
        if (appearance_of(map, placement, ArtMode::sd).category == Category::doodad) ++counts[placement.type];
    }
    std::vector<FourCC> types;
    for (const auto& [type, count] : counts) types.push_back(type);
    std::ranges::stable_sort(types, std::greater(), [&](FourCC type) { return counts[type]; });
    return types;
}

// The field takes the two values in turn.
void measure(EditSession& session, Scene& scene, const ObjectSchema& schema, FourCC type, FourCC field,
             const std::array<std::string, 2>& values) {
    std::vector<double> times;
    double editing = 0;
    std::size_t instances = 0;
    for (int i = 0; i < changes_per_field; ++i) {
        const FieldEdit edit{*schema.field(field), schema.field(field)->per_level ? 1 : 0, values[i % 2]};
        const std::clock_t started = std::clock();
        const auto ms = [started] { return 1000.0 * static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC; };
        session.run("Change", [&] { edit_type(session, schema, type, {&edit, 1}); });
        editing += ms();
        instances = scene.apply(session.take_changes()).size();
        times.push_back(ms());
    }
    std::ranges::sort(times);
    fmt::print("{} median {:.1f} ms, worst {:.1f} ms (command: mean {:.1f} ms; {} instances)\n", field.text(),
               times[times.size() / 2], times.back(), editing / changes_per_field, instances);
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 2) fail("usage: bench_fields MAP [GAME]");
    Warnings warnings;
    Progress progress;
    Document map =
        open_document(to_path(argv[1]), argc > 2 ? open_game(to_path(argv[2]), warnings) : nullptr, warnings, progress);
    const std::vector<FourCC> types = map.map() ? doodads_by_count(map) : std::vector<FourCC>();
    if (types.size() < 3) fail("{}: the benchmark needs a map with three types of doodad", argv[1]);
    const auto model_of = [&](FourCC type) { return appearance_of(map, {.type = type}, ArtMode::sd).models.at(0); };
    Scene scene(map, ArtMode::sd, progress);
    EditSession session(map);
    const ObjectSchema schema(*map.assets, ObjectFile::doodads);
    measure(session, scene, schema, types[0], "ddes", {"1.5", "2"});
    measure(session, scene, schema, types[0], "dvr1", {"10", "200"});
    measure(session, scene, schema, types[0], "dnam", {"One", "Another"});
    measure(session, scene, schema, types[0], "dfil", {model_of(types[1]), model_of(types[2])});
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
