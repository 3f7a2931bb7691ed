#include "demos/demos.h"

#include "demos/demo_map.h"
#include "demos/wrap.h"
#include "world/open.h"

namespace farsight {

bool is_demo(const std::filesystem::path& path) {
    return path.string().starts_with("demo:");
}

std::shared_ptr<MemorySource> demo_files(std::string_view name) {
    if (name == "demo:army") return army_files();
    if (name == "demo:island") return island_files();
    if (name == "demo:stress") return stress_files();
    if (name == "demo:wrap") fail("{}: this demo is a heightmap scene, not a Warcraft map", name);
    fail("{}: no such demo; there are demo:island, demo:wrap, demo:army and demo:stress", name);
}

Document open_demo(std::string_view name, const std::shared_ptr<const GameData>& game, Warnings& warnings,
                   Progress& progress) {
    if (name == "demo:wrap") return open_wrap_demo(progress);
    progress.begin("Making the demo");
    return open_map(demo_files(name), std::string(name), game, warnings, progress);
}

} // namespace farsight
