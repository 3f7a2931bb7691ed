#include "compare/diff.h"

#include "compare/corners.h"
#include "compare/frame.h"
#include "compare/loose_files.h"
#include "compare/object_fields.h"
#include "compare/object_match.h"
#include "compare/painted_cells.h"
#include "compare/text_merge.h"
#include "compare/value_text.h"
#include "edit/symmetry.h"
#include "edit/terrain_types.h"
#include "formats/map_lists.h"

namespace farsight {
namespace {

using Verb = Difference::Verb;
using Differences = std::vector<Difference>;

constexpr const char* frame_key = "frame";
constexpr const char* lists_key = "lists";
constexpr const char* painted_key = "painted pathing";

std::vector<FourCC> sorted_ids(std::vector<FourCC> ids) {
    std::sort(ids.begin(), ids.end());
    return ids;
}

void add_unless_equal(Difference& difference, const char* name, std::string before, std::string after) {
    if (before != after) difference.fields.push_back({name, std::move(before), std::move(after)});
}

void diff_frames(const Document& old_map, const Document& new_map, Differences& found) {
    const MapFrame before = frame_of(old_map);
    const MapFrame after = frame_of(new_map);
    Difference frame{.subject = "Size", .key = frame_key};
    add_unless_equal(frame, "ground", area_text(before.tiles), area_text(after.tiles));
    add_unless_equal(frame, "playable area", area_text(before.playable), area_text(after.playable));
    if (!frame.fields.empty()) found.push_back(std::move(frame));

    const MapTerrain& first = old_map.map()->terrain;
    const MapTerrain& second = new_map.map()->terrain;
    Difference lists{.subject = "Tileset", .key = lists_key};
    add_unless_equal(lists, "letter", value_text(first.tileset), value_text(second.tileset));
    add_unless_equal(lists, "grounds", value_text(sorted_ids(first.ground_ids)),
                     value_text(sorted_ids(second.ground_ids)));
    if (!lists.fields.empty()) found.push_back(std::move(lists));
}

void diff_corners(const WorldCorners& before, const WorldCorners& after, Differences& found) {
    const Rect shared = common_ground(before, after);
    std::vector<ivec2> changed;
    for (int y = shared.min.y; y < shared.max.y; ++y) {
        for (int x = shared.min.x; x < shared.max.x; ++x) {
            if (!means_the_same(before, after, {x, y})) changed.emplace_back(x, y);
        }
    }
    for (std::vector<ivec2>& corners : places_of(changed)) {
        found.push_back({.subject = corners_text(corners, before, after),
                         .place = after.position_of(middle_of(corners)),
                         .corners = std::move(corners)});
    }
}

// The way gate's field, if both lead to a region of one name.
FieldSet renumbered_gate(const Document& old_map, const Placement& before, const Document& new_map,
                         const Placement& after) {
    if (before.unit.waygate == after.unit.waygate) return 0;
    const auto was = std::ranges::find(old_map.regions(), before.unit.waygate, &Region::number);
    const auto is = std::ranges::find(new_map.regions(), after.unit.waygate, &Region::number);
    if (was == old_map.regions().end() || is == new_map.regions().end() || was->name != is->name) return 0;
    return FieldSet{1} << (std::ranges::find(object_fields(), std::string_view("way gate"), &ObjectField::name) -
                           object_fields().begin());
}

void diff_objects(const Document& old_map, const Document& new_map, Differences& found) {
    const ObjectMatch match(old_map.placements, new_map.placements);
    for (const Placement& object : new_map.placements) {
        const Placement* before = match.of(object);
        const FieldSet fields =
            before ? differing_fields(*before, object) & ~renumbered_gate(old_map, *before, new_map, object) : 0;
        if (before && fields == 0) continue;
        Difference& difference = found.emplace_back(Difference{.section = Section::objects,
                                                               .verb = !before                    ? Verb::added
                                                                       : fields == position_field ? Verb::moved
                                                                                                  : Verb::changed,
                                                               .subject = object_label(new_map, object),
                                                               .place = object.position,
                                                               .old_object = before ? before->id : 0,
                                                               .new_object = object.id});
        if ((fields & position_field) != 0) difference.old_place = before->position;
        for (std::size_t i = 0; fields >> i != 0; ++i) {
            const ObjectField& field = object_fields()[i];
            if ((fields >> i & 1) != 0)
                difference.fields.push_back({field.name, field.text(*before), field.text(object)});
        }
    }
    for (const Placement& object : old_map.placements) {
        if (match.of(object)) continue;
        found.push_back({.section = Section::objects,
                         .verb = Verb::removed,
                         .subject = object_label(old_map, object),
                         .place = object.position,
                         .old_object = object.id});
    }
}

struct RecordPair {
    RecordPair(const Document& old_map, const Document& new_map) {
        const FileNames files = without_unchanged(files_with_records({&old_map, &new_map}), {&old_map, &new_map});
        before = records_of(old_map, files);
        after = records_of(new_map, files);
        follow_renames(after, before);
    }
    Records before;
    Records after;
};

void diff_record(const std::string& key, const Record* before, const Record* after, Differences& found) {
    const Record& either = after ? *after : *before;
    Difference difference{.section = either.section(), .subject = either.label, .place = either.place, .key = key};
    if ((before && after) || either.always_exists()) {
        for (const std::string& name : differing_fields(before, after))
            difference.fields.push_back(
                {name, before ? before->field(name) : std::nullopt, after ? after->field(name) : std::nullopt});
        if (difference.fields.empty()) return;
    } else {
        difference.verb = after ? Verb::added : Verb::removed;
    }
    found.push_back(std::move(difference));
}

void diff_files(const Document& old_map, const Document& new_map, Differences& found) {
    const FileNames with_records = files_with_records({&old_map, &new_map});
    const LooseFiles before(old_map, with_records);
    const LooseFiles after(new_map, with_records);
    const bool has_cause = !found.empty();
    for (const std::string& key : before.differing(after)) {
        if (is_derived_file(key) && (has_cause || key == "war3map.imp")) continue;
        const std::optional<Bytes> first = before.read(key);
        const std::optional<Bytes> second = after.read(key);
        if (reads_the_same(key, first, second)) continue;
        Difference& difference = found.emplace_back(Difference{.section = Section::files,
                                                               .verb = !first    ? Verb::added
                                                                       : !second ? Verb::removed
                                                                                 : Verb::changed,
                                                               .subject = (second ? after : before).names().at(key),
                                                               .key = key});
        if (!first || !second) continue;
        if (is_text(as_text(*first)) && is_text(as_text(*second))) {
            const LineCounts lines = changed_lines(as_text(*first), as_text(*second));
            difference.fields.push_back({"lines", {}, fmt::format("+{} -{}", lines.added, lines.removed)});
        } else {
            add_unless_equal(difference, "bytes", value_text(first->size()), value_text(second->size()));
        }
    }
}

} // namespace

std::string_view name_of(Verb verb) {
    constexpr std::array<std::string_view, 4> names{"added", "removed", "moved", "changed"};
    return names[static_cast<int>(verb)];
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && (static_cast<u8>(text[length]) & 0xC0) == 0x80) --length;
    std::string line(text.substr(0, length));
    std::replace(line.begin(), line.end(), '\n', ' ');
    return length < text.size() ? line + "…" : line;
}

