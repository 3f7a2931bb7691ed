#include <algorithm>
#include <unordered_map>

#include "compare/record_fields.h"
#include "compare/records.h"
#include "edit/places.h"
#include "formats/wts.h"

namespace farsight {
namespace {

// A part that is copied when first asked for, and stored if it was.
template <class T>
class DraftPart {
public:
    T& of(const Document& map, const std::string& file) {
        const T* stored = map.part<T>(file);
        return value_ ? *value_ : value_.emplace(stored ? *stored : T());
    }
    T* value() { return value_ ? &*value_ : nullptr; }
    void store(EditSession& session, const std::string& file) {
        if (value_) session.set_part(std::move(*value_), file);
    }

private:
    std::optional<T> value_;
};

template <class T>
void erase_indices(std::vector<T>& list, const std::set<std::size_t>& indices) {
    std::size_t index = 0;
    std::erase_if(list, [&](const T&) { return indices.contains(index++); });
}

// Types by their record's id, or their base if they are stock.
class TypeFinder {
public:
    explicit TypeFinder(const ObjectData& data) {
        for (std::size_t i = 0; i < data.stock.size(); ++i) stock_[data.stock[i].base] = i;
        for (std::size_t i = 0; i < data.custom.size(); ++i) custom_[data.custom[i].id] = i;
    }
    const ObjectDefinition* find(const ObjectData& data, const Record& type) const {
        const auto& places = type.id ? custom_ : stock_;
        const auto found = places.find(type.id ? type.id : type.base);
        return found == places.end() ? nullptr : &(type.id ? data.custom : data.stock)[found->second];
    }
    ObjectDefinition& find_or_add(ObjectData& data, const Record& type) {
        std::vector<ObjectDefinition>& list = type.id ? data.custom : data.stock;
        const auto [place, fresh] =
            (type.id ? custom_ : stock_).try_emplace(type.id ? type.id : type.base, list.size());
        return fresh ? list.emplace_back(ObjectDefinition{type.base, type.id}) : list[place->second];
    }

private:
    std::unordered_map<FourCC, std::size_t> stock_;
    std::unordered_map<FourCC, std::size_t> custom_;
};

} // namespace

struct RecordTransfer::Draft {
    struct TypeFile {
        ObjectData data;
        TypeFinder finder{data};
        std::set<FourCC> removed;
    };

    EditSession& session;
    const Document& source;
    const Document& map = session.document();
    DraftPart<MapInfo> info_part;
    DraftPart<RegionFile> regions_part;
    DraftPart<CameraFile> cameras_part;
    DraftPart<StringTable> strings_part;
    std::map<std::string, TypeFile> type_files;
    std::map<std::string, TypeFinder> source_finders;
    std::map<Record::Kind, std::set<std::size_t>> removed;
    std::optional<std::unordered_map<u32, int>> string_uses;

    MapInfo& info() { return info_part.of(map, "war3map.w3i"); }
    RegionFile& regions() { return regions_part.of(map, "war3map.w3r"); }
    CameraFile& cameras() {
        CameraFile& file = cameras_part.of(map, "war3map.w3c");
        settle_camera_form(file, map);
        return file;
    }
    StringTable& strings() { return strings_part.of(map, "war3map.wts"); }

    // Changing a string that several fields name would change them all.
    bool is_shared(u32 number) {
        if (!string_uses) {
            string_uses.emplace();
            if (map.info()) count_string_uses(*map.info());
            for (const ObjectFile kind : object_files) {
                for (const std::string& file : files_of(kind)) {
                    if (const auto* data = map.part<ObjectData>(file)) count_string_uses(*data);
                }
            }
        }
        return (*string_uses)[number] > 1;
    }
    void count_string_use(const std::string& text) {
        if (const std::optional<u32> number = string_number(text)) ++(*string_uses)[*number];
    }
    void count_string_uses(const MapInfo& stored) {
        for (const RecordField<MapInfo>& field : record_fields<MapInfo>()) {
            if (field.prose) count_string_use(stored.*field.prose);
        }
        for (const MapPlayer& player : stored.players) count_string_use(player.name);
        for (const MapForce& force : stored.forces) count_string_use(force.name);
    }
    void count_string_uses(const ObjectData& data) {
        for (const std::vector<ObjectDefinition>* list : {&data.stock, &data.custom}) {
            for (const ObjectDefinition& type : *list) {
                for (const ObjectChange& change : type.changes) {
                    if (const auto* text = std::get_if<std::string>(&change.value)) count_string_use(*text);
                }
            }
        }
    }

