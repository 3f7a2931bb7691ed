#include <algorithm>

#include "compare/merge_run.h"
#include "formats/script_setup.h"

namespace farsight {
namespace {

// The keys of the forces that hold a slot. Sound maps have one.
using ForceKeys = std::set<std::string>;

ForceKeys forces_holding(const Document& map, const Records& records, int slot) {
    ForceKeys keys;
    for (const auto& [key, record] : records) {
        if (record.kind == Record::Kind::force && is_in_force(map.info()->forces[record.index], slot)) keys.insert(key);
    }
    return keys;
}

std::string force_names(const Records& records, const ForceKeys& keys) {
    std::string names;
    for (const std::string& key : keys) names += (names.empty() ? "" : ", ") + records.at(key).fields.at("name");
    return names.empty() ? "none" : names;
}

} // namespace

void merge_force_members(MergeRun& run, const RecordVersions& records, const std::vector<std::string>& merged_keys,
                         const std::map<std::string, MergeSide>& chosen) {
    MapInfo info = *run.session.document().info();
    const auto exist = [&](const ForceKeys& keys) {
        return std::ranges::all_of(keys,
                                   [&](const std::string& key) { return std::ranges::count(merged_keys, key) > 0; });
    };
    for (int slot = 0; slot < 32; ++slot) {
        const ForceKeys base = forces_holding(run.base, records.base, slot);
        const ForceKeys ours = forces_holding(run.ours, records.ours, slot);
        const ForceKeys theirs = forces_holding(run.theirs, records.theirs, slot);
        bool takes_theirs = ours == base;
        const auto decided = std::ranges::find_if(
            chosen, [&](const auto& force) { return ours.contains(force.first) || theirs.contains(force.first); });
        if (decided != chosen.end()) {
            takes_theirs = decided->second == MergeSide::theirs;
        } else if (ours != base && theirs != base && ours != theirs &&
                   std::ranges::count(info.players, slot, &MapPlayer::slot) > 0) {
            const std::string label = fmt::format("Player {}", slot + 1);
            takes_theirs = run.clash({Section::properties, label + " force", label, "force",
                                      force_names(records.ours, ours), force_names(records.theirs, theirs)});
        }
        // A force may be gone, by a conflict that was settled the other way.
        if (!exist(takes_theirs ? theirs : ours)) takes_theirs = !takes_theirs;
        const ForceKeys& holders = takes_theirs ? theirs : ours;
        for (std::size_t i = 0; i < info.forces.size(); ++i) {
            const bool member = exist(holders) ? holders.contains(merged_keys[i]) : i == 0;
            info.forces[i].players = (info.forces[i].players & ~(1U << slot)) | u32{member} << slot;
        }
    }
    if (info.forces != run.session.document().info()->forces) run.session.set_part(std::move(info));
}

} // namespace farsight
