#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "edit/session.h"
#include "formats/object_data.h"

// A map's properties, regions, cameras, object data and strings as records of named fields, so that one piece of code
// compares and merges them all. Text is compared as it reads, whichever string number holds it.
namespace farsight {

enum class Section { terrain, objects, regions, cameras, properties, object_data, strings, files };

// "object_data", as in JSON.
std::string_view name_of(Section section);
// "Object data".
std::string title_of(Section section);

struct Record {
    enum class Kind { properties, player, force, region, camera, type, string };

    Kind kind = Kind::properties;
    std::string label;
    std::optional<vec2> place;
    std::map<std::string, std::string> fields;

    std::size_t index = 0; // in its list; for a string, its number
    ObjectFile file = ObjectFile::units;
    FourCC base; // of a type
    FourCC id;   // zero for a stock type, which exists whether or not the map changes it

    Section section() const;
    bool always_exists() const { return kind == Kind::type && !id; }
    // Empty for one that it lacks.
    std::optional<std::string> field(const std::string& name) const;
};

// By a key that names the same record in every version.
using Records = std::map<std::string, Record>;

// The files, by folded name, that records are read from.
using FileNames = std::set<std::string>;

// Those that every version has whole, and so can be compared by meaning.
FileNames files_with_records(std::initializer_list<const Document*> versions);
// Leaves out what all versions have the same bytes for, which spares reading thousands of types.
FileNames without_unchanged(FileNames files, std::initializer_list<const Document*> versions);

Records records_of(const Document& map, const FileNames& files);
// Gives a region, camera or force that was only renamed the key it has in `reference`.
void follow_renames(Records& records, const Records& reference);
std::string string_key(u32 number);
const Record* find_record(const Records& records, const std::string& key);
// The names of the fields that either has, and in which they differ.
std::vector<std::string> differing_fields(const Record* a, const Record* b);

// Brings records and fields of `source` into the session's map.
class RecordTransfer {
public:
    RecordTransfer(EditSession& session, const Document& source);
    ~RecordTransfer();

    // `own` is the session's record as it was when this was made. One of the two may be null, to add or remove.
    void take(const Record* own, const Record* other);
    void take_field(const Record* own, const Record* other, const std::string& field);
    // Nothing changes until this.
    void finish();

private:
    struct Draft;
    std::unique_ptr<Draft> draft_;
};

} // namespace farsight
