#include "compare/loose_files.h"
#include "compare/merge_run.h"
#include "compare/script_merge.h"
#include "world/minimap.h"

namespace farsight {
namespace {

class FileMerger {
public:
    explicit FileMerger(MergeRun& run)
        : run_(run),
          with_records_(files_with_records({&run.base, &run.ours, &run.theirs})),
          base_(run.base, with_records_),
          ours_(run.ours, with_records_),
          theirs_(run.theirs, with_records_) {}

    void merge() {
        if (theirs_.unnamed() > 0)
            fail("theirs holds {} files whose names are unknown, which a merge could lose", theirs_.unnamed());
        for (const std::string& key : base_.differing(theirs_)) merge_file(key);
        for (const auto& [key, name] : theirs_.names()) {
            const std::string* user = run_.their_uses.user_of_file(key);
            if (user && !ours_.names().contains(key) && base_.names().contains(key) &&
                base_.read(key) == theirs_.read(key) && clash(key, "", "removed", "now used by " + *user))
                taken_.push_back(key);
        }
        take_files(run_.session, run_.theirs, theirs_, taken_);
    }

private:
    void merge_file(const std::string& key) {
        if (key.ends_with(".doo") && key.starts_with("war3map"))
            fail("{} is damaged on one side, so its objects cannot be merged", key);
        const bool is_picture = key.starts_with("war3mapmap.");
        if (is_derived_file(key) && !is_picture) return;
        const std::optional<Bytes> base = base_.read(key);
        const std::optional<Bytes> ours = ours_.read(key);
        const std::optional<Bytes> theirs = theirs_.read(key);
        if (ours == theirs) return;
        const bool all_text =
            ours && theirs && is_text(as_text(*ours)) && is_text(as_text(*theirs)) && is_text(text_of(base));
        if (all_text && base && is_script_file(key))
            return merge_as_script(key, as_text(*base), as_text(*ours), as_text(*theirs));
        const std::string* user = theirs ? nullptr : run_.our_uses.user_of_file(key);
        if (user && base == ours && !clash(key, "", "now used by " + *user, "removed")) return;
        if (reads_the_same(key, base, ours)) return taken_.push_back(key);
        if (reads_the_same(key, base, theirs)) return;
        if (is_picture) {
            if (ours && theirs && is_own_minimap_picture(*ours) && is_own_minimap_picture(*theirs)) return; // redrawn
            if (run_.prefers_theirs(key)) taken_.push_back(key);
            run_.report.notes.emplace_back(
                "both sides changed the minimap picture, so it may not show all of the merged terrain; "
                "rebuild it from the Map menu, or with an edit script");
        } else if (all_text) {
            store(key, merge_text(text_of(base), as_text(*ours), as_text(*theirs), run_.prefers_theirs(key)),
                  as_text(*ours));
        } else if (clash(key, "", state_of(ours, base), state_of(theirs, base))) {
            taken_.push_back(key);
        }
    }

    void merge_as_script(const std::string& key, std::string_view base, std::string_view ours,
                         std::string_view theirs) {
        const ScriptMerge merge =
            merge_script(key, {base, ours, theirs}, run_.base, run_.theirs, run_.variables, run_.prefers_theirs(key));
        store(key, merge, ours);
        if (merge.left_out.empty()) return;
        if (run_.clash({Section::files, key + " generated", name_of_file(key), "generated lines changed by hand",
                        "none", merge.left_out}))
            run_.report.notes.push_back("make these changes of theirs in the script by hand: " + merge.left_out);
    }

    void store(const std::string& key, const TextMerge& merge, std::string_view ours) {
        if (merge.clashed) clash(key, "lines", merge.our_lines, merge.their_lines);
        if (merge.text != ours) run_.session.set_file(name_of_file(key), Bytes(merge.text.begin(), merge.text.end()));
    }

    bool clash(const std::string& key, const char* field, std::string ours, std::string theirs) {
        return run_.clash({Section::files, key, name_of_file(key), field, std::move(ours), std::move(theirs)});
    }

    const std::string& name_of_file(const std::string& key) const {
        return (ours_.names().contains(key) ? ours_ : theirs_).names().at(key);
    }
    static std::string_view text_of(const std::optional<Bytes>& bytes) {
        return bytes ? as_text(*bytes) : std::string_view();
    }
    static std::string state_of(const std::optional<Bytes>& side, const std::optional<Bytes>& base) {
        return side ? fmt::format("{}, {} bytes", base ? "changed" : "added", side->size()) : "removed";
    }

    MergeRun& run_;
    FileNames with_records_;
    LooseFiles base_;
    LooseFiles ours_;
    LooseFiles theirs_;
    std::vector<std::string> taken_;
};

} // namespace

void merge_files(MergeRun& run) {
    FileMerger(run).merge();
}

} // namespace farsight
