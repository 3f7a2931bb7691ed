#include "compare/new_uses.h"

#include <algorithm>

#include "compare/object_fields.h"
#include "core/text.h"

namespace farsight {
namespace {

std::vector<FourCC> types_named_by(const Placement& object) {
    std::vector<FourCC> types{object.type, object.skin};
    const auto add = [&](const auto& entries) {
        for (const auto& entry : entries) types.push_back(entry.type);
    };
    for (const ItemSet& set : object.item_sets) add(set);
    add(object.unit.inventory);
    add(object.unit.abilities);
    add(object.unit.random_choices);
    return types;
}

template <class Users, class Key>
const std::string* user_in(const Users& users, const Key& key) {
    const auto found = users.find(key);
    return found == users.end() ? nullptr : &found->second;
}

} // namespace

std::vector<FourCC> ids_listed_in(std::string_view text) {
    std::vector<FourCC> ids;
    for (const std::string_view entry : split(text, ',')) {
        if (entry.size() == 4) ids.emplace_back(entry);
    }
    return ids;
}

void NewUses::add_objects(const Document& side, const ObjectMatch& with_base) {
    for (const Placement& object : side.placements) {
        const Placement* base = with_base.of(object);
        if (base && differing_fields(*base, object) == 0) continue;
        const std::vector<FourCC> old_types = base ? types_named_by(*base) : std::vector<FourCC>();
        for (const FourCC type : types_named_by(object)) {
            if ((type == object.type || std::ranges::count(old_types, type) == 0) && !types_.contains(type))
                types_[type] = object_label(side, object);
        }
        if (object.unit.waygate < 0 || (base && base->unit.waygate == object.unit.waygate)) continue;
        const auto region = std::ranges::find(side.regions(), object.unit.waygate, &Region::number);
        regions_.try_emplace(region - side.regions().begin(), object_label(side, object));
    }
}

void NewUses::add_types(const Records& side, const Records& base) {
    for (const auto& [key, type] : side) {
        if (type.kind != Record::Kind::type) continue;
        const Record* old = find_record(base, key);
        for (const std::string& field : differing_fields(old, &type)) {
            const std::string text = type.field(field).value_or("");
            const std::string old_text = old ? old->field(field).value_or("") : "";
            const std::vector<FourCC> old_ids = ids_listed_in(old_text);
            for (const FourCC id : ids_listed_in(text)) {
                if (std::ranges::count(old_ids, id) == 0) types_.try_emplace(id, type.label);
            }
            for (const std::string_view path : split(text, ',')) {
                if (path.find_first_of("\\/.") != std::string_view::npos)
                    files_.try_emplace(fold_name(without_extension(path)), type.label);
            }
        }
    }
}

const std::string* NewUses::user_of(const Record& record) const {
    if (record.kind == Record::Kind::region) return user_in(regions_, record.index);
    return record.kind == Record::Kind::type && record.id ? user_in(types_, record.id) : nullptr;
}

const std::string* NewUses::user_of_file(std::string_view folded_name) const {
    return user_in(files_, without_extension(folded_name));
}

} // namespace farsight
