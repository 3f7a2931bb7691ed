#include "app/process.h"
#include "core/json.h"
#include "support/campaigns.h"
#include "support/saving.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

// `line` has the program as $0 and the arguments from $1.
int run_in_shell(const std::string& line, const Words& arguments = {}) {
    const TempFolder home;
    Words command{"sh", "-c", line, program()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return Process(command, environment_with_home(home.path())).wait();
}

TEST_CASE("a closed or full standard error changes no exit code and no output") {
    const TempFolder folder;
    blank_map_at(folder / "map");
    save_text(folder / "map/.env", "brings a warning");
    for (const std::string redirect : {" 2>&-", " 2>/dev/full", " >&- 2>&-"}) {
        INFO(redirect);
        CHECK(run_in_shell(R"("$0" info nope.w3x)" + redirect) == 1);
        CHECK(run_in_shell(R"("$0" info --nope)" + redirect) == 2);
        fs::remove(folder / "a.w3x");
        CHECK(run_in_shell(R"("$0" convert "$1" "$2")" + redirect, {folder / "map", folder / "a.w3x"}) == 0);
        CHECK(open_plain(folder / "a.w3x").files->contains(".env"));
    }
    CHECK(run_in_shell(R"("$0" info "$1" >&-)", {folder / "map"}) == 1);
}

TEST_CASE("an output replaces no input of a script, and nobody's scene or heightmap") {
    const TempFolder folder;
    blank_map_at(folder / "map.w3x");
    wrapping_scene(folder);
    save(folder / "a.tga", write_tga(Image::filled(4, 4, Rgba(9))));
    save_text(folder / "e.json", R"({"version": 1, "edits": [{"op": "import_heightmap", "file": "flat.png"}]})");
    const std::vector<Words> slips{
        {"edit", folder / "map.w3x", "--script", folder / "e.json", "-o", folder / "flat.png"},
        {"render", folder / "map.w3x", "-o", folder / "out.png", "--stats", folder / "scene.json"},
        {"convert", folder / "a.tga", folder / "flat.png"},
    };
    const Contents before = files_below(folder.path());
    for (const Words& arguments : slips) {
        const Outcome outcome = run_farsight(arguments);
        CHECK(outcome.exit_code == 1);
        CHECK(contains(outcome.err, arguments.back() + ": not overwritten"));
        CHECK(files_below(folder.path()) == before);
    }
}

TEST_CASE("a picture that cannot be written whole leaves the old one") {
    const TempFolder folder;
    Image noise = Image::filled(64, 64, Rgba(255));
    Random random(1);
    for (Rgba& pixel : noise.pixels) pixel.r = static_cast<u8>(random.next());
    save(folder / "a.tga", write_tga(noise));
    save_text(folder / "a.png", "the old one");
    const Contents before = files_below(folder.path());
    CHECK(run_in_shell(R"(ulimit -f 1; "$0" convert "$1" "$2")", {folder / "a.tga", folder / "a.png"}) == 1);
    CHECK(files_below(folder.path()) == before);
}

TEST_CASE("info lists a campaign's maps by paths that the commands take") {
    const TempFolder folder;
    write_mpq(folder / "saga.w3n", campaign_files());
    const Json facts = Json::parse(run_farsight({"info", folder / "saga.w3n", "--json"}).out);
    CHECK(facts["kind"].text() == "campaign");
    CHECK(facts["name"].text() == "Saga");
    REQUIRE(facts["maps"].size() == 2);
    const std::string path = facts["maps"].at(0)["path"].text();
    CHECK(contains(run_farsight({"info", folder / "saga.w3n"}).out, path + "  Chapter One  Landing\n"));
    CHECK(Json::parse(run_farsight({"info", path, "--json"}).out)["corner_width"].number() == 65);
    CHECK(run_farsight({"convert", path, folder / "one.w3x"}).exit_code == 0);
    CHECK(open_plain(folder / "one.w3x").map()->terrain.width == 65);
}

TEST_CASE("a picture or a report keeps whatever it replaces, unless that is an earlier one") {
    const TempFolder folder;
    blank_map_at(folder / "map.w3x");
    save(folder / "a.tga", write_tga(Image::filled(4, 4, Rgba(9))));
    const Words render{"render", folder / "map.w3x", "--size", "16x16", "-o"};
    const auto with = [](Words words, const Words& more) {
        words.insert(words.end(), more.begin(), more.end());
        return words;
    };
    const std::vector<std::pair<Words, Bytes>> slips{
        {with(render, {folder / "main.ts"}), text_bytes("let work;")},
        {with(render, {folder / "out.png", "--stats", folder / "tsconfig.json"}), text_bytes(R"({"strict": true})")},
        {{"diff", folder / "map.w3x", folder / "map.w3x", "-o", folder / "my.j"}, text_bytes("globals")},
        {{"convert", folder / "a.tga", folder / "colour.png"}, write_png(Image::filled(8, 8, Rgba(7)))},
    };
    for (const auto& [arguments, work] : slips) {
        const fs::path output = arguments.back();
        INFO(output);
        save(output, work);
        const Outcome outcome = run_farsight(arguments);
        CHECK(outcome.exit_code == 0);
        CHECK(contains(outcome.err, output.filename().string() + ".farsight-backup"));
        CHECK(load(output) != work);
        CHECK(load(backup_path_of(output)) == work);
    }

    const Outcome again = run_farsight({"render", folder / "map.w3x", "--size", "24x24", "-o", folder / "colour.png",
                                        "--stats", folder / "tsconfig.json"});
    CHECK(again.exit_code == 0);
    CHECK_FALSE(contains(again.err, "backup"));
    CHECK(read_image(load(folder / "colour.png")).width == 24);
    for (const char* name : {"colour.png", "tsconfig.json"}) CHECK(list_backups(folder / name).size() == 1);
}

TEST_CASE("an 8-bit heightmap is not overwritten, and two outputs do not share a name") {
    const TempFolder folder;
    blank_map_at(folder / "map.w3x");
    Bytes grey = write_grey_png({2, 2, std::vector<u16>(4, 9)});
    constexpr std::size_t depth_at = 24;
    grey[depth_at] = 8;
    save(folder / "h8.png", grey);
    const Contents before = files_below(folder.path());
    CHECK(contains(run_farsight({"render", folder / "map.w3x", "-o", folder / "h8.png"}).err, "it is a heightmap"));
    const Outcome both =
        run_farsight({"render", folder / "map.w3x", "-o", folder / "x.png", "--stats", folder / "./x.png"});
    CHECK(both.exit_code == 1);
    CHECK(contains(both.err, "two outputs"));
    CHECK(files_below(folder.path()) == before);
}

TEST_CASE("convert unpacks a campaign, whole or cut short, into a new folder") {
    const TempFolder folder;
    write_mpq(folder / "saga.w3n", campaign_files());
    const Contents packed = contents_of(*open_archive(folder / "saga.w3n"));
    CHECK(run_farsight({"convert", folder / "saga.w3n", folder / "whole"}).exit_code == 0);
    CHECK(contents_of(*open_folder(folder / "whole")) == packed);
    CHECK(contains(run_farsight({"convert", folder / "saga.w3n", folder / "whole"}).err, "new or empty folder"));

    fs::resize_file(folder / "saga.w3n", fs::file_size(folder / "saga.w3n") - 20);
    CHECK(run_farsight({"convert", folder / "saga.w3n", folder / "left"}).exit_code == 0);
    CHECK(open_plain(folder / "left/One.w3x").map()->terrain.width == 65);
}

} // namespace
} // namespace farsight::test
