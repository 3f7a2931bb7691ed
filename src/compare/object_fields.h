#pragma once

#include <span>
#include <string>

#include "edit/session.h"

// A placement by meaning. What the World Editor rewrites on its own is no field: the creation number, the height of
// what stands on the ground, the flag for lying outside the playable area, and the last digits of any number.
namespace farsight {

inline constexpr float position_tolerance = 0.1f;

struct ObjectField {
    const char* name;
    bool (*same)(const Placement&, const Placement&);
    void (*copy)(Placement& to, const Placement& from);
    std::string (*text)(const Placement&);
};

std::span<const ObjectField> object_fields();

// A bit for each of object_fields().
using FieldSet = u32;
inline constexpr FieldSet position_field = 1;

FieldSet differing_fields(const Placement& a, const Placement& b);
bool same_spot(const Placement& a, const Placement& b);
bool same_angle(float a, float b);

// Such as "Footman (hfoo)".
std::string object_label(const Document& map, const Placement& placement);

// These bring a placement of another version into the session's map, onto its ground and in the form of its files.
void take_object(EditSession& session, const Document& from, const Placement& source, bool keep_number);
void take_fields(EditSession& session, PlacementId id, const Document& from, const Placement& source, FieldSet fields);

} // namespace farsight
