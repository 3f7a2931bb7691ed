#include "compare/merge_run.h"
#include "edit/place_variables.h"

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

class RecordMerger {
public:
    RecordMerger(MergeRun& run, const RecordVersions& records)
        : run_(run), records_(records), transfer_(run.session, run.theirs) {
        for (const auto& [key, record] : records.ours) {
            if (record.kind == Record::Kind::force) force_keys_.push_back(key);
        }
        std::ranges::sort(force_keys_, {}, [&](const std::string& key) { return records.ours.at(key).index; });
    }

    void merge(const std::string& key) {
        const Record* base = find_record(records_.base, key);
        const Record* ours = find_record(records_.ours, key);
        const Record* theirs = find_record(records_.theirs, key);
        if (!ours && !theirs) return;
        const Record& either = ours ? *ours : *theirs;
        const std::string* user =
            base && !(ours && theirs) ? (ours ? run_.our_uses : run_.their_uses).user_of(either) : nullptr;
        if (!user && differing_fields(base, theirs).empty()) return;
        Conflict conflict{.section = either.section(), .key = key, .subject = either.label, .place = either.place};
        if (either.always_exists() || (base && ours && theirs))
            return merge_fields(std::move(conflict), base, ours, theirs);
        if (differing_fields(ours, theirs).empty()) return;

        conflict.ours = state_text(ours, base ? base : theirs);
        conflict.theirs = state_text(theirs, base ? base : ours);
        if (std::string& state = ours ? conflict.ours : conflict.theirs; user && state.empty())
            state = "now used by " + *user;
        if (user || !differing_fields(base, ours).empty()) {
            const MergeSide side = run_.clash(conflict) ? MergeSide::theirs : MergeSide::ours;
            note_outcome(key, either, side, side == MergeSide::ours ? ours : theirs);
            if (side == MergeSide::ours) return;
        }
        transfer_.take(ours, theirs);
        if (either.kind == Record::Kind::force && !ours) force_keys_.push_back(key);
        if (either.kind == Record::Kind::force && !theirs) std::erase(force_keys_, key);
    }

    void finish() {
        transfer_.finish();
        if (!force_keys_.empty()) merge_force_members(run_, records_, force_keys_, chosen_forces_);
    }

private:
    // What hangs on a record goes the same way. `winner` is null if the chosen side removed it.
    void note_outcome(const std::string& key, const Record& either, MergeSide side, const Record* winner) {
        if (either.kind == Record::Kind::force) chosen_forces_[key] = side;
        if (either.kind == Record::Kind::type && !winner) run_.types_gone.emplace_back(either.file, either.id);
        if (either.kind == Record::Kind::player && winner)
            run_.players_kept.insert(
                (side == MergeSide::ours ? run_.ours : run_.theirs).info()->players[winner->index].slot);
    }

    void merge_fields(Conflict conflict, const Record* base, const Record* ours, const Record* theirs) {
        const std::string key = conflict.key;
        for (const std::string& name : differing_fields(base, theirs)) {
            const std::optional<std::string> own = field_of(ours, name);
            if (own == field_of(theirs, name) || (base && base->kind == Record::Kind::force && name == "players"))
                continue;
            conflict.key = fmt::format("{} {}", key, name);
            conflict.field = name;
            conflict.ours = own.value_or("default");
            conflict.theirs = field_of(theirs, name).value_or("default");
            if (own == field_of(base, name) || run_.clash(conflict)) transfer_.take_field(ours, theirs, name);
        }
    }

    MergeRun& run_;
    const RecordVersions& records_;
    RecordTransfer transfer_;
    std::vector<std::string> force_keys_; // as they will stand in the session's map
    std::map<std::string, MergeSide> chosen_forces_;
};

std::vector<PlaceVariable> variables_of_places(const MergeRun& run, const RecordVersions& records) {
    const auto variable = [](const Document& map, const Record* place) -> std::string {
        if (!place) return "";
        return place->kind == Record::Kind::region ? variable_of(map.regions()[place->index])
                                                   : variable_of(map.cameras()[place->index]);
    };
    std::vector<PlaceVariable> variables;
    for (const auto& [key, record] : records.base) {
        if (!record.place) continue;
        variables.push_back({variable(run.base, &record), variable(run.ours, find_record(records.ours, key)),
                             variable(run.theirs, find_record(records.theirs, key))});
    }
    return variables;
}

} // namespace

void merge_records(MergeRun& run) {
    const auto versions = {&run.base, &run.ours, &run.theirs};
    const FileNames files = without_unchanged(files_with_records(versions), versions);
    RecordVersions records{records_of(run.base, files), records_of(run.ours, files), records_of(run.theirs, files)};
    follow_renames(records.ours, records.base);
    follow_renames(records.theirs, records.base);
    run.variables = variables_of_places(run, records);
    run.our_uses.add_objects(run.ours, run.objects.with_ours);
    run.our_uses.add_types(records.ours, records.base);
    run.their_uses.add_objects(run.theirs, run.objects.with_theirs);
    run.their_uses.add_types(records.theirs, records.base);

    // In the order of their files, so that what is added keeps that order.
    std::vector<std::pair<std::size_t, const std::string*>> keys;
    for (const auto& [key, record] : records.theirs) keys.emplace_back(record.index, &key);
    for (const auto& [key, record] : records.base) {
        if (!records.theirs.contains(key)) keys.emplace_back(record.index, &key);
    }
    std::sort(keys.begin(), keys.end(),
              [](const auto& a, const auto& b) { return std::tie(a.first, *a.second) < std::tie(b.first, *b.second); });

    RecordMerger merger(run, records);
    for (const auto& [index, key] : keys) merger.merge(*key);
    merger.finish();
}

} // namespace farsight
