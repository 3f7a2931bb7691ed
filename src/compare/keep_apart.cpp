#include "compare/keep_apart.h"

#include <unordered_set>

#include "compare/new_uses.h"
#include "compare/object_fields.h"
#include "compare/object_match.h"
#include "compare/record_fields.h"
#include "compare/records.h"
#include "compare/renaming.h"
#include "edit/place_variables.h"
#include "formats/wts.h"
#include "world/map_types.h"

namespace farsight {
namespace {

std::set<FourCC> type_ids_in(const Document& map) {
    std::set<FourCC> ids;
    for (const ObjectFile kind : object_files) {
        for (const MapType& type : map_types(map, kind)) ids.insert(type.id);
    }
    return ids;
}

// No stock id has a digit in second place.
FourCC first_free_id(char letter, const std::set<FourCC>& taken) {
    for (std::size_t number = 0; number < std::size_t{10} * 36 * 36; ++number) {
        if (const FourCC id = counted_type_id(letter, number); !taken.contains(id)) return id;
    }
    fail("every id that starts with {} is taken", letter);
}

class Separator {
public:
    Separator(const Document& base, const Document& ours, const Document& theirs)
        : base_(base), ours_(ours), theirs_(theirs), renaming_(theirs), result_(theirs) {
        const FileNames files = without_unchanged(files_with_records({&base, &ours, &theirs}), {&base, &theirs});
        in_base_ = records_of(base, files);
        in_ours_ = records_of(ours, files);
        in_theirs_ = records_of(theirs, files);
        follow_renames(in_ours_, in_base_);
        follow_renames(in_theirs_, in_base_);
    }

    Document run(std::vector<std::string>& notes) {
        separate_types(notes);
        separate_strings();
        separate_names<RegionFile>("region ");
        separate_names<CameraFile>("camera ");
        separate_region_numbers();
        renaming_.follow_in_objects(result_.placements);
        separate_objects();
        renaming_.follow_in_files(result_);
        return std::move(result_);
    }

private:
    bool clashes(const std::string& key) const {
        const Record* own = find_record(in_ours_, key);
        const Record* other = find_record(in_theirs_, key);
        return own && other && !in_base_.contains(key) && own->fields != other->fields;
    }

    void separate_types(std::vector<std::string>& notes) {
        const std::set<FourCC> our_ids = type_ids_in(ours_);
        std::set<FourCC> taken = our_ids;
        taken.merge(type_ids_in(base_));
        taken.merge(type_ids_in(theirs_));
        // Two types that read the same still differ if they name one that was kept apart.
        std::set<FourCC> moved;
        const auto names_moved = [&](const Record& type) {
            return std::ranges::any_of(type.fields, [&](const auto& field) {
                return std::ranges::any_of(ids_listed_in(field.second), [&](FourCC id) { return moved.contains(id); });
            });
        };
        for (bool again = true; std::exchange(again, false);) {
            for (const auto& [key, type] : in_theirs_) {
                if (!type.id || in_base_.contains(key) || !our_ids.contains(type.id) || moved.contains(type.id))
                    continue;
                if (in_ours_.contains(key) && !clashes(key) && !names_moved(type)) continue;
                const FourCC fresh = first_free_id(type.id[0], taken);
                if (!renaming_.add_type(type.id, fresh)) continue;
                taken.insert(fresh);
                moved.insert(type.id);
                again = true;
                notes.push_back(fmt::format("{} of theirs is now {}, since ours made another with that id", type.label,
                                            fresh.text()));
            }
        }
    }

    void separate_strings() {
        const auto* base = base_.part<StringTable>();
        const auto* ours = ours_.part<StringTable>();
        const auto* theirs = theirs_.part<StringTable>();
        if (!ours || !theirs) return;
        u32 next = 0;
        for (const StringTable* table : {base, ours, theirs}) {
            for (const u32 number : table ? table->numbers() : std::vector<u32>()) next = std::max(next, number + 1);
        }
        for (const u32 number : theirs->numbers()) {
            const std::string key = string_key(number);
            const bool is_new =
                !base || !base->find(number) ||
                (in_theirs_.contains(key) && !in_base_.contains(key) && *base->find(number) != *theirs->find(number));
            if (is_new && ours->find(number) && *ours->find(number) != *theirs->find(number) &&
                renaming_.add_string(number, next))
                ++next;
        }
    }