std::string Difference::details() const {
    std::string text;
    for (const auto& [name, before, after] : fields) {
        text += fmt::format("{}{} ", text.empty() ? "" : "; ", name);
        if (before) text += excerpt(*before) + " → ";
        text += after ? excerpt(*after) : "default";
    }
    return text;
}

Differences diff_maps(const Document& old_map, const Document& new_map) {
    if (!old_map.map() || !new_map.map()) fail("only maps can be compared");
    Differences found;
    diff_corners(WorldCorners(old_map.map()->terrain), WorldCorners(new_map.map()->terrain), found);
    diff_frames(old_map, new_map, found);
    diff_objects(old_map, new_map, found);
    const RecordPair records(old_map, new_map);
    for (const auto& [key, record] : records.after) diff_record(key, find_record(records.before, key), &record, found);
    for (const auto& [key, record] : records.before) {
        if (!records.after.contains(key)) diff_record(key, &record, nullptr, found);
    }
    if (const std::size_t cells = differing_painted_cells(old_map, new_map); cells > 0)
        found.push_back({.subject = fmt::format("{} cells of painted pathing", cells), .key = painted_key});
    diff_files(old_map, new_map, found);

    Differences by_section;
    for (int section = 0; section <= static_cast<int>(Section::files); ++section) {
        for (Difference& difference : found) {
            if (difference.section == static_cast<Section>(section)) by_section.push_back(std::move(difference));
        }
    }
    return by_section;
}

