#include "app/process.h"
#include "core/json.h"
#include "support/map_versions.h"

namespace farsight::test {
namespace {

// The manual's own lines are what is run.
std::string manual_block(const std::string& start) {
    const std::string manual = load_text("docs/comparing.md");
    const std::size_t at = manual.find("\n" + start);
    REQUIRE(at != std::string::npos);
    return manual.substr(at + 1, manual.find("```", at) - at - 1);
}

// On `main`, a hill in the west; on `other`, a tree and a hill that `clash` puts on the same spot.
class MapRepository {
public:
    MapRepository(const std::string& map, bool clash) {
        Document blank = blank_map();
        std::filesystem::create_directory(folder / "work");
        save_to(blank, folder / "work" / map);
        save_text(folder / "ours.json", R"({"version": 1, "edits": [{"op": "raise", "at": [-768, 0]}]})");
        save_text(folder / "theirs.json", fmt::format(R"({{"version": 1, "edits": [{{"op": "lower", "at": [{}, 0]}},
            {{"op": "place", "type": "LTlt", "at": [0, 512]}}]}})",
                                                      clash ? -768 : 768));
        save_text(folder / "work/.gitattributes", manual_block("*.w3x -text") + "map/** -text\n");
        const Outcome made = run(fmt::format(R"(set -e
            git init -qb main && git config user.name Test && git config user.email test@example.com
            {1}
            edit() {{ farsight edit {0} --script "../$1.json" -o {0} && rm -r ./*.farsight-backup* && git add -A && git commit -qm "$1"; }}
            git add -A && git commit -qm base && git switch -qc other && edit theirs && git switch -q main && edit ours)",
                                             map, manual_block("git config diff")));
        INFO(made.err);
        REQUIRE(made.exit_code == 0);
    }

    Outcome run(const std::string& commands) const {
        Environment environment = environment_with_home(folder.path());
        environment["PATH"] = fmt::format("{}:{}", program().parent_path().string(), std::getenv("PATH"));
        Process shell({"sh", "-c", "cd \"$0\" && " + commands, (folder / "work").string()}, environment);
        const int exit_code = shell.wait();
        return {exit_code, shell.out(), shell.err()};
    }

    void check_merged(const std::string& map, float east_height) const {
        const Document merged = open_plain(folder / "work" / map);
        CHECK(ground_height(merged.ground, {-768, 0}) == 16);
        CHECK(ground_height(merged.ground, {768, 0}) == east_height);
        CHECK(merged.count(PlacementKind::doodad) == 1);
    }

    TempFolder folder;
};

} // namespace

TEST_CASE("git compares and merges archives through the manual's drivers") {
    const MapRepository repository("map.w3x", false);
    CHECK(contains(repository.run("git diff main other").out, "Objects: 1 added"));
    CHECK(contains(repository.run("git show --ext-diff main~1").out, "map.w3x: added or removed"));
    const Outcome merge = repository.run("git merge --no-edit other");
    INFO(merge.out << merge.err);
    CHECK(merge.exit_code == 0);
    repository.check_merged("map.w3x", -16);
    CHECK(repository.run("git status --porcelain").out.empty());
}

TEST_CASE("git stops at a conflict, and the map has all but their side of it") {
    const MapRepository repository("map.w3m", true);
    const Outcome merge = repository.run("git merge --no-edit other");
    CHECK(merge.exit_code != 0);
    CHECK(contains(merge.out, "conflict: Terrain at -768, 0"));
    repository.check_merged("map.w3m", 0);
    CHECK(repository.run("git status --porcelain").out == "UU map.w3m\n");
}

TEST_CASE("the manual's recipe merges a folder map") {
    const MapRepository repository("map", false);
    const Outcome merge = repository.run(manual_block("t=$(mktemp"));
    INFO(merge.out << merge.err);
    CHECK(merge.exit_code == 0);
    repository.check_merged("map", -16);
    CHECK(repository.run("git rev-list --merges --count HEAD").out == "1\n");
}

TEST_CASE("diff and merge answer in JSON, and merge spares its inputs") {
    MapVersions maps;
    const std::string base = maps.base.path.string();
    const std::string ours =
        maps.with(R"({"op": "properties", "author": "A"}, {"op": "place", "type": "LTlt", "at": [0, 0]})")
            .path.string();
    const std::string theirs = maps.with(R"({"op": "properties", "author": "B"})").path.string();
    const Json diff = Json::parse(run_farsight({"diff", base, ours, "--json"}).out);
    CHECK(diff["same"] == false);
    CHECK(diff["terrain"]["corners"] == 0);
    CHECK(diff["objects"]["added"].at(0)["type"] == "LTlt");
    CHECK(diff["properties"].at(0)["fields"]["author"]["new"] == "A");
    CHECK(Json::parse(run_farsight({"diff", ours, ours, "--json"}).out)["same"] == true);

    const std::string out = (maps.folder / "out.w3x").string();
    const Outcome clash = run_farsight({"merge", base, ours, theirs, "-o", out, "--json"});
    CHECK(clash.exit_code == 3);
    CHECK(Json::parse(clash.out)["conflicts"].at(0)["theirs"] == "B");
    CHECK(run_farsight({"merge", base, ours, theirs, "-o", out, "--prefer", "theirs"}).exit_code == 0);
    CHECK(contains(run_farsight({"merge", base, ours, theirs, "-o", theirs}).err, "not overwritten"));
    const Outcome unreadable = run_farsight({"diff", base, "README.md"});
    CHECK(unreadable.exit_code == 1);
    CHECK(contains(unreadable.err, "README.md"));
}

TEST_CASE("the real merge, settled either way, gives check nothing new", "[corpus]") {
    const TempFolder folder;
    const auto version = [](const char* name) { return corpus(fmt::format("merge/{}.w3x", name)).string(); };
    const auto problems = [](const std::string& map) { return run_farsight({"check", map}).out; };
    const std::string before = problems(version("ours"));
    REQUIRE(contains(before, "0 errors"));
    for (const std::string side : {"ours", "theirs"}) {
        const std::string out = (folder / (side + ".w3x")).string();
        CHECK(run_farsight({"merge", version("base"), version("ours"), version("theirs"), "-o", out, "--prefer", side})
                  .exit_code == 0);
        CHECK(problems(out) == before);
    }
}

} // namespace farsight::test
