#include <algorithm>

#include "app/arguments.h"
#include "app/open.h"
#include "audit/check/check.h"
#include "audit/routes/fairness.h"
#include "core/json.h"
#include "core/progress.h"
#include "core/unicode.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "save/play.h"

// The commands about the game: check and play.
namespace farsight {
namespace {

constexpr const char* map_path_help = "A map: a .w3x or .w3m, or a folder";

Json problems_json(const std::vector<Problem>& problems) {
    Json list = Json::array();
    for (const Problem& problem : problems) {
        const std::optional<vec2> at = problem.position;
        list.push_back({{"severity", name_of(problem.severity)},
                        {"kind", problem.kind},
                        {"message", problem.message},
                        {"position", at ? Json::array({Json::shortest(at->x), Json::shortest(at->y)}) : Json()}});
    }
    return list;
}

} // namespace

CommandBody check_command(Arguments& arguments) {
    const auto path = std::make_shared<std::string>();
    const auto as_json = std::make_shared<bool>();
    arguments.text("PATH", "", map_path_help, *path).required();
    arguments.flag("--json", "Print JSON", *as_json);
    return [path, as_json](const CommonOptions& common) {
        const Document map = open_for_command(*path, common);
        if (!map.map()) fail("{}: only a Warcraft III map can be checked", *path);
        Progress progress;
        const std::vector<Problem> problems = check_map(map, progress);
        const auto errors = std::ranges::count(problems, Severity::error, &Problem::severity);
        const auto warnings = std::ssize(problems) - errors;
        if (*as_json) {
            Json report{{"errors", errors}, {"warnings", warnings}, {"problems", problems_json(problems)}};
            if (is_melee(map)) report["fairness"] = fairness_json(measure_fairness(map));
            fmt::print("{}\n", report.dump(2));
        } else {
            for (const Problem& problem : problems)
                fmt::print("{}: {}\n", name_of(problem.severity), terminal_safe(problem.message));
            fmt::print("{} error{}, {} warning{}\n", errors, errors == 1 ? "" : "s", warnings,
                       warnings == 1 ? "" : "s");
        }
        return errors > 0 ? exit_findings : 0;
    };
}

CommandBody play_command(Arguments& arguments) {
    const auto path = std::make_shared<std::string>();
    arguments.text("PATH", "", map_path_help, *path).required();
    return [path](const CommonOptions& common) {
        const Document map = open_for_command(*path, common);
        Warnings warnings;
        const std::filesystem::path copy = in_file(*path, [&] { return play_map(map, state_folder(), warnings); });
        print_warnings(warnings);
        fmt::print("Started the game on {}\n", terminal_safe(to_utf8(copy)));
        return 0;
    };
}

} // namespace farsight
