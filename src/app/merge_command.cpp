#include "app/arguments.h"
#include "app/open.h"
#include "app/open_maps.h"
#include "compare/diff.h"
#include "compare/merge.h"
#include "core/json.h"
#include "core/unicode.h"
#include "platform/paths.h"
#include "save/save.h"
#include "storage/file_kind.h"

namespace farsight {
namespace {

struct MergeOptions {
    std::string base;
    std::string ours;
    std::string theirs;
    std::string output;
    Choices choices;
    bool json = false;
};

Json json_of_merge(const MergeReport& report) {
    Json conflicts = Json::array();
    for (const Conflict& conflict : report.conflicts) {
        Json& json = conflicts.push_back(
            {{"kind", name_of(conflict.section)},
             {"name", conflict.subject},
             {"field", conflict.field.empty() ? Json() : Json(conflict.field)},
             {"ours", conflict.ours},
             {"theirs", conflict.theirs},
             {"settled", conflict.settled ? Json(merge_side_names[static_cast<int>(*conflict.settled)]) : Json()}});
        if (conflict.place)
            json["position"] = Json::array({Json::shortest(conflict.place->x), Json::shortest(conflict.place->y)});
        if (!conflict.corners.empty()) json["corners"] = conflict.corners.size();
    }
    return {{"conflicts", conflicts}, {"unsettled", report.unsettled()}, {"notes", report.notes}};
}

void print_merge(const MergeReport& report) {
    for (const Conflict& conflict : report.conflicts) {
        std::string head = conflict.subject;
        if (conflict.place) head += fmt::format(" at {:.0f}, {:.0f}", conflict.place->x, conflict.place->y);
        if (!conflict.field.empty()) head += ": " + conflict.field;
        fmt::print("{}: {}\n  ours    {}\n  theirs  {}\n",
                   conflict.settled
                       ? fmt::format("settled for {}", merge_side_names[static_cast<int>(*conflict.settled)])
                       : "conflict",
                   terminal_safe(head), terminal_safe(excerpt(conflict.ours)), terminal_safe(excerpt(conflict.theirs)));
    }
    for (const std::string& note : report.notes) fmt::print("note: {}\n", terminal_safe(note));
    const std::size_t left = report.unsettled();
    if (left == 0) return fmt::print("Merged.\n");
    fmt::print(
        "Merged, but for {} conflict{}, where the result has ours. Settle with --prefer, or one by one in the "
        "window: open OURS and choose Merge.\n",
        left, left == 1 ? "" : "s");
}

int run_merge(const MergeOptions& options, const CommonOptions& common) {
    namespace fs = std::filesystem;
    const fs::path output = to_path(options.output);
    for (const std::string& input : {options.base, options.theirs}) {
        if (is_same_place(to_path(input), output) && !is_same_place(to_path(options.ours), output))
            fail("{}: not overwritten, because it is being merged; of the three, only OURS may be OUT", options.output);
    }
    std::vector<Document> maps = open_maps({options.base, options.ours, options.theirs}, common);
    EditSession session(maps[1]);
    MergeReport report;
    session.run("Merge", [&] { report = merge_maps(session, maps[0], maps[2], options.choices); });

    // Git's own copy of ours has no extension, and a backup of it would be left in the repository.
    const bool is_temporary = fs::is_regular_file(output) && file_kind_of(options.output) == FileKind::other;
    Warnings warnings;
    for (std::string& notice : session.take_notices()) warnings.add_text(std::move(notice));
    save_document(maps[1], output, warnings,
                  {.refuse_if_changed = true, .backup = is_temporary ? Backup::none : Backup::keep});
    print_warnings(warnings);
    options.json ? fmt::print("{}\n", json_of_merge(report).dump(2)) : print_merge(report);
    return report.unsettled() > 0 ? exit_findings : 0;
}

} // namespace

CommandBody merge_command(Arguments& arguments) {
    const auto options = std::make_shared<MergeOptions>();
    arguments.text("BASE", "", "The map that both sides started from", options->base).required();
    arguments.text("OURS", "", "One side's version", options->ours).required();
    arguments.text("THEIRS", "", "The other's", options->theirs).required();
    arguments.text("-o,--output", "OUT", "Where to save; it may be OURS", options->output).required();
    arguments.choice<MergeSide>("--prefer", "Settle every conflict for this side", options->choices.prefer,
                                merge_side_names);
    arguments.flag("--json", "Print JSON", options->json);
    return [options](const CommonOptions& common) { return run_merge(*options, common); };
}

} // namespace farsight
