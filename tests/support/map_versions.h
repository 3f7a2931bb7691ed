#pragma once

#include "compare/diff.h"
#include "compare/merge.h"
#include "edit/script.h"
#include "support/edit_fixtures.h"
#include "support/test.h"

// Versions of one map, each saved and opened again as two people's would be.
namespace farsight::test {

class MapVersions {
public:
    // 64 by 64 tiles around the origin.
    explicit MapVersions(const std::string& steps = "") : base(edited(open_files(new_map_files({})), steps)) {}

    Document changed(Document map, const std::function<void(EditSession&)>& change) {
        {
            EditSession session(map);
            session.begin("Change");
            change(session);
            session.commit();
        }
        const std::filesystem::path path = folder / fmt::format("version{}", ++count_);
        save_to(map, path);
        return open_plain(path);
    }
    Document edited(const Document& map, const std::string& steps) {
        return changed(map, [&](EditSession& session) {
            run_script(session, as_bytes(fmt::format(R"({{"version": 1, "edits": [{}]}})", steps)), folder.path());
        });
    }
    Document with(const std::string& steps) { return edited(base, steps); }
    Document with_file(const Document& map, const std::string& name, std::string_view text) {
        return changed(map, [&](EditSession& session) { session.set_file(name, Bytes(text.begin(), text.end())); });
    }
    Document merged(const Document& ours, const Document& theirs, const Choices& choices = {}) {
        return changed(ours, [&](EditSession& session) { report = merge_maps(session, base, theirs, choices); });
    }

    TempFolder folder;

private:
    int count_ = 0;

public:
    Document base;
    MergeReport report;
};

inline std::string file_text(const Document& map, const std::string& name) {
    return std::string(as_text(map.files->read(name).value()));
}

inline const Placement& first_of_type(const Document& map, FourCC type) {
    const auto found = std::ranges::find(map.placements, type, &Placement::type);
    REQUIRE(found != map.placements.end());
    return *found;
}

inline std::string replaced_once(std::string text, const std::string& part, const std::string& with) {
    REQUIRE(contains(text, part));
    return text.replace(text.find(part), part.size(), with);
}

// A line for each difference outside the files.
inline std::string differences_text(const Document& a, const Document& b) {
    std::string text;
    for (const Difference& difference : diff_maps(a, b)) {
        if (difference.section != Section::files)
            text += fmt::format("{} {} {}\n", name_of(difference.verb), difference.subject, difference.details());
    }
    return text;
}

} // namespace farsight::test
