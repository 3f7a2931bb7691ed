#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edit/session.h"
#include "world/object_schema.h"

// Commands on a map's object data. All throw InputError for an unknown type or a bad value.
namespace farsight {

inline constexpr int most_levels = 1000;

struct FieldEdit {
    FieldInfo field;
    int level = 0;                    // from 1 for a field that has levels
    std::optional<std::string> value; // as typed; empty to go back to the stock value
    bool past_limits = false;         // the game takes many a number that the editor's form would not
};

// From the schema, or else like a change to that field that the map stores.
std::optional<FieldInfo> describe_field(const Document& map, const ObjectSchema& schema, FourCC field);
// As it is typed and shown.
std::string text_of_value(const Document& map, const ObjectChange& change);

// The first id that the World Editor would give a type made from `base`.
FourCC free_type_id(const Document& map, ObjectSchemas& schemas, ObjectFile kind, FourCC base);
// `from` is a stock type, or one of the map's, which is then copied. With `keep_changes`, a stock type's changes are
// copied too. Copied text gets entries of its own.
void add_type(EditSession& session, ObjectSchemas& schemas, ObjectFile kind, FourCC id, FourCC from,
              bool keep_changes = false);
// A field is changed in the file where it is now; a new one goes in the main file. A type of the campaign is changed
// for this map alone.
void edit_type(EditSession& session, const ObjectSchema& schema, FourCC id, std::span<const FieldEdit> edits);
// Drops all its changes.
void reset_type(EditSession& session, ObjectFile kind, FourCC id);
// Its placed objects go with it. See uses_of_type() for what else may name it.
void remove_type(EditSession& session, ObjectFile kind, FourCC id);

// A doodad type that shows just this model: the one that the map has, or a new one.
FourCC doodad_for_model(EditSession& session, ObjectSchemas& schemas, const std::string& model);

} // namespace farsight
