#include "compare/object_fields.h"

#include "compare/value_text.h"
#include "world/appearance.h"

namespace farsight {
namespace {

constexpr u8 outside_flag = 0x1;

// A damaged file's NaN is the same as itself.
bool is_within(float a, float b, float tolerance) {
    return a == b || std::abs(a - b) <= tolerance || (std::isnan(a) && std::isnan(b));
}

bool same_scale(const Placement& a, const Placement& b) {
    constexpr float tolerance = 0.002f;
    return a.kind == PlacementKind::unit ||
           (is_within(a.scale.x, b.scale.x, tolerance) && is_within(a.scale.y, b.scale.y, tolerance) &&
            is_within(a.scale.z, b.scale.z, tolerance));
}

template <auto... Members>
ObjectField exact_field(const char* name) {
    return {name, [](const Placement& a, const Placement& b) { return ((a.*Members == b.*Members) && ...); },
            [](Placement& to, const Placement& from) { ((to.*Members = from.*Members), ...); },
            [](const Placement& object) { return value_text(std::array{value_text(object.*Members)...}); }};
}

template <auto... Members>
ObjectField unit_field(const char* name) {
    return {name, [](const Placement& a, const Placement& b) { return ((a.unit.*Members == b.unit.*Members) && ...); },
            [](Placement& to, const Placement& from) { ((to.unit.*Members = from.unit.*Members), ...); },
            [](const Placement& object) { return value_text(std::array{value_text(object.unit.*Members)...}); }};
}

template <float Placement::* Member>
ObjectField angle_field(const char* name) {
    return {name, [](const Placement& a, const Placement& b) { return same_angle(a.*Member, b.*Member); },
            [](Placement& to, const Placement& from) { to.*Member = from.*Member; },
            [](const Placement& object) { return fmt::format("{:.1f}", glm::degrees(object.*Member)); }};
}

// Older files have no skins, and newer ones repeat the type.
FourCC own_skin(const Placement& object) {
    return object.skin == object.type ? FourCC() : object.skin;
}

u8 own_flags(const Placement& object) {
    return object.kind == PlacementKind::doodad ? object.flags & ~(outside_flag | Placement::fixed_z_flag) : 0;
}

std::vector<ObjectField> listed_object_fields() {
    using P = const Placement&;
    return {
        {"position", same_spot,
         [](Placement& to, P from) {
             to.position = {vec2(from.position), to.position.z};
             to.tile = from.tile;
             to.flags = (to.flags & ~outside_flag) | (from.flags & outside_flag);
         },
         [](P object) { return fmt::format("{:.0f}, {:.0f}", object.position.x, object.position.y); }},
        {"height",
         [](P a, P b) {
             return has_fixed_height(a) == has_fixed_height(b) &&
                    (!has_fixed_height(a) || is_within(a.position.z, b.position.z, position_tolerance));
         },
         [](Placement& to, P from) {
             to.position.z = from.position.z;
             set_fixed_height(to, has_fixed_height(from));
         },
         [](P object) { return has_fixed_height(object) ? value_text(object.position.z) : "on the ground"; }},
        {"type", [](P a, P b) { return a.type == b.type && own_skin(a) == own_skin(b); },
         [](Placement& to, P from) {
             to.type = from.type;
             to.skin = from.skin;
         },
         [](P object) { return value_text(object.type) + (own_skin(object) ? " as " + object.skin.text() : ""); }},
        angle_field<&Placement::facing>("facing"),
        angle_field<&Placement::roll>("roll"),
        angle_field<&Placement::pitch>("pitch"),
        {"scale", same_scale, [](Placement& to, P from) { to.scale = from.scale; },
         [](P object) { return value_text(object.scale); }},
        {"flags", [](P a, P b) { return own_flags(a) == own_flags(b); },
         [](Placement& to, P from) { to.flags = (to.flags & ~own_flags(to)) | own_flags(from); },
         [](P object) { return value_text(own_flags(object)); }},
        exact_field<&Placement::variation>("variation"),
        exact_field<&Placement::owner>("owner"),
        exact_field<&Placement::colour>("colour"),
        exact_field<&Placement::group>("group"),
        exact_field<&Placement::life>("life"),
        exact_field<&Placement::item_table, &Placement::item_sets>("drops"),
        exact_field<&Placement::lights>("lights"),
        unit_field<&UnitFields::hit_points>("hit points"),
        unit_field<&UnitFields::mana>("mana"),
        unit_field<&UnitFields::gold>("gold"),
        unit_field<&UnitFields::acquire_range>("acquisition"),
        unit_field<&UnitFields::level>("level"),
        unit_field<&UnitFields::strength>("strength"),
        unit_field<&UnitFields::agility>("agility"),
        unit_field<&UnitFields::intelligence>("intelligence"),
        unit_field<&UnitFields::inventory>("inventory"),
        unit_field<&UnitFields::abilities>("abilities"),
        unit_field<&UnitFields::random_mode, &UnitFields::random_level_and_class, &UnitFields::random_table,
                   &UnitFields::random_column, &UnitFields::random_choices>("random choice"),
        unit_field<&UnitFields::waygate>("way gate"),
    };
}

// A terrain doodad counts its tile from its own map's corner.
Placement with_tile_in(const Document& map, const Document& from, Placement object) {
    if (object.kind == PlacementKind::terrain_doodad)
        object.tile += ivec2(glm::round((from.map()->terrain.origin - map.map()->terrain.origin) / tile_size));
    return object;
}

void fit_to_map(Placement& object, const Document& document) {
    const Map& map = *document.map();
    const PlacementLayout& layout = object.kind == PlacementKind::unit ? map.unit_layout : map.doodad_layout;
    if (!own_skin(object))
        object.skin = layout.has_skins && object.kind != PlacementKind::terrain_doodad ? object.type : FourCC();
    if (!has_fixed_height(object)) object.position.z = ground_height(document.ground, object.position);
}

} // namespace

std::span<const ObjectField> object_fields() {
    static const std::vector<ObjectField> fields = listed_object_fields();
    return fields;
}

bool same_spot(const Placement& a, const Placement& b) {
    return is_within(a.position.x, b.position.x, position_tolerance) &&
           is_within(a.position.y, b.position.y, position_tolerance);
}

bool same_angle(float a, float b) {
    return is_within(a, b, 0) || std::abs(std::remainder(a - b, 2 * pi)) < glm::radians(0.05f);
}

FieldSet differing_fields(const Placement& a, const Placement& b) {
    const std::span<const ObjectField> fields = object_fields();
    FieldSet differing = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) differing |= fields[i].same(a, b) ? 0 : FieldSet{1} << i;
    return differing;
}

std::string object_label(const Document& map, const Placement& placement) {
    const std::string name = map.text(appearance_of(map, placement, ArtMode::sd).name);
    const std::string id = placement.type.text();
    return name.find(id) == std::string::npos ? fmt::format("{} ({})", name, id) : name;
}

void take_object(EditSession& session, const Document& from, const Placement& source, bool keep_number) {
    Placement object = with_tile_in(session.document(), from, source);
    fit_to_map(object, session.document());
    object.id = session.add(object);
    if (keep_number) session.replace(std::move(object));
}

void take_fields(EditSession& session, PlacementId id, const Document& from, const Placement& source, FieldSet fields) {
    const Placement other = with_tile_in(session.document(), from, source);
    Placement object = *session.document().find(id);
    for (std::size_t i = 0; i < object_fields().size(); ++i) {
        if ((fields >> i & 1) != 0) object_fields()[i].copy(object, other);
    }
    fit_to_map(object, session.document());
    session.replace(std::move(object));
}

} // namespace farsight
