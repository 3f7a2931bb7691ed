#pragma once

#include <map>
#include <optional>
#include <string>

#include "compare/records.h"
#include "storage/source.h"

namespace farsight {

// Pathing, baked shadows, the minimap and the import list, which follow from the rest of a map.
bool is_derived_file(std::string_view folded_name);

// The files of a map that are compared as bytes or as lines: its imports, its script, and whatever else is neither
// terrain, objects nor one of `with_records`.
class LooseFiles {
public:
    LooseFiles(const Document& map, const FileNames& with_records);

    // By folded name, each with its own spelling.
    const std::map<std::string, std::string>& names() const { return names_; }
    std::size_t unnamed() const { return unnamed_; }
    // Empty if there is none. Throws InputError, with the name, if it cannot be read.
    std::optional<Bytes> read(const std::string& folded_name) const;
    // The folded names of those that only one has, or that differ in a byte. Ascending.
    std::vector<std::string> differing(const LooseFiles& other) const;

private:
    std::shared_ptr<const Source> files_;
    std::map<std::string, std::string> names_;
    std::size_t unnamed_ = 0;
};

// Whether they differ in no more than line ends and a script's date.
bool reads_the_same(const std::string& folded_name, const std::optional<Bytes>& a, const std::optional<Bytes>& b);

// Gives the session's map these files as `source` has them, or lacks them, and their entries in the import list.
void take_files(EditSession& session, const Document& source, const LooseFiles& files,
                const std::vector<std::string>& folded_names);

} // namespace farsight
