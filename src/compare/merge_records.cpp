#include "compare/merge_run.h"

namespace farsight {
namespace {

std::optional<std::string> field_of(const Record* record, const std::string& name) {
    return record ? record->field(name) : std::nullopt;
}

std::string state_text(const Record* record, const Record* base) {
    if (!record) return "removed";
    std::string text;
    for (const std::string& name : differing_fields(base, record))
        text += fmt::format("{}{} {}", text.empty() ? "" : "; ", name, record->field(name).value_or("default"));
    return text;
}

void merge_record(MergeRun& run, RecordTransfer& transfer, const std::string& key, const Record* base,
                  const Record* ours, const Record* theirs) {
    const std::vector<std::string> changed = differing_fields(base, theirs);
    if (changed.empty() || (!ours && !theirs)) return;
    const Record& either = ours ? *ours : *theirs;
    Conflict conflict{.section = either.section(), .key = key, .subject = either.label, .place = either.place};

    if (either.always_exists() || (base && ours && theirs)) {
        for (const std::string& name : changed) {
            const std::optional<std::string> own = field_of(ours, name);
            if (own == field_of(theirs, name)) continue;
            conflict.key = fmt::format("{} {}", key, name);
            conflict.field = name;
            conflict.ours = own.value_or("default");
            conflict.theirs = field_of(theirs, name).value_or("default");
            if (own == field_of(base, name) || run.clash(conflict)) transfer.take_field(ours, theirs, name);
        }
    } else if (!differing_fields(ours, theirs).empty()) {
        conflict.ours = state_text(ours, base ? base : theirs);
        conflict.theirs = state_text(theirs, base ? base : ours);
        if (differing_fields(base, ours).empty() || run.clash(conflict)) transfer.take(ours, theirs);
    }
}

} // namespace

void merge_records(MergeRun& run) {
    const FileNames files =
        without_unchanged(files_with_records({&run.base, &run.ours, &run.theirs}), {&run.base, &run.theirs});
    const Records base = records_of(run.base, files);
    Records ours = records_of(run.ours, files);
    Records theirs = records_of(run.theirs, files);
    follow_renames(ours, base);
    follow_renames(theirs, base);

    // In the order of their files, so that what is added keeps that order.
    std::vector<std::pair<std::size_t, const std::string*>> keys;
    for (const auto& [key, record] : theirs) keys.emplace_back(record.index, &key);
    for (const auto& [key, record] : base) {
        if (!theirs.contains(key)) keys.emplace_back(record.index, &key);
    }
    std::sort(keys.begin(), keys.end(),
              [](const auto& a, const auto& b) { return std::tie(a.first, *a.second) < std::tie(b.first, *b.second); });

    RecordTransfer transfer(run.session, run.theirs);
    for (const auto& [index, key] : keys)
        merge_record(run, transfer, *key, find_record(base, *key), find_record(ours, *key), find_record(theirs, *key));
    transfer.finish();
}

} // namespace farsight
