#include <fmt/format.h>

#include <sstream>

#include "app/command_line.h"
#include "app/process.h"
#include "support/sample_map.h"
#include "support/test.h"

namespace farsight::test {

TEST_CASE("the command line gives each option to its command") {
    CHECK(std::get<WindowOptions>(parse_command_line({})).path == "demo:island");
    CHECK(std::get<WindowOptions>(parse_command_line({"--game", "g", "a.w3x"})).path == "a.w3x");
    CHECK(std::get<InfoOptions>(parse_command_line({"--game", "g", "info", "a"})).common.game == "g");
    CHECK(std::get<DataCatOptions>(parse_command_line({"data", "cat", "a", "--game", "g"})).common.game == "g");

    const auto render = std::get<RenderOptions>(parse_command_line(
        {"render", "a", "-o", "b.png", "--size", "640X360", "--eye", "-1.5, 2,3", "--target", "0,0,0", "--art", "SD",
         "--hide", "water,particles", "--submit", "naive", "--terrain-error", "0", "--exact"}));
    CHECK(render.output == "b.png");
    CHECK(render.view.size == ivec2(640, 360));
    CHECK(render.view.eye == vec3(-1.5f, 2, 3));
    CHECK(render.view.options == ViewOptions{.art = ArtMode::sd,
                                             .hide = {.particles = true, .water = true},
                                             .terrain_error = 0,
                                             .submit = Submit::naive,
                                             .exact = true});
}

TEST_CASE("help and version go to standard output") {
    for (const Words& arguments : {Words{"--help"}, {"render", "--help"}, {"data", "ls", "-h"}, {"--version"}}) {
        const Outcome outcome = run_farsight(arguments);
        CHECK(outcome.exit_code == 0);
        CHECK(contains(outcome.out, "farsight"));
        CHECK(outcome.err.empty());
    }
}

TEST_CASE("the manual names every option") {
    const std::string manual = load_text("docs/command-line.md");
    for (const char* command :
         {"info", "audit", "render", "bench", "convert", "edit", "data", "new", "check", "play"}) {
        std::istringstream help(std::get<PrintText>(parse_command_line({command, "--help"})).text);
        for (std::string word; help >> word;) {
            if (!contains(word, "--")) continue;
            const std::string option = word.substr(word.find("--"));
            INFO(option);
            CHECK(contains(manual, option));
        }
    }
}

TEST_CASE("bad usage ends in 2, with the cause") {
    const std::vector<std::pair<Words, std::string>> cases{
        {{"--nonsense"}, "--nonsense"},
        {{"rendr", "a.w3x", "-o", "a.png"}, "'rendr' is not a command"},
        {{"a.w3x", "b.w3x"}, "b.w3x"},
        {{"docs", "--nonsense"}, "--nonsense"}, // a folder of the checkout, where tests run
        {{"info"}, "PATH"},
        {{"info", "a.mdx", "--time", "5"}, "--sequence"},
        {{"data"}, "subcommand"},
        {{"edit", "a", "-o", "b"}, "--script"},
        {{"render", "a"}, "--output"},
        {{"bench", "a", "--frames", "0"}, "from 1 to"},
        {{"bench", "a", "--size", "16385x10"}, "from 1 to 16384"},
        {{"bench", "a", "--size", "big"}, "1920x1080"},
        {{"bench", "a", "--fov", "45,5"}, "'45,5' is not a number"},
        {{"bench", "a", "--time", "nan"}, "'nan' is not a number"},
        {{"bench", "a", "--hide", "trees"}, "particles"},
        {{"bench", "a", "--eye", "1,2,3"}, "--target"},
        {{"bench", "a", "--eye", "1,2,3", "--target", "1,2,3"}, "same point"},
        {{"bench", "a", "--eye", "1,2,3", "--target", "0,0,0", "--view", "top"}, "--view"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome outcome = run_farsight(arguments);
        INFO(fmt::format("{}: {}", fmt::join(arguments, " "), outcome.err));
        CHECK(outcome.exit_code == 2);
        CHECK(contains(outcome.err, cause));
        CHECK(outcome.out.empty());
    }
}

TEST_CASE("an unusable file ends in 1, named, and nothing is written") {
    const TempFolder folder;
    const auto map = save_sample_map(folder / "cut-terrain", "Map");
    const auto first_half = [](const Bytes& bytes) {
        return Bytes(bytes.begin(), bytes.begin() + std::ssize(bytes) / 2);
    };
    REQUIRE(run_farsight({"convert", map, folder / "whole.w3x"}).exit_code == 0);
    save(folder / "cut.w3x", first_half(load(folder / "whole.w3x")));
    save(map / "war3map.w3e", first_half(load(map / "war3map.w3e")));
    save_text(folder / "cut.mdx", "MDL");
    std::filesystem::create_directory(folder / "no-terrain");
    std::vector<std::string> names{"absent.w3x", "cut.w3x", "cut.mdx", "cut-terrain", "no-terrain"};
    for (const std::string extension : {".w3x", ".mdx", ".png", ".r16", ".json"}) {
        save_text(folder / names.emplace_back("empty" + extension), "");
        save_text(folder / names.emplace_back("letter" + extension), "Dear map maker, this is no map.");
    }
    save_text(folder / "edits", R"({"version": 1, "edits": []})");

    const std::string out = folder / "out";
    for (const std::string& name : names) {
        const std::string path = folder / name;
        for (const Words& arguments : {Words{"info", path},
                                       {"audit", path},
                                       {"convert", path, out},
                                       {"edit", path, "--script", folder / "edits", "-o", out},
                                       {"render", path, "-o", out}}) {
            if (arguments[0] == "render" && name != "cut-terrain") continue; // the same path, but slow to start
            const Outcome outcome = run_farsight(arguments);
            INFO(fmt::format("{}: {}", fmt::join(arguments, " "), outcome.err));
            CHECK(outcome.exit_code == 1);
            CHECK(contains(outcome.err, name + ": "));
            CHECK(outcome.out.empty());
            REQUIRE(!std::filesystem::exists(out));
        }
    }
}

TEST_CASE("lesser damage and a wrong game folder are warnings") {
    const TempFolder folder;
    const auto map = save_sample_map(folder / "map", "Map");
    save_text(map / "war3map.w3r", "junk");
    const Outcome outcome =
        run_farsight({"render", map, "-o", folder / "out.png", "--size", "64x48", "--game", folder / "no/such/game"});
    CHECK(outcome.exit_code == 0);
    for (const char* name : {"war3map.w3r", "no/such/game", "Absent.mdx", "broken.mdx"})
        CHECK(contains(outcome.err, name));
    CHECK(outcome.out.empty());
    CHECK(read_image(load(folder / "out.png")).height == 48);
}

} // namespace farsight::test
