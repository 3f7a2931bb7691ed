#include "compare/records.h"

#include <unordered_set>

#include "compare/record_fields.h"
#include "formats/wts.h"

namespace farsight {
namespace {

constexpr std::array<std::string_view, 7> type_nouns{"Unit",    "Item", "Destructible", "Doodad",
                                                     "Ability", "Buff", "Upgrade"};

class RecordReader {
public:
    explicit RecordReader(const Document& map) : map_(map), strings_(map.part<StringTable>()) {}

    void read_properties(const MapInfo& info) {
        add("properties", {.kind = Record::Kind::properties, .label = "The map"}, info);
        for (std::size_t i = 0; i < info.players.size(); ++i) {
            const std::string label = fmt::format("Player {}", info.players[i].slot + i64{1});
            add(label, {.kind = Record::Kind::player, .label = label, .index = i}, info.players[i]);
        }
        for (std::size_t i = 0; i < info.forces.size(); ++i) {
            const MapForce& force = info.forces[i];
            const auto is_namesake = [&](const MapForce& other) {
                return resolved(other.name) == resolved(force.name);
            };
            const bool is_unique = std::ranges::count_if(info.forces, is_namesake) == 1;
            add(fmt::format("force {}\t{}", resolved(force.name), is_unique ? 0 : force.players),
                {.kind = Record::Kind::force, .label = fmt::format("Force {}", i + 1), .index = i}, force);
        }
    }

    void read_regions() {
        for (std::size_t i = 0; i < map_.regions().size(); ++i) {
            const Region& region = map_.regions()[i];
            add("region " + region.name, {Record::Kind::region, region.name, (region.min + region.max) / 2.0f, {}, i},
                region);
        }
    }

    void read_cameras() {
        for (std::size_t i = 0; i < map_.cameras().size(); ++i) {
            const MapCamera& camera = map_.cameras()[i];
            add("camera " + camera.name, {Record::Kind::camera, camera.name, camera.target, {}, i}, camera);
        }
    }

    void read_types(const ObjectData& data, ObjectFile file) {
        const std::string_view noun = type_nouns[static_cast<int>(file)];
        for (const std::vector<ObjectDefinition>* list : {&data.stock, &data.custom}) {
            for (const ObjectDefinition& type : *list) {
                const std::string label = fmt::format("{} {}", noun, (type.id ? type.id : type.base).text());
                Record& record = records[label];
                record.kind = Record::Kind::type;
                record.label = label;
                record.file = file;
                record.base = type.base;
                record.id = type.id;
                if (type.id) record.fields["base"] = type.base.text();
                for (const ObjectChange& change : type.changes) record.fields[field_name(change)] = text_of(change);
            }
        }
    }

    // Call last: a string that a field names is that field's text, and no record of its own.
    void read_strings() {
        for (const u32 number : strings_ ? strings_->numbers() : std::vector<u32>()) {
            if (named_.contains(number)) continue;
            records[string_key(number)] = {
                Record::Kind::string, string_reference(number), {}, {{"text", *strings_->find(number)}}, number};
        }
    }

    Records records;

private:
    template <class T>
    void add(std::string key, Record record, const T& value) {
        for (const RecordField<T>& field : record_fields<T>())
            record.fields[field.name] = field.prose ? resolved(value.*field.prose) : field.text(value);
        if (const int earlier = uses_of_key_[key]++; earlier > 0) key += fmt::format("\n{}", earlier);
        records.emplace(std::move(key), std::move(record));
    }

    std::string resolved(const std::string& stored) {
        const std::optional<u32> number = string_number(stored);
        if (!number || !strings_) return stored;
        named_.insert(*number);
        return strings_->resolve(stored);
    }

    std::string text_of(const ObjectChange& change) {
        if (const auto* text = std::get_if<std::string>(&change.value)) return resolved(*text);
        if (const auto* whole = std::get_if<i32>(&change.value)) return std::to_string(*whole);
        return fmt::format("{:.6g}", std::get<float>(change.value));
    }