void take_back(EditSession& session, const Document& old_map, std::span<const Difference> differences) {
    const SymmetryPause pause(session);
    const Document& map = session.document();
    const MapTerrain& terrain = old_map.map()->terrain;
    std::vector<ivec2> corners;
    std::vector<PlacementId> added;
    std::vector<std::string> keys;
    std::vector<std::string> files;
    for (const Difference& difference : differences) {
        corners.insert(corners.end(), difference.corners.begin(), difference.corners.end());
        if (difference.section == Section::files) files.push_back(difference.key);
        if (difference.section > Section::objects && difference.section < Section::files)
            keys.push_back(difference.key);
        if (difference.section == Section::objects && difference.verb == Verb::added)
            added.push_back(difference.new_object);
    }
    session.remove(added);
    const auto has = [&](std::string_view key) {
        return std::ranges::any_of(
            differences, [&](const Difference& one) { return one.section == Section::terrain && one.key == key; });
    };
    if (has(frame_key)) {
        const Rect had = WorldCorners(map.map()->terrain).frame();
        take_frame(session, frame_of(old_map));
        const Rect restored = WorldCorners(terrain).frame();
        for (int y = restored.min.y; y < restored.max.y; ++y) {
            for (int x = restored.min.x; x < restored.max.x; ++x) {
                if (!had.contains({x, y})) corners.emplace_back(x, y);
            }
        }
    }

    const MapTerrain newer = map.map()->terrain;
    if (!take_corners(session, WorldCorners(terrain), corners).empty())
        fail("the map's list of grounds has no room for one that this needs");
    mend_seams(session, corners, WorldCorners(terrain), WorldCorners(newer));
    if (has(lists_key)) {
        if (terrain.tileset != map.tileset()) set_tileset(session, terrain.tileset, false);
        follow_ground_list(session, MapTerrain(map.map()->terrain), terrain);
    }

    if (!keys.empty()) {
        const RecordPair records(old_map, map);
        RecordTransfer transfer(session, old_map);
        for (const std::string& key : keys) {
            const Record* own = find_record(records.after, key);
            if (const Record* other = find_record(records.before, key); own || other) transfer.take(own, other);
        }
        transfer.finish();
    }
    if (!files.empty()) take_files(session, old_map, LooseFiles(old_map, {}), files);

    std::set<std::pair<PlacementKind, i32>> numbers;
    for (const Placement& object : map.placements) numbers.emplace(object.kind, object.creation_number);
    for (const Difference& difference : differences) {
        const Placement* before = old_map.find(difference.old_object);
        if (!before) continue;
        if (const Placement* now = map.find(difference.new_object)) {
            take_fields(session, now->id, old_map, *before, differing_fields(*before, *now));
        } else {
            take_object(session, old_map, *before, numbers.emplace(before->kind, before->creation_number).second);
        }
    }
    if (has(painted_key)) merge_painted_cells(session, Document(map), old_map);
}

} // namespace farsight
