#pragma once

#include <optional>
#include <unordered_set>

#include "storage/map_names.h"
#include "world/map_files.h"

namespace farsight {

// The files of a map that is about to be saved.
struct MapDraft {
    std::shared_ptr<const Source> files;
    MapNames contents;
    FileChanges changes; // the map's own, without those of other programs
    bool in_place = false;

    // For a save in place, so that nothing is read twice: the map as it is on disk, if it was looked at, and the folded
    // names of the files that are known to be there already.
    std::shared_ptr<const Source> on_disk;
    std::unordered_set<std::string> in_place_already;
};

// What other programs have done to files that were not edited here, such as the script, is taken over where it fits.
MapDraft draft_of(const Document& map, bool in_place, Warnings& warnings);

// Throws InputError, with the name, if it is absent or unreadable.
Bytes must_read(const Source& files, const std::string& name);
// Nothing if it is either.
std::optional<Bytes> try_read(const Source& files, const std::string& name);

// Whether it is cut short, or a file of it cannot be read.
bool is_damaged_archive(const Source& files, const MapNames& contents);
// The refusal for files that a new archive could not hold or be sure of.
std::optional<std::string> what_packing_would_lose(const Source& files, const MapNames& contents);
// Where case matters, a folder can hold what an archive and the game cannot tell apart.
void refuse_twins(const std::vector<std::string>& names);

} // namespace farsight
