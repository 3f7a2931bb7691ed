#pragma once

#include "compare/frame.h"
#include "compare/merge.h"
#include "compare/new_uses.h"
#include "compare/object_match.h"

namespace farsight {

// What the stages of one merge share. Each stage starts from ours, and takes what theirs alone changed.
struct MergeRun {
    EditSession& session;
    const Document& base;
    const Document& ours; // as it was before the merge
    const Document& theirs;
    const Choices& choices;
    MergeReport report;
    ThreeWayMatch objects{base.placements, ours.placements, theirs.placements};
    NewUses our_uses; // both from merge_records() on
    NewUses their_uses;

    bool prefers_theirs(const std::string& key) const;
    // Reports it, and returns whether it is settled for theirs.
    bool clash(Conflict conflict);
};

MapFrame merged_frame(MergeRun& run);
// The session's map must cover `frame`, and what lies outside it is passed over.
void merge_terrain(MergeRun& run, const MapFrame& frame);
void merge_objects(MergeRun& run, const MapFrame& frame);
void merge_records(MergeRun& run);
struct RecordVersions {
    Records base;
    Records ours;
    Records theirs;
};
// Who is in which force merges by player. `merged_keys` are those of the session's forces, in order.
void merge_force_members(MergeRun& run, const RecordVersions& records, const std::vector<std::string>& merged_keys);
void merge_files(MergeRun& run);

} // namespace farsight
