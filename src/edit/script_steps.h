#pragma once

#include <filesystem>

#include "core/json_fields.h"
#include "edit/objects.h"

namespace farsight {

class ObjectSchemas;
enum class BrushKind;
struct CopiedArea;

// What the steps of one edit script share.
struct ScriptRun {
    EditSession& session;
    const Document& document;
    const std::filesystem::path& folder; // the script's, which its file names are relative to
    std::vector<PlacementId> selection;
    CopiedObjects clipboard;
    std::shared_ptr<const CopiedArea> area;
    std::shared_ptr<ObjectSchemas> schemas; // made when first needed

    // Throws InputError if nothing is.
    Ids selected();
};

// A step runs as one entry of the history. A field that it does not ask for is refused afterwards.
// script.cpp declares and lists them.
using ScriptStep = void(ScriptRun& run, JsonFields& fields);

void stroke_step(ScriptRun& run, JsonFields& fields, BrushKind kind);

inline constexpr int most_int = std::numeric_limits<int>::max();
// Throws InputError unless it has four characters.
FourCC type_id(const std::string& text);
// Of the field's id in one of the map's lists; 0 if the field is absent.
int index_of_id(JsonFields& fields, const char* key, const std::vector<FourCC>& ids);
// Throws InputError if a brush of that radius, in tiles or samples, would touch nothing.
void check_reaches_ground(const Heightfield& ground, vec2 point, float radius);

} // namespace farsight
