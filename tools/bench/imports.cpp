// bench_imports EMPTY_FOLDER: how the time of importing and of a save grows with the number of imports.
#include <algorithm>
#include <ctime>

#include "core/random.h"
#include "edit/imports.h"
#include "edit/new_map.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "save/save.h"
#include "world/open.h"

using namespace farsight;
namespace fs = std::filesystem;

namespace {

Document map_with_imports(int count) {
    const auto files = new_map_files({.tiles = {32, 32}});
    Random random(1);
    for (int i = 0; i < count; ++i) {
        Bytes bytes(8000);
        for (u8& byte : bytes) byte = static_cast<u8>(random.below(16));
        files->add(fmt::format("war3mapImported\\Set{}\\Model{}.mdx", i / 50, i), std::move(bytes));
    }
    Warnings warnings;
    Progress progress;
    return open_map(files, "bench", nullptr, warnings, progress);
}

// The least CPU time of several, in milliseconds, over all threads.
double save_ms(const Document& map, const fs::path& target) {
    double least = 1e9;
    for (int round = 0; round < 3; ++round) {
        fs::remove_all(target);
        Warnings warnings;
        const std::clock_t start = std::clock();
        save_copy(map, target, warnings);
        least = std::min(least, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
}

// A step for each file, and the save that a script ends with.
double import_ms(int count, const fs::path& target) {
    Document map = map_with_imports(0);
    const std::clock_t start = std::clock();
    EditSession session(map);
    for (int i = 0; i < count; ++i)
        session.run("Import", [&] { put_import(session, fmt::format("war3mapImported\\{}.blp", i), Bytes(500)); });
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC + save_ms(map, target);
}

std::array<double, 4> times_for(int count, const fs::path& folder) {
    const Document loose = map_with_imports(count);
    const double packing = save_ms(loose, folder / "packed.w3x");
    Warnings warnings;
    Progress progress;
    const Document packed = open_document(folder / "packed.w3x", nullptr, warnings, progress);
    return {packing, save_ms(packed, folder / "again.w3x"), save_ms(packed, folder / "unpacked"),
            import_ms(count, folder / "imported.w3x")};
}

} // namespace

int main(int count, char** arguments) try {
    if (count != 2 || !fs::is_empty(to_path(arguments[1]))) fail("usage: bench_imports EMPTY_FOLDER");
    const auto few = times_for(200, to_path(arguments[1]));
    const auto many = times_for(2000, to_path(arguments[1]));
    const std::array names{"pack", "archive to archive", "unpack", "import and pack"};
    fmt::print("{:<20}{:>12}{:>14}{:>8}\n", "CPU ms", "200 imports", "2000 imports", "ratio");
    for (std::size_t i = 0; i < names.size(); ++i)
        fmt::print("{:<20}{:>12.1f}{:>14.1f}{:>8.1f}\n", names[i], few[i], many[i], many[i] / few[i]);
} catch (const std::exception& error) {
    print_to_stderr("{}\n", error.what());
    return 1;
}