    // Only the editor's own names, such as "Region 004", were given by number.
    template <class File>
    void separate_names(const std::string& key_start) {
        if (!theirs_.part<File>()) return;
        File file = *theirs_.part<File>();
        std::set<std::string> taken;
        for (const Document* map : {&base_, &ours_, &theirs_}) {
            for (std::size_t i = 0; map->part<File>() && i < map->part<File>()->list.size(); ++i)
                taken.insert(map->part<File>()->list[i].name);
        }
        constexpr std::size_t digits = 3;
        for (auto& entry : file.list) {
            const std::string stem = entry.name.substr(0, entry.name.find_last_not_of("0123456789") + 1);
            if (entry.name.size() != stem.size() + digits || !clashes(key_start + entry.name)) continue;
            auto renamed = entry;
            for (int number = 0; taken.contains(renamed.name); ++number)
                renamed.name = fmt::format("{}{:03}", stem, number);
            if (renaming_.add_word(variable_of(entry), variable_of(renamed)))
                entry.name = *taken.insert(renamed.name).first;
        }
        if (file != *theirs_.part<File>()) result_.map()->content.put(part_from_value(std::move(file)));
    }

    // Way gates name their region by number.
    void separate_region_numbers() {
        if (result_.regions().empty()) return;
        RegionFile file = *result_.part<RegionFile>();
        Records regions = records_of(result_, {"war3map.w3r"});
        follow_renames(regions, in_base_);
        std::unordered_set<i32> taken;
        i32 next = 0;
        for (const Region& region : ours_.regions()) taken.insert(region.number);
        for (const Document* map : {&ours_, &theirs_}) {
            for (const Region& region : map->regions()) next = std::max(next, region.number + 1);
        }
        std::unordered_map<i32, i32> numbers;
        for (const auto& [key, record] : regions) {
            i32& number = file.list[record.index].number;
            const Record* own = find_record(in_ours_, key);
            const i32 wanted = own ? ours_.regions()[own->index].number : taken.contains(number) ? next++ : number;
            if (wanted != number) numbers[std::exchange(number, wanted)] = wanted;
        }
        if (numbers.empty()) return;
        result_.map()->content.put(part_from_value(std::move(file)));
        for (Placement& object : result_.placements) {
            if (numbers.contains(object.unit.waygate)) object.unit.waygate = numbers[object.unit.waygate];
        }
    }

    // Each object takes the number that it will have in the merged map.
    void separate_objects() {
        const ThreeWayMatch match(base_.placements, ours_.placements, result_.placements);
        std::set<std::pair<PlacementKind, i32>> taken;
        std::map<PlacementKind, i32> next;
        for (const Document* map : {&base_, &ours_, &theirs_}) {
            for (const Placement& object : map->placements) {
                if (object.creation_number < std::numeric_limits<i32>::max() / 2)
                    next[object.kind] = std::max(next[object.kind], object.creation_number + 1);
            }
        }
        for (const Placement& object : ours_.placements) taken.emplace(object.kind, object.creation_number);
        for (std::size_t i = 0; i < result_.placements.size(); ++i) {
            Placement& object = result_.placements[i];
            const Placement& stored = theirs_.placements[i];
            if (object.kind == PlacementKind::terrain_doodad) continue;
            if (const Placement* own = match.ours_of_theirs(object)) {
                object.creation_number = own->creation_number;
            } else if (taken.contains({object.kind, object.creation_number})) {
                object.creation_number = next[object.kind]++;
            }
            if (object.creation_number == stored.creation_number && object.type == stored.type) continue;
            for (const char* noun : {"unit", "item", "dest"}) {
                if ((object.kind == PlacementKind::doodad) != (noun[0] == 'd')) continue;
                const auto name = [&](const Placement& of) {
                    return fmt::format("gg_{}_{}_{:04}", noun, of.type.text(), of.creation_number);
                };
                if (!renaming_.add_word(name(stored), name(object)))
                    fail("{} of theirs needs another number, which its custom script text has no room for",
                         name(stored));
            }
        }
    }

    const Document& base_;
    const Document& ours_;
    const Document& theirs_;
    Renaming renaming_;
    Document result_;
    Records in_base_;
    Records in_ours_;
    Records in_theirs_;
};

} // namespace

Document kept_apart(const Document& base, const Document& ours, const Document& theirs,
                    std::vector<std::string>& notes) {
    return Separator(base, ours, theirs).run(notes);
}

} // namespace farsight
