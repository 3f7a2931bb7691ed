#include <set>

#include "app/process.h"
#include "app/settings_file.h"
#include "core/json.h"
#include "core/text.h"
#include "support/test.h"

namespace farsight::test {
namespace {

Json released_interface() {
    return Json::parse(load_text("tests/released/interface.json"));
}

// Such as "/hotspots/*/score".
void collect_keys(const Json& json, const std::string& prefix, std::set<std::string>& keys) {
    for (const auto& [key, value] : json.members()) collect_keys(value, *keys.insert(prefix + "/" + key).first, keys);
    for (const Json& value : json.values()) collect_keys(value, prefix + "/*", keys);
}

} // namespace

TEST_CASE("released settings open whole") {
    Warnings warnings;
    const ui::Settings settings = load_settings("tests/released/settings.json", warnings).value();
    CHECK(warnings.empty());
    const Json stored = Json::parse(load_text("tests/released/settings.json"));
    const Json written = Json::parse(settings_text(settings));
    for (const auto& [key, value] : stored.members()) {
        INFO(key);
        CHECK((key == "version" || written[key] == value));
    }
}

TEST_CASE("every released command still has its flags") {
    const Json interface = released_interface();
    for (const auto& [command, flags] : interface["flags"].members()) {
        Words arguments;
        for (const std::string_view word : split(command, ' ')) {
            if (!word.empty()) arguments.emplace_back(word);
        }
        arguments.emplace_back("--help");
        const Outcome help = run_farsight(arguments);
        CHECK(help.exit_code == 0);
        for (const Json& flag : flags.values()) {
            INFO(command << " " << flag.text());
            CHECK((contains(help.out, flag.text() + " ") || contains(help.out, flag.text() + ",")));
        }
    }
}

TEST_CASE("every released JSON answer still has its keys") {
    const TempFolder folder;
    const std::map<std::string, std::string> places{{"Kept.w3x", "tests/released/Kept.w3x"},
                                                    {"hill.json", "tests/released/hill.json"},
                                                    {"Windmill.mdx", "assets/sample-scene/Windmill.mdx"},
                                                    {"Palette.tga", "assets/sample-scene/Farsight/Palette.tga"},
                                                    {"out.png", (folder / "out.png").string()},
                                                    {"stats.json", (folder / "stats.json").string()}};
    const Json interface = released_interface();
    for (const Json& answer : interface["answers"].values()) {
        INFO(answer["arguments"].dump());
        Words arguments;
        for (const Json& word : answer["arguments"].values())
            arguments.push_back(places.contains(word.text()) ? places.at(word.text()) : word.text());
        const Outcome outcome = run_farsight(arguments);
        REQUIRE(outcome.exit_code == 0);
        std::set<std::string> keys;
        collect_keys(Json::parse(arguments[0] == "render" ? load_text(folder / "stats.json") : outcome.out), "", keys);
        for (const Json& key : answer["keys"].values()) {
            INFO(key.text());
            CHECK(keys.contains(key.text()));
        }
    }
}

} // namespace farsight::test