    // What to store in place of `own` so that it reads as `other` does in the source.
    std::string with_text_of(const std::string& own, const std::string& other) {
        const auto* table = source.part<StringTable>();
        const std::optional<u32> theirs = string_number(other);
        const std::string* text = theirs && table ? table->find(*theirs) : nullptr;
        if (!text) {
            release(own);
            return other;
        }
        if (const auto ours = string_number(own); ours && !is_shared(*ours)) {
            strings().set(*ours, *text);
            return own;
        }
        // The script may name it too, so it keeps its number if it can.
        const std::string* taken = strings().find(*theirs);
        if (taken && *taken != *text) return string_reference(fresh_string(*text));
        strings().set(*theirs, *text);
        return other;
    }
    u32 fresh_string(const std::string& text) {
        if (!next_string) {
            const auto* theirs = source.part<StringTable>();
            for (const StringTable* table : {theirs, &std::as_const(strings())}) {
                for (const u32 number : table->numbers()) next_string = std::max(next_string, number + 1);
            }
        }
        strings().set(next_string, text);
        return next_string++;
    }
    u32 next_string = 0;

    // A string that only this field named goes with it, if it is gone from the source too.
    void release(const std::string& own) {
        const auto* table = source.part<StringTable>();
        const std::optional<u32> number = string_number(own);
        if (number && !is_shared(*number) && !(table && table->find(*number))) strings().remove(*number);
    }

    template <class T>
    void copy_field(T& to, const T& from, const std::string& name) {
        for (const RecordField<T>& field : record_fields<T>()) {
            if (field.name != name) continue;
            if (field.prose) {
                to.*field.prose = with_text_of(to.*field.prose, from.*field.prose);
            } else {
                field.copy(to, from);
            }
        }
    }

    template <class T>
    T copy_of(const T& from) {
        T value = from;
        value.name = with_text_of({}, from.name);
        return value;
    }

    // Null for a skin file that the map does not have.
    TypeFile* type_file(ObjectFile kind, bool skin) {
        const std::string file = files_of(kind)[skin];
        if (const auto found = type_files.find(file); found != type_files.end()) return &found->second;
        const auto* stored = map.part<ObjectData>(file);
        if (!stored && skin) return nullptr;
        const auto* other = source.part<ObjectData>(file);
        return &type_files.try_emplace(file, stored ? *stored : ObjectData{other ? other->version : 2}).first->second;
    }

    const ObjectChange* source_change(const Record& type, const std::string& field, bool& in_skin) {
        const ObjectChange* found = nullptr;
        for (const bool skin : {false, true}) {
            const std::string file = files_of(type.file)[skin];
            const auto* data = source.part<ObjectData>(file);
            const ObjectDefinition* definition =
                data ? source_finders.try_emplace(file, *data).first->second.find(*data, type) : nullptr;
            for (std::size_t i = 0; definition && i < definition->changes.size(); ++i) {
                if (field_name(definition->changes[i]) != field) continue;
                found = &definition->changes[i];
                in_skin = skin;
            }
        }
        return found;
    }

    // A skin file lists the same types as its main file.
    void take_type_field(const Record& type, const std::string& field) {
        bool in_skin = false;
        const ObjectChange* change = source_change(type, field, in_skin);
        std::string own_text;
        for (const bool skin : {false, true}) {
            TypeFile* file = type_file(type.file, skin);
            if (!file) continue;
            ObjectDefinition& definition = file->finder.find_or_add(file->data, type);
            if (field == "base") definition.base = type.base;
            std::erase_if(definition.changes, [&](const ObjectChange& own) {
                if (field_name(own) != field) return false;
                if (const auto* text = std::get_if<std::string>(&own.value)) own_text = *text;
                return true;
            });
        }
        if (!change) return release(own_text);
        TypeFile* skin = in_skin ? type_file(type.file, true) : nullptr;
        TypeFile& file = skin ? *skin : *type_file(type.file, false);
        ObjectChange& copy = file.finder.find_or_add(file.data, type).changes.emplace_back(*change);
        copy.set = 0;
        if (auto* text = std::get_if<std::string>(&copy.value)) *text = with_text_of(own_text, *text);
    }