    const Document& map_;
    const StringTable* strings_;
    std::unordered_set<u32> named_;
    std::unordered_map<std::string, int> uses_of_key_;
};

bool has_same_bytes(const std::string& file, std::initializer_list<const Document*> versions) {
    const auto bytes_in = [&](const Document* map) {
        const Part* part = map->map()->content.part(file);
        return part && part->bytes ? as_text(*part->bytes) : std::string_view();
    };
    return std::all_of(versions.begin(), versions.end(),
                       [&](const Document* map) { return bytes_in(map) == bytes_in(*versions.begin()); });
}

// What a renamed region, camera or force still has. Empty for the other records, whose keys do not change.
std::string anchor_of(const Record& record) {
    if (record.kind == Record::Kind::force) return "force " + record.fields.at("players");
    if (record.kind == Record::Kind::region) return "region " + record.fields.at("box");
    return record.kind == Record::Kind::camera ? "camera " + record.fields.at("target") : "";
}

void follow_by_anchor(Records& records, const Records& reference, std::string (*anchor)(const Record&)) {
    std::multimap<std::string, std::string> gone;
    for (const auto& [key, record] : reference) {
        if (!anchor(record).empty() && !records.contains(key)) gone.emplace(anchor(record), key);
    }
    std::vector<std::pair<std::string, std::string>> renames;
    for (const auto& [key, record] : records) {
        if (gone.empty() || reference.contains(key)) continue;
        if (auto earlier = gone.extract(anchor(record))) renames.emplace_back(key, std::move(earlier.mapped()));
    }
    for (const auto& [key, earlier] : renames) {
        auto entry = records.extract(key);
        entry.key() = earlier;
        records.insert(std::move(entry));
    }
}

} // namespace

std::string_view name_of(Section section) {
    constexpr std::array<std::string_view, 8> names{"terrain",    "objects",     "regions", "cameras",
                                                    "properties", "object_data", "strings", "files"};
    return names[static_cast<int>(section)];
}

std::string title_of(Section section) {
    std::string title(name_of(section));
    std::replace(title.begin(), title.end(), '_', ' ');
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

Section Record::section() const {
    switch (kind) {
        case Kind::region: return Section::regions;
        case Kind::camera: return Section::cameras;
        case Kind::type: return Section::object_data;
        case Kind::string: return Section::strings;
        default: return Section::properties;
    }
}

std::optional<std::string> Record::field(const std::string& name) const {
    const auto found = fields.find(name);
    return found == fields.end() ? std::nullopt : std::optional(found->second);
}

FileNames files_with_records(std::initializer_list<const Document*> versions) {
    const auto is_whole = [&](const std::string& file) {
        return std::all_of(versions.begin(), versions.end(), [&](const Document* map) {
            const Part* part = map->map()->content.part(file);
            return part ? part->whole && (part->bytes || file != "war3map.w3i") : file != "war3map.w3i";
        });
    };
    FileNames files;
    for (const char* file : {"war3map.w3i", "war3map.w3r", "war3map.w3c", "war3map.wts"}) {
        if (is_whole(file)) files.insert(file);
    }
    for (const ObjectFile kind : object_files) {
        const auto [main, skin] = files_of(kind);
        if (is_whole(main) && is_whole(skin)) files.insert({main, skin});
    }
    return files;
}

FileNames without_unchanged(FileNames files, std::initializer_list<const Document*> versions) {
    // Any field may name a string.
    if (!has_same_bytes("war3map.wts", versions)) return files;
    files.erase("war3map.wts");
    for (const ObjectFile kind : object_files) {
        const auto [main, skin] = files_of(kind);
        if (!has_same_bytes(main, versions) || !has_same_bytes(skin, versions)) continue;
        files.erase(main);
        files.erase(skin);
    }
    return files;
}

Records records_of(const Document& map, const FileNames& files) {
    RecordReader reader(map);
    if (files.contains("war3map.w3i")) reader.read_properties(*map.info());
    if (files.contains("war3map.w3r")) reader.read_regions();
    if (files.contains("war3map.w3c")) reader.read_cameras();
    for (const ObjectFile kind : object_files) {
        for (const std::string& file : files_of(kind)) {
            if (const auto* data = map.part<ObjectData>(file); data && files.contains(file))
                reader.read_types(*data, kind);
        }
    }
    if (files.contains("war3map.wts")) reader.read_strings();
    return std::move(reader.records);
}

void follow_renames(Records& records, const Records& reference) {
    follow_by_anchor(records, reference, anchor_of);
    follow_by_anchor(records, reference, [](const Record& record) {
        return record.kind == Record::Kind::force ? "force " + record.fields.at("name") : "";
    });
    follow_by_anchor(records, reference, [](const Record& record) {
        return record.kind == Record::Kind::force ? std::to_string(record.index) : "";
    });
}

std::string string_key(u32 number) {
    return fmt::format("string {:010}", number);
}

const Record* find_record(const Records& records, const std::string& key) {
    const auto found = records.find(key);
    return found == records.end() ? nullptr : &found->second;
}

std::vector<std::string> differing_fields(const Record* a, const Record* b) {
    if (a && b && a->fields == b->fields) return {};
    std::vector<std::string> names;
    if (a) {
        for (const auto& [name, text] : a->fields) {
            if (!b || b->field(name) != text) names.push_back(name);
        }
    }
    if (b) {
        for (const auto& [name, text] : b->fields) {
            if (!a || !a->fields.contains(name)) names.push_back(name);
        }
    }
    return names;
}

} // namespace farsight
