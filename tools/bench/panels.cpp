// The CPU time of the window's main thread at 1280 x 720, without drawing the view.
// bench_panels MAP [GAME]: from a change of a field to the end of the next frame's panels, with the Data tab in front.
//     The type that is changed is the map's most often placed doodad.
// bench_panels lists: frames that scroll, and that search, in lists of 100 and of 10,000 types, imports and regions.
#include <algorithm>
#include <ctime>
#include <thread>

#include "edit/new_map.h"
#include "edit/object_types.h"
#include "formats/map_lists.h"
#include "gl/context.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "ui/shell/shell.h"
#include "ui/shell/workspace.h"
#include "world/appearance.h"
#include "world/map_types.h"
#include "world/open.h"

using namespace farsight;
using namespace farsight::ui;

namespace {

constexpr int rounds = 60;
using Kind = InputEvent::Kind;

double thread_ms() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

class BenchWindow {
public:
    BenchWindow(const std::optional<std::filesystem::path>& game, decltype(ShellSetup::open) open,
                const std::string& path)
        : shell_({.settings = {.animate = false, .anti_aliasing = false}, .game = game, .open = std::move(open)}) {
        shell_.gui.probe.emplace();
        shell_.open_first(path);
        settle();
    }

    Workspace& workspace() const { return *shell_.workspace(); }
    void show(const char* tab) {
        shell_.show_panel(tab);
        shell_.stay_awake();
        settle();
    }
    vec2 middle_of(const std::string& widget) const {
        const Rect area = shell_.gui.probe->widgets.at(widget).area;
        return vec2(area.min + area.max) / 2.0f;
    }
    void click(vec2 pixel) {
        push({.kind = Kind::move, .amount = pixel});
        for (const bool down : {true, false}) push({.kind = Kind::button, .down = down});
        settle();
    }
    void push(const InputEvent& event) { shell_.gui.input.push(event); }

    // Times `act` with the frame after it. The shell leaves out the view while input is waiting.
    void measure(const std::string& name, const std::function<void(int)>& act) {
        std::vector<double> acting;
        std::vector<double> times;
        for (int i = 0; i < rounds; ++i) {
            const double started = thread_ms();
            act(i);
            acting.push_back(thread_ms() - started);
            for (int waiting = 0; waiting < 2; ++waiting) push({.kind = Kind::key, .key = Key::pause});
            frame();
            times.push_back(thread_ms() - started);
            while (shell_.gui.input.has_backlog()) shell_.gui.input.advance();
        }
        std::ranges::sort(times);
        std::ranges::sort(acting);
        fmt::print(
            "{:<26} to the next frame: median {:4.1f} ms, worst {:4.1f}; with its panels: median {:4.1f}, worst "
            "{:4.1f}\n",
            name, acting[rounds / 2], acting.back(), times[rounds / 2], times.back());
    }

private:
    void frame() { shell_.frame({1280, 720}, 1, now_ += 0.001); }
    void settle() {
        for (frame(); !shell_.at_rest(); frame()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }

    Shell shell_;
    double now_ = 0;
};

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

void measure_fields(const std::string& path, const std::optional<std::filesystem::path>& game) {
    BenchWindow window(
        game, [](const std::string& name, auto&&... rest) { return open_document(to_path(name), rest...); }, path);
    Workspace& workspace = window.workspace();
    const Document& map = workspace.document;
    const std::vector<FourCC> types = map.map() ? doodads_by_count(map) : std::vector<FourCC>();
    if (types.size() < 3) fail("{}: the benchmark needs a map with three types of doodad", path);
    workspace.open.select({std::ranges::find(map.placements, types[0], &Placement::type)->id});
    window.click(window.middle_of("menu/Edit"));
    window.click(window.middle_of("Edit its type"));
    fmt::print("{} copies of {}\n", std::ranges::count(map.placements, types[0], &Placement::type), types[0].text());

    const ObjectSchema schema(*map.assets, ObjectFile::doodads);
    const auto model_of = [&](FourCC type) { return appearance_of(map, {.type = type}, ArtMode::sd).models.at(0); };
    const std::pair<FourCC, std::array<std::string, 2>> changes[] = {
        {"ddes", {"1.5", "2"}},
        {"dvr1", {"10", "200"}},
        {"dnam", {"One", "Another"}},
        {"dfil", {model_of(types[1]), model_of(types[2])}}};
    for (const auto& change : changes) {
        const FieldInfo& field = *schema.field(change.first);
        window.measure(field.name, [&](int i) {
            const FieldEdit edit{field, field.per_level ? 1 : 0, change.second[i % 2]};
            if (!workspace.open.edit("Change",
                                     [&](EditSession& session) { edit_type(session, schema, types[0], {&edit, 1}); }))
                fail("{} could not be changed", field.name);
        });
    }
}

Document map_with_lists(int count, Warnings& warnings, Progress& progress) {
    const auto files = new_map_files({.tiles = {128, 128}});
    ObjectData units;
    RegionFile regions;
    for (int i = 0; i < count; ++i) {
        const std::string name = fmt::format("Row {}", i);
        const vec2 corner = vec2(i % 100 - 50, i / 100 - 50) * 128.0f;
        units.custom.push_back({"hfoo", counted_type_id('h', i), {{"unam", name}, {"uhpm", i + 1}}});
        regions.add({.min = corner, .max = corner + 96.0f, .name = name, .number = i});
        files->add_text(fmt::format("war3mapImported\\{}.wav", name), name);
    }
    files->add("war3map.w3u", write_object_data(units, ObjectFile::units));
    files->add("war3map.w3r", write_regions(regions));
    return open_map(files, "lists", nullptr, warnings, progress);
}

void measure_lists(int count) {
    const auto open = [count](const std::string&, const auto&, Warnings& warnings, Progress& progress) {
        return map_with_lists(count, warnings, progress);
    };
    BenchWindow window(std::nullopt, open, "lists");
    for (const auto& [tab, rows] : {std::pair("Data", "types"), {"Imports", "imports"}, {"Regions", "regions"}}) {
        window.show(tab);
        const vec2 search = window.middle_of(fmt::format("Search {}", rows));
        window.click(search + vec2(0, 50));
        window.measure(fmt::format("{} {}, scrolling", count, rows),
                       [&](int) { window.push({.kind = Kind::wheel, .amount = {0, -1}}); });
        window.click(search);
        window.measure(fmt::format("{} {}, searching", count, rows), [&](int i) {
            window.push({.kind = Kind::character, .character = static_cast<unsigned char>(i < 4 ? "row "[i] : '1')});
        });
    }
}

} // namespace

int main(int count, char** arguments) try {
    if (count < 2) fail("usage: bench_panels MAP [GAME], or bench_panels lists");
    const gl::HeadlessContext context;
    if (std::string_view(arguments[1]) != "lists") {
        measure_fields(arguments[1], count > 2 ? std::optional(to_path(arguments[2])) : std::nullopt);
        return 0;
    }
    for (const int rows : {100, 10000}) measure_lists(rows);
} catch (const std::exception& error) {
    print_to_stderr("{}\n", error.what());
    return 1;
}