    void remove_type(const Record& type) {
        for (const bool skin : {false, true}) {
            TypeFile* file = type_file(type.file, skin);
            const ObjectDefinition* definition = file ? file->finder.find(file->data, type) : nullptr;
            if (!definition) continue;
            for (const ObjectChange& change : definition->changes) {
                if (const auto* text = std::get_if<std::string>(&change.value)) release(*text);
            }
            file->removed.insert(type.id);
        }
    }

    void add(const Record& other) {
        switch (other.kind) {
            case Record::Kind::player: info().players.push_back(copy_of(source.info()->players[other.index])); break;
            case Record::Kind::force: info().forces.push_back(copy_of(source.info()->forces[other.index])); break;
            case Record::Kind::region: regions().add(source.regions()[other.index]); break;
            case Record::Kind::camera: cameras().add(source.cameras()[other.index]); break;
            case Record::Kind::string: strings().set(other.index, other.fields.at("text")); break;
            default:
                for (const auto& [field, text] : other.fields) take_type_field(other, field);
        }
    }

    void remove(const Record& own) {
        if (own.kind == Record::Kind::type) return remove_type(own);
        if (own.kind == Record::Kind::string) {
            strings().remove(own.index);
            return;
        }
        if (own.kind == Record::Kind::player) release(info().players[own.index].name);
        if (own.kind == Record::Kind::force) release(info().forces[own.index].name);
        removed[own.kind].insert(own.index);
    }
};

RecordTransfer::RecordTransfer(EditSession& session, const Document& source) : draft_(new Draft{session, source}) {}
RecordTransfer::~RecordTransfer() = default;

void RecordTransfer::take(const Record* own, const Record* other) {
    if (!own) return draft_->add(*other);
    if (!other && !own->always_exists()) return draft_->remove(*own);
    for (const std::string& field : differing_fields(own, other)) take_field(own, other, field);
}

void RecordTransfer::take_field(const Record* own, const Record* other, const std::string& field) {
    Draft& draft = *draft_;
    const Document& source = draft.source;
    const Record& either = other ? *other : *own;
    if (either.kind == Record::Kind::type) return draft.take_type_field(either, field);
    switch (either.kind) {
        case Record::Kind::player:
            return draft.copy_field(draft.info().players[own->index], source.info()->players[either.index], field);
        case Record::Kind::force:
            return draft.copy_field(draft.info().forces[own->index], source.info()->forces[either.index], field);
        case Record::Kind::region:
            return draft.copy_field(draft.regions().list[own->index], source.regions()[either.index], field);
        case Record::Kind::camera:
            return draft.copy_field(draft.cameras().list[own->index], source.cameras()[either.index], field);
        case Record::Kind::string: return draft.add(either);
        default: return draft.copy_field(draft.info(), *source.info(), field);
    }
}

void RecordTransfer::finish() {
    using enum Record::Kind;
    Draft& draft = *draft_;
    if (draft.removed.contains(player)) erase_indices(draft.info().players, draft.removed[player]);
    if (draft.removed.contains(force)) erase_indices(draft.info().forces, draft.removed[force]);
    if (draft.removed.contains(region)) erase_indices(draft.regions().list, draft.removed[region]);
    if (draft.removed.contains(camera)) erase_indices(draft.cameras().list, draft.removed[camera]);
    if (MapInfo* info = draft.info_part.value(); info && info->players.size() != draft.map.info()->players.size())
        std::ranges::sort(info->players, {}, &MapPlayer::slot);

    draft.strings_part.store(draft.session, "war3map.wts");
    draft.info_part.store(draft.session, "war3map.w3i");
    draft.regions_part.store(draft.session, "war3map.w3r");
    draft.cameras_part.store(draft.session, "war3map.w3c");
    for (auto& [name, file] : draft.type_files) {
        std::erase_if(file.data.custom,
                      [&removed = file.removed](const ObjectDefinition& one) { return removed.contains(one.id); });
        draft.session.set_part(std::move(file.data), name);
    }
}

} // namespace farsight
