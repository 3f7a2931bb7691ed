#pragma once

#include "compare/frame.h"
#include "compare/merge.h"
#include "compare/new_uses.h"
#include "compare/object_match.h"
#include "compare/script_merge.h"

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

    // What merge_records() leaves for the later stages.
    NewUses our_uses;
    NewUses their_uses;
    std::vector<PlaceVariable> variables;
    std::vector<std::pair<ObjectFile, FourCC>> types_gone; // although one side has begun to use them
    std::set<int> players_kept;                            // although one side removed them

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
// Who is in which force merges by player. `merged_keys` are those of the session's forces, in order. A force that
// was a conflict as a whole brings the members of the side in `chosen`.
void merge_force_members(MergeRun& run, const RecordVersions& records, const std::vector<std::string>& merged_keys,
                         const std::map<std::string, MergeSide>& chosen);
void merge_files(MergeRun& run);

} // namespace farsight
