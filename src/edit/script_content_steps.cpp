// Steps for a map's imports and object data.
#include <fmt/ranges.h>

#include <charconv>

#include "edit/imports.h"
#include "edit/object_types.h"
#include "edit/script_steps.h"
#include "edit/type_uses.h"
#include "platform/paths.h"
#include "world/campaign_objects.h"
#include "world/map_types.h"

namespace farsight {
namespace {

ObjectSchemas& schemas_of_run(ScriptRun& run) {
    if (!run.document.map()) fail("only a map has object data");
    if (!run.schemas) run.schemas = std::make_shared<ObjectSchemas>(run.document.assets);
    return *run.schemas;
}

std::optional<std::string> typed_value(const Json& value, const std::string& field) {
    if (value.is_null()) return std::nullopt;
    if (value.is_boolean()) return value.flag() ? "1" : "0";
    if (value.is_number()) return fmt::format("{}", value.number());
    if (!value.is_string()) fail("\"{}\" must be a number, a text or null, not {}", field, value.type_name());
    return value.text();
}

// A value, a list with one for each level, or an object whose keys are levels.
void add_field_edits(FieldInfo field, const Json& value, bool past_limits, std::vector<FieldEdit>& edits) {
    const std::string name = field.id.text();
    const auto add = [&](int level, const Json& one) {
        edits.push_back({field, level, typed_value(one, name), past_limits});
    };
    if (!value.is_array() && !value.is_object()) return add(field.per_level ? 1 : 0, value);
    int level = 0;
    for (const Json& one : value.values()) add(++level, one);
    for (const auto& [key, one] : value.members()) {
        if (key.empty() || std::from_chars(key.data(), key.data() + key.size(), level).ptr != key.data() + key.size())
            fail("the levels of \"{}\" must be numbers from 1 to {}, not \"{}\"", name, most_levels, key);
        add(level, one);
    }
}

// For a field that no table describes. What the step leaves unsaid is taken from a change to it that the map stores.
FieldInfo guessed_field(EditSession& session, const ObjectSchema& schema, FieldInfo field, std::optional<int> data) {
    const std::optional<FieldInfo> stored = describe_field(session.document(), schema, field.id);
    const bool ability = schema.kind() == ObjectFile::abilities;
    field.data = data.value_or(stored ? stored->data : 0);
    // The fields that all abilities share start with "a". Every other one has levels, as has each with a data column.
    field.per_level =
        field.per_level || (stored && stored->per_level) || (ability && (field.data > 0 || field.id[0] != 'a'));
    if (ability && !data && field.data == 0 && (!stored || field.id[0] != 'a')) {
        session.notice_once(fmt::format(
            R"({} is stored with no data column. Give its "data": 1 for DataA, and so on, or 0 if it has none.)",
            field.name));
    }
    if (!stored && !field.per_level && (ability || schema.kind() == ObjectFile::upgrades)) {
        session.notice_once(fmt::format(
            "{} is stored with no level. If it has levels, give its value as a list, such as [1].", field.name));
    }
    return field;
}

void read_field_edits(EditSession& session, const ObjectSchema& schema, const Json::Member& member, bool past_limits,
                      std::vector<FieldEdit>& edits) {
    const auto& [key, value] = member;
    if (key.size() < 3 || key.size() > 4) fail("the field \"{}\" must be an id of four characters, such as unam", key);
    if (!value.contains("type")) {
        const std::optional<FieldInfo> field = describe_field(session.document(), schema, FourCC(key));
        if (!field) {
            fail(R"(the field "{}" is not known{}; give it as {{"type": "int", "value": 1}})", key,
                 schema.has_metadata() ? "" : " without game data");
        }
        return add_field_edits(*field, value, past_limits, edits);
    }
    in_file(key, [&] {
        JsonFields fields(member.value);
        const Json* given = fields.find("value");
        if (!given) fail("\"value\" is missing");
        const FieldInfo field{.id = FourCC(member.key),
                              .name = member.key,
                              .type = static_cast<FieldType>(required(fields.choice("type", field_type_names), "type")),
                              .per_level = given->is_array() || given->is_object()};
        const std::optional<int> data = fields.whole("data", 0, 26);
        fields.refuse_others();
        const FieldInfo* known = schema.field(field.id);
        if (known && known->type != field.type) fail("its type is {}", field_type_names[static_cast<int>(known->type)]);
        add_field_edits(known ? *known : guessed_field(session, schema, field, data), *given, past_limits, edits);
    });
}

} // namespace

void import_step(ScriptRun& run, JsonFields& fields) {
    std::string file = required(fields.text("file"), "file");
    std::ranges::replace(file, '\\', '/');
    const std::filesystem::path path = run.folder / to_path(file);
    import_file(run.session, path, fields.text("as").value_or(usual_import_name(path)));
}

void rename_import_step(ScriptRun& run, JsonFields& fields) {
    const std::string name = required(fields.text("name"), "name");
    rename_import(run.session, name, required(fields.text("to"), "to"));
}

void remove_import_step(ScriptRun& run, JsonFields& fields) {
    remove_imports(run.session, std::array{required(fields.text("name"), "name")});
}

void define_step(ScriptRun& run, JsonFields& fields) {
    const auto kind = static_cast<ObjectFile>(required(fields.choice("kind", object_kind_names), "kind"));
    const FourCC id = type_id(required(fields.text("id"), "id"));
    ObjectSchemas& schemas = schemas_of_run(run);
    const std::optional<MapType> type = find_map_type(run.document, kind, id);
    const std::optional<ObjectDefinition> inherited = find_campaign_type(*run.document.assets, kind, id);
    if (fields.flag("delete").value_or(false)) {
        const std::vector<std::string> uses = uses_of_type(run.document, kind, id);
        if (!fields.flag("even_if_used").value_or(false) && type && type->custom && !inherited && !uses.empty())
            fail("{} is used by {}; add \"even_if_used\": true to delete it", id.text(), fmt::join(uses, "; "));
        return remove_type(run.session, kind, id);
    }
    const std::optional<std::string> base = fields.text("base");
    if (base && type && type->base != type_id(*base))
        fail("the id {} is taken, by a type whose base is {}", id.text(), type->base.text());
    if (base && inherited && inherited->base != type_id(*base))
        fail("the id {} is taken, by a type of the campaign whose base is {}", id.text(), inherited->base.text());
    if (base && !type && !inherited && type_id(*base) != id) add_type(run.session, schemas, kind, id, type_id(*base));
    if (!base && !type && !inherited && !schemas.of(kind).is_stock(id) && !schemas.of(kind).stock_types().empty())
        fail("{} is not a known type; give its \"base\", which is its own id if it is one of the game's", id.text());
    if (fields.flag("reset").value_or(false) && type) reset_type(run.session, kind, id);

    const bool past_limits = fields.flag("past_limits").value_or(false);
    const Json* values = fields.find("fields");
    if (!values) return;
    if (!values->is_object()) fail("\"fields\" must be an object, such as {{\"unam\": \"Guard\"}}");
    std::vector<FieldEdit> edits;
    for (const Json::Member& member : values->members())
        read_field_edits(run.session, schemas.of(kind), member, past_limits, edits);
    edit_type(run.session, schemas.of(kind), id, edits);
}

} // namespace farsight
