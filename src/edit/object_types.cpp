#include "edit/object_types.h"

#include <charconv>
#include <ranges>
#include <set>

#include "core/text.h"
#include "edit/map_strings.h"
#include "edit/type_uses.h"
#include "edit/value_checks.h"
#include "world/appearance.h"
#include "world/campaign_objects.h"
#include "world/map_types.h"

namespace farsight {
namespace {

const char* noun_of_kind(ObjectFile kind) {
    return object_kind_names[static_cast<std::size_t>(kind)];
}

// A kind's main file and its skin file, which lists the same objects in the same order.
class TypeFiles {
public:
    TypeFiles(EditSession& session, ObjectFile kind) : session_(session), names_(object_files_of(kind)) {
        const Document& map = session.document();
        if (!map.map()) fail("only a map has object data");
        for (int i = 0; i < 2; ++i) {
            if (const auto* data = map.part<ObjectData>(names_[i])) files_[i] = *data;
        }
        const bool has_skins = std::ranges::any_of(map.map()->content.parts(), [](const auto& entry) {
            return entry.second.value && entry.first.starts_with("war3mapskin.");
        });
        if (!files_[0]) files_[0] = ObjectData{.version = has_skins ? 3 : 2};
    }

    // Null if that file does not list it.
    ObjectDefinition* find(int file, FourCC id) {
        if (!files_[file]) return nullptr;
        for (auto* definitions : {&files_[file]->custom, &files_[file]->stock}) {
            const auto found = std::ranges::find(*definitions, id, id_of);
            if (found != definitions->end()) return &*found;
        }
        return nullptr;
    }
    void list(FourCC id, FourCC base) {
        for (int i = 0; i < 2; ++i) {
            if (!files_[i] || find(i, id)) continue;
            (id == base ? files_[i]->stock : files_[i]->custom).push_back({base, id == base ? FourCC() : id});
        }
    }
    void unlist(FourCC id) {
        for (std::optional<ObjectData>& file : files_) {
            if (!file) continue;
            for (auto* definitions : {&file->custom, &file->stock})
                std::erase_if(*definitions, [&](const ObjectDefinition& other) { return id_of(other) == id; });
        }
    }
    // The change that counts, or null.
    ObjectChange* change(FourCC id, FourCC field, int level) {
        for (const int file : {1, 0}) {
            ObjectDefinition* definition = find(file, id);
            for (std::size_t i = definition ? definition->changes.size() : 0; i-- > 0;) {
                ObjectChange& found = definition->changes[i];
                if (found.field == field && found.level == level) return &found;
            }
        }
        return nullptr;
    }
    template <class Test>
    void drop_changes(FourCC id, Test test) {
        for (int i = 0; i < 2; ++i) {
            if (ObjectDefinition* definition = find(i, id)) std::erase_if(definition->changes, test);
        }
    }
    bool is_unchanged(FourCC id) {
        return (!find(0, id) || find(0, id)->changes.empty()) && (!find(1, id) || find(1, id)->changes.empty());
    }
    void store() {
        for (int i = 0; i < 2; ++i) {
            const auto* before = session_.document().part<ObjectData>(names_[i]);
            if (!files_[i] || (before ? *before == *files_[i] : files_[i]->stock.empty() && files_[i]->custom.empty()))
                continue;
            session_.set_part(std::move(*files_[i]), names_[i]);
        }
    }

private:
    EditSession& session_;
    std::array<std::string, 2> names_;
    std::array<std::optional<ObjectData>, 2> files_;
};

std::string label_of_field(const FieldInfo& field) {
    return field.name == field.id.text() ? field.name : fmt::format("{} ({})", field.name, field.id.text());
}

void check_choice(const FieldInfo& field, std::string_view value) {
    if (field.choices.empty() || field.is_flags()) return;
    for (const std::string_view item : field.is_list() ? split(value, ',') : std::vector{value}) {
        const auto is_item = [&](const FieldChoice& choice) { return lower(choice.value) == lower(trim(item)); };
        if ((field.type == FieldType::text && is_blank_cell(item)) || std::ranges::any_of(field.choices, is_item))
            continue;
        std::string allowed;
        for (const FieldChoice& choice : field.choices) allowed += (allowed.empty() ? "" : ", ") + choice.value;
        fail("{} must be one of {}, not \"{}\"", label_of_field(field), allowed, item);
    }
}

double checked_number(const FieldEdit& edit) {
    const FieldInfo& field = edit.field;
    const bool whole = field.type == FieldType::whole;
    const double widest = whole ? std::numeric_limits<i32>::max() : 1e12;
    const auto limit = [&](std::optional<double> own, double otherwise) {
        return edit.past_limits || !own ? otherwise : std::clamp(*own, -widest, widest);
    };
    const double least = limit(field.least, -widest);
    const double most = limit(field.most, widest);
    const std::string_view text = trim(*edit.value);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool parsed = error == std::errc() && end == text.data() + text.size() && std::abs(number) <= widest;
    // Limits are read as floats, so a fraction is compared as one.
    const bool in_range = parsed && (whole ? number >= least && number <= most && number == std::floor(number)
                                           : static_cast<float>(number) >= static_cast<float>(least) &&
                                                 static_cast<float>(number) <= static_cast<float>(most));
    if (!in_range) {
        const auto shown = [&](double bound) {
            return whole ? fmt::format("{:.0f}", bound) : fmt::format("{}", static_cast<float>(bound));
        };
        fail("{} must be a {}number from {} to {}, not \"{}\"", label_of_field(field), whole ? "whole " : "",
             shown(least), shown(most), text);
    }
    return number;
}

// An entry that two fields name must not change for both.
bool is_shared_reference(const Document& map, const std::string& stored) {
    if (!string_number(stored)) return false;
    int holders = 0;
    for (std::size_t kind = 0; kind < object_kind_names.size(); ++kind) {
        for (const std::string& name : object_files_of(static_cast<ObjectFile>(kind))) {
            const Part* part = map.map()->content.part(name);
            const std::string_view bytes = part && part->bytes ? as_text(*part->bytes) : "";
            const std::string_view wanted(stored.c_str(), stored.size() + 1);
            for (std::size_t at = bytes.find(wanted); at != std::string_view::npos; at = bytes.find(wanted, at + 1))
                ++holders;
        }
    }
    return holders > 1;
}

void put_value(ObjectChange& change, const FieldEdit& edit, const Document& map, StringEdits& strings) {
    const FieldInfo& field = edit.field;
    if (field.type != FieldType::text) {
        const double number = checked_number(edit);
        if (field.type == FieldType::whole) {
            if (!edit.past_limits) check_choice(field, fmt::format("{:.0f}", number));
            change.value = static_cast<i32>(number);
        } else {
            change.value = static_cast<float>(number);
        }
        change.unreal = field.type == FieldType::unreal;
        return;
    }
    check_text(label_of_field(field), *edit.value);
    if (!edit.past_limits) check_choice(field, *edit.value);
    const auto* text = std::get_if<std::string>(&change.value);
    const std::string stored = text ? *text : "";
    if (text && editable_text(map, stored) == *edit.value) return;
    change.value = in_file(label_of_field(field), [&] {
        if (!field.is_prose && !string_number(stored)) return *edit.value;
        return is_shared_reference(map, stored) ? strings.add(*edit.value) : strings.replace(stored, *edit.value);
    });
}

void check_stock_type(const ObjectSchema& schema, FourCC id) {
    if (schema.has_game_tables() && !schema.is_stock(id))
        fail("neither the game nor the map has a {} {}", noun_of_kind(schema.kind()), id.text());
}

// By the catalogue, which knows the types that can be placed even without the game.
std::optional<ObjectFile> placeable_kind_of(const Document& map, ObjectFile likely, FourCC id) {
    const bool scenery = likely >= ObjectFile::destructibles;
    for (const bool doodad : {scenery, !scenery}) {
        const Appearance look =
            appearance_of(map, {.kind = doodad ? PlacementKind::doodad : PlacementKind::unit, .type = id}, ArtMode::sd);
        if (!look.defined) continue;
        if (doodad) return look.category == Category::destructible ? ObjectFile::destructibles : ObjectFile::doodads;
        return look.category == Category::item ? ObjectFile::items : ObjectFile::units;
    }
    return std::nullopt;
}

// Units share a file of placements with items, and doodads with destructibles.
bool is_defined_id(const Document& map, ObjectSchemas& schemas, ObjectFile kind, FourCC id) {
    if (kind > ObjectFile::doodads) return schemas.of(kind).is_stock(id);
    const auto sibling = static_cast<ObjectFile>(static_cast<int>(kind) ^ 1);
    return schemas.of(kind).is_stock(id) || schemas.of(sibling).is_stock(id) || placeable_kind_of(map, kind, id);
}

void check_base(EditSession& session, const ObjectSchema& schema, FourCC base) {
    check_stock_type(schema, base);
    if (schema.has_game_tables() || schema.kind() > ObjectFile::doodads) return;
    const std::optional<ObjectFile> known = placeable_kind_of(session.document(), schema.kind(), base);
    if (!known)
        return session.notice_once(fmt::format("no table defines the base {}; capitals count in an id", base.text()));
    if (known != schema.kind())
        fail("the base {} is of the kind {}, not {}", base.text(), noun_of_kind(*known), noun_of_kind(schema.kind()));
}

std::set<FourCC> ids_in_map(const Document& map) {
    std::set<FourCC> ids;
    for (std::size_t kind = 0; kind < object_kind_names.size(); ++kind) {
        for (const MapType& type : map_types(map, static_cast<ObjectFile>(kind))) ids.insert({type.id, type.base});
    }
    for (const FourCC id : campaign_type_ids(*map.assets)) ids.insert(id);
    return ids;
}

// A base is always a stock type, so a copy of the campaign's type takes over its changes, below those of the map.
void copy_campaign_changes(TypeFiles& files, FourCC id, const ObjectDefinition& inherited) {
    ObjectDefinition& copy = *files.find(0, id);
    if (copy.set_flags.empty()) copy.set_flags = {0};
    for (ObjectChange change : inherited.changes | std::views::reverse) {
        if (files.change(id, change.field, change.level)) continue;
        change.end_mark = change.set = 0;
        copy.changes.insert(copy.changes.begin(), std::move(change));
    }
}

void warn_of_crossed_scales(EditSession& session, const ObjectSchema& schema, FourCC id, FourCC base,
                            const std::optional<ObjectDefinition>& inherited, std::span<const FieldEdit> edits) {
    const bool doodad = schema.kind() == ObjectFile::doodads;
    const FieldInfo* least = schema.field(doodad ? FourCC("dmis") : FourCC("bmis"));
    const FieldInfo* most = schema.field(doodad ? FourCC("dmas") : FourCC("bmas"));
    if (!least || !most || std::ranges::none_of(edits, [&](const FieldEdit& edit) {
            return edit.field.id == least->id || edit.field.id == most->id;
        })) {
        return;
    }
    const Document& map = session.document();
    MapType type = find_map_type(map, schema.kind(), id).value_or(MapType());
    for (std::size_t i = 0; inherited && i < inherited->changes.size(); ++i)
        type.changes.insert(type.changes.begin() + static_cast<std::ptrdiff_t>(i), &inherited->changes[i]);
    const auto value_of = [&](const FieldInfo& field) {
        const ObjectChange* change = type.change(field.id, 0);
        return cell_number(change ? text_of_value(map, *change) : schema.stock_value(base, field, 0).value_or(""));
    };
    const std::optional<float> low = value_of(*least);
    const std::optional<float> high = value_of(*most);
    if (low && high && *low > *high) {
        session.notice_once(fmt::format("The least scale of {}, {} ({}), is above its greatest, {} ({}).", id.text(),
                                        *low, least->id.text(), *high, most->id.text()));
    }
}

} // namespace

std::optional<FieldInfo> describe_field(const Document& map, const ObjectSchema& schema, FourCC field) {
    if (const FieldInfo* known = schema.field(field)) return *known;
    for (const MapType& type : map_types(map, schema.kind())) {
        for (const ObjectChange* change : type.changes) {
            if (change->field == field) return field_like(*change);
        }
    }
    return std::nullopt;
}

std::string text_of_value(const Document& map, const ObjectChange& change) {
    if (const auto* text = std::get_if<std::string>(&change.value)) return editable_text(map, *text);
    return std::visit([](const auto& number) { return fmt::format("{}", number); }, change.value);
}

FourCC free_type_id(const Document& map, ObjectSchemas& schemas, ObjectFile kind, FourCC base) {
    const bool keeps_letter = kind == ObjectFile::units || (kind == ObjectFile::buffs && base[0] == 'X');
    const char letter = keeps_letter ? base[0] : " IBDABR"[static_cast<int>(kind)];
    std::set<FourCC> taken = ids_in_map(map);
    for (const Placement& placement : map.placements) taken.insert(placement.type);
    for (std::size_t n = 0; n < counted_type_ids; ++n) {
        const FourCC id = counted_type_id(letter, n);
        if (!taken.contains(id) && !is_defined_id(map, schemas, kind, id)) return id;
    }
    fail("every id that starts with {} is taken", letter);
}

void add_type(EditSession& session, ObjectSchemas& schemas, ObjectFile kind, FourCC id, FourCC from,
              bool keep_changes) {
    const Document& map = session.document();
    TypeFiles files(session, kind);
    if (!std::ranges::all_of(std::string{id[0], id[1], id[2], id[3]}, [](char c) {
            return c > ' ' && c <= '~' && std::string_view("'\"\\,").find(c) == std::string_view::npos;
        })) {
        fail("the id must be four ASCII characters, with no space, quote, comma or backslash");
    }
    if (id == from || ids_in_map(map).contains(id) || is_defined_id(map, schemas, kind, id))
        fail("the id {} is taken", id.text());
    const std::optional<MapType> original = find_map_type(map, kind, from);
    const std::optional<ObjectDefinition> inherited = find_campaign_type(*map.assets, kind, from);
    if (!original && !inherited) check_base(session, schemas.of(kind), from);
    const FourCC base = inherited ? inherited->base : original ? original->base : from;
    const auto is_hero = [](FourCC type) { return type[0] >= 'A' && type[0] <= 'Z'; };
    if (kind == ObjectFile::units && is_hero(id) != is_hero(base)) {
        session.notice_once(
            fmt::format("The game takes a unit for a hero if its id starts with a capital, and {} differs "
                        "in that from its base, {}.",
                        id.text(), base.text()));
    }
    files.list(id, base);
    StringEdits strings(session);
    for (int file = 0; file < 2 && original && (original->custom || keep_changes); ++file) {
        const ObjectDefinition* source = files.find(file, from);
        if (!source) continue;
        ObjectDefinition& copy = *files.find(file, id);
        copy.changes = source->changes;
        copy.set_flags = source->set_flags;
        for (ObjectChange& change : copy.changes) {
            change.end_mark = 0;
            auto* text = std::get_if<std::string>(&change.value);
            if (text && editable_text(map, *text) != *text) *text = strings.add(editable_text(map, *text));
        }
    }
    if (inherited) copy_campaign_changes(files, id, *inherited);
    strings.store();
    files.store();
}

void edit_type(EditSession& session, const ObjectSchema& schema, FourCC id, std::span<const FieldEdit> edits) {
    const Document& map = session.document();
    TypeFiles files(session, schema.kind());
    const std::optional<MapType> type = find_map_type(map, schema.kind(), id);
    const std::optional<ObjectDefinition> inherited = find_campaign_type(*map.assets, schema.kind(), id);
    if (!type && !inherited) check_stock_type(schema, id);
    const FourCC base = type ? type->base : inherited ? inherited->base : id;
    files.list(id, base);
    StringEdits strings(session);
    for (const FieldEdit& edit : edits) {
        ObjectChange* change = files.change(id, edit.field.id, edit.level);
        const bool has_levels = edit.field.per_level && schema.level_count_field();
        if (!change && !has_levels && edit.level != 0) fail("{} has no levels", label_of_field(edit.field));
        if (!change && has_levels)
            check_range("the level of " + label_of_field(edit.field), edit.level, 1, most_levels);
        if (!edit.value) {
            files.drop_changes(
                id, [&](const ObjectChange& old) { return old.field == edit.field.id && old.level == edit.level; });
            continue;
        }
        if (!change) {
            ObjectDefinition& definition = *files.find(0, id);
            if (definition.set_flags.empty()) definition.set_flags = {0};
            change = &definition.changes.emplace_back(
                ObjectChange{.field = edit.field.id,
                             .level = edit.level,
                             .column = schema.kind() == ObjectFile::abilities ? edit.field.data : 0,
                             .set = static_cast<u32>(definition.set_flags.size() - 1)});
        }
        put_value(*change, edit, map, strings);
    }
    if ((id == base || inherited) && files.is_unchanged(id)) files.unlist(id);
    strings.store();
    files.store();
    if (inherited) {
        session.notice_once(
            fmt::format("The campaign defines {}. The change is stored in this map, and does not reach its other maps.",
                        id.text()));
    }
    warn_of_crossed_scales(session, schema, id, base, inherited, edits);
}

void reset_type(EditSession& session, ObjectFile kind, FourCC id) {
    TypeFiles files(session, kind);
    const std::optional<MapType> type = find_map_type(session.document(), kind, id);
    if (!type) fail("the map neither defines nor changes a {} {}", noun_of_kind(kind), id.text());
    files.drop_changes(id, [](const ObjectChange&) { return true; });
    if (!type->custom || find_campaign_type(*session.document().assets, kind, id)) files.unlist(id);
    files.store();
}

void remove_type(EditSession& session, ObjectFile kind, FourCC id) {
    TypeFiles files(session, kind);
    const std::optional<MapType> type = find_map_type(session.document(), kind, id);
    if (find_campaign_type(*session.document().assets, kind, id))
        fail("the campaign defines {}, so a map cannot delete it; a reset drops this map's changes to it", id.text());
    if (!type || !type->custom) fail("the map defines no {} {} of its own", noun_of_kind(kind), id.text());
    session.remove(placed_of_type(session.document(), kind, id));
    files.unlist(id);
    files.store();
}

FourCC doodad_for_model(EditSession& session, ObjectSchemas& schemas, const std::string& model) {
    constexpr ObjectFile kind = ObjectFile::doodads;
    const Document& map = session.document();
    for (const MapType& type : map_types(map, kind)) {
        const ObjectChange* file = type.change("dfil", 0);
        if (type.custom && file &&
            fold_name(without_extension(text_of_value(map, *file))) == fold_name(without_extension(model)))
            return type.id;
    }
    // Corn: the usual base for imports, since it has no sound, tilt or footprint to undo.
    const FourCC base = "LPcr";
    const FourCC id = free_type_id(map, schemas, kind, base);
    add_type(session, schemas, kind, id, base);
    const std::pair<FourCC, std::string> values[] = {
        {"dnam", std::string(without_extension(file_name_of(model)))},
        {"dfil", model},
        {"dvar", "1"},
        {"ddes", "1"},
        {"dmis", "1"},
        {"dmas", "1"},
        {"dptx", "none"},
    };
    std::vector<FieldEdit> edits;
    for (const auto& [field, value] : values) {
        if (const FieldInfo* info = schemas.of(kind).field(field)) edits.push_back({*info, 0, value, true});
    }
    edit_type(session, schemas.of(kind), id, edits);
    return id;
}

} // namespace farsight
