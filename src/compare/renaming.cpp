#include "compare/renaming.h"

#include "compare/loose_files.h"
#include "compare/record_fields.h"
#include "compare/script_merge.h"
#include "core/text.h"
#include "formats/wts.h"
#include "world/map_files.h"

namespace farsight {
namespace {

// Calls visit(piece, is_word) for each run of letters and each run of anything else.
void for_each_piece(std::string_view text, const auto& visit) {
    while (!text.empty()) {
        const bool is_word = is_word_letter(text[0]);
        std::size_t length = 1;
        while (length < text.size() && is_word_letter(text[length]) == is_word) ++length;
        visit(text.substr(0, length), is_word);
        text.remove_prefix(length);
    }
}

// The trigger files are not text, but hold names as plain words.
bool may_name_things(const std::string& file) {
    return is_script_file(file) || file == "war3map.wtg" || file == "war3map.wct" || file.ends_with(".txt") ||
           file.ends_with(".ai");
}

} // namespace

std::string with_words_replaced(std::string_view text, const std::unordered_map<std::string, std::string>& words) {
    if (words.empty()) return std::string(text);
    std::string result;
    result.reserve(text.size());
    for_each_piece(text, [&](std::string_view piece, bool is_word) {
        const auto found = is_word ? words.find(std::string(piece)) : words.end();
        result += found == words.end() ? piece : found->second;
    });
    return result;
}

Renaming::Renaming(const Document& map) : map_(map) {}

const std::unordered_set<std::string>& Renaming::words_in(const char* file) {
    const auto [entry, fresh] = words_by_file_.try_emplace(file);
    if (const auto bytes = fresh ? current_files(map_)->read(file) : std::nullopt) {
        for_each_piece(as_text(*bytes), [&words = entry->second](std::string_view piece, bool is_word) {
            if (is_word) words.insert(lower(piece));
        });
    }
    return entry->second;
}

bool Renaming::add_word(const std::string& from, const std::string& to) {
    // That file gives the length of each text.
    if (from.size() != to.size() && words_in("war3map.wct").contains(lower(from))) return false;
    words_[from] = to;
    return true;
}

bool Renaming::add_type(FourCC from, FourCC to) {
    const std::string id = from.text();
    if (id.size() != 4 || !std::all_of(id.begin(), id.end(), is_word_letter)) return false;
    if (map_.info() && as_text(map_.info()->tables).find(id) != std::string_view::npos) return false;
    // A number in the script may be the id, or only look like it.
    u32 number = 0;
    for (const char letter : id) number = number << 8 | static_cast<u8>(letter);
    for (const char* file : {"war3map.j", "war3map.lua", "scripts\\war3map.j", "scripts\\war3map.lua"}) {
        for (const std::string& form :
             {fmt::format("{}", number), fmt::format("{:x}", number), fmt::format("{:#x}", number)}) {
            if (words_in(file).contains(form)) return false;
        }
    }
    types_[from] = to;
    return add_word(id, to.text());
}

bool Renaming::add_string(u32 from, u32 to) {
    if (!add_word(string_reference(from), string_reference(to))) return false;
    strings_[from] = to;
    return true;
}

std::string Renaming::renamed(std::string_view text) const {
    return with_words_replaced(text, words_);
}

FourCC Renaming::renamed(FourCC type) const {
    const auto found = types_.find(type);
    return found == types_.end() ? type : found->second;
}

void Renaming::follow_in_objects(std::vector<Placement>& placements) const {
    if (types_.empty()) return;
    const auto follow = [&](auto& entries) {
        for (auto& entry : entries) entry.type = renamed(entry.type);
    };
    follow(placements);
    for (Placement& object : placements) {
        object.skin = renamed(object.skin);
        for (ItemSet& set : object.item_sets) follow(set);
        follow(object.unit.inventory);
        follow(object.unit.abilities);
        follow(object.unit.random_choices);
    }
}

void Renaming::follow_in_files(Document& map) const {
    if (words_.empty()) return;
    MapContent& content = map.map()->content;
    const FileNames with_records = files_with_records({&map_});
    const auto change = [&]<class T>(const T* stored, const std::string& file, const auto& edit) {
        if (!stored || !with_records.contains(file)) return;
        T value = *stored;
        edit(value);
        if (!(value == *stored)) content.put(part_from_value(std::move(value), file));
    };

    // Tooltips name types, as in <A000,Dur1>.
    change(map_.part<StringTable>(), "war3map.wts", [&](StringTable& table) {
        for (const u32 number : table.numbers()) {
            const std::string text = renamed(*table.find(number));
            if (strings_.contains(number)) table.remove(number);
            const u32 kept_as = strings_.contains(number) ? strings_.at(number) : number;
            if (kept_as != number || text != *table.find(number)) table.set(kept_as, text);
        }
    });
    change(map_.info(), "war3map.w3i", [&](MapInfo& info) {
        for (const RecordField<MapInfo>& field : record_fields<MapInfo>()) {
            if (field.prose) info.*field.prose = renamed(info.*field.prose);
        }
        for (MapPlayer& player : info.players) player.name = renamed(player.name);
        for (MapForce& force : info.forces) force.name = renamed(force.name);
    });
    const auto follow_in_types = [&](ObjectData& data) {
        for (std::vector<ObjectDefinition>* list : {&data.stock, &data.custom}) {
            for (ObjectDefinition& type : *list) {
                type.id = renamed(type.id);
                for (ObjectChange& field : type.changes) {
                    field.end_mark = renamed(std::bit_cast<FourCC>(field.end_mark)).value;
                    // A path may be named after the type, and its file is not renamed.
                    auto* text = std::get_if<std::string>(&field.value);
                    if (text &&
                        (text->find_first_of("\\.") == std::string::npos || text->find('<') != std::string::npos))
                        *text = renamed(*text);
                }
            }
        }
    };
    for (const ObjectFile kind : object_files) {
        for (const std::string& file : files_of(kind)) change(map_.part<ObjectData>(file), file, follow_in_types);
    }

    const LooseFiles files(map_, with_records);
    for (const auto& [key, name] : files.names()) {
        if (!may_name_things(key)) continue;
        const Bytes bytes = files.read(key).value();
        if (const std::string text = renamed(as_text(bytes)); text != as_text(bytes))
            content.put({name, std::make_shared<const Bytes>(text.begin(), text.end())});
    }
}

} // namespace farsight
