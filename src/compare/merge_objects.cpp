#include "compare/frame.h"
#include "compare/merge_run.h"
#include "compare/object_fields.h"
#include "compare/object_match.h"
#include "edit/type_uses.h"
#include "world/script_link.h"

namespace farsight {
namespace {

std::string changes_text(const Placement& object, FieldSet fields) {
    std::string text;
    for (std::size_t i = 0; fields >> i != 0; ++i) {
        const ObjectField& field = object_fields()[i];
        if ((fields >> i & 1) != 0)
            text += fmt::format("{}{} {}", text.empty() ? "" : "; ", field.name, field.text(object));
    }
    return text;
}

class ObjectMerger {
public:
    explicit ObjectMerger(MergeRun& run) : run_(run), match_(run.objects) {}

    // What a side cut off with the ground under it, that side did not remove.
    void merge(const MapFrame& frame) {
        const MapFrame our_frame = frame_of(run_.ours);
        const MapFrame their_frame = frame_of(run_.theirs);
        const MapFrame base_frame = frame_of(run_.base);
        const auto is_cut = [&](const Placement& base, const MapFrame& by) {
            return base_frame.holds(base.position) && !by.holds(base.position);
        };

        std::vector<PlacementId> removed;
        for (const Placement& base : run_.base.placements) {
            const Placement* ours = match_.with_ours.of(base);
            if (!ours || match_.with_theirs.of(base) || is_cut(base, their_frame) || starts_kept_player(base)) continue;
            const FieldSet fields = differing_fields(base, *ours);
            if (fields == 0 || clash(base, "", changes_text(*ours, fields), "removed")) removed.push_back(ours->id);
        }
        run_.session.remove(removed);

        for (const Placement& theirs : run_.theirs.placements) {
            if (their_frame.holds(theirs.position) && !frame.holds(theirs.position)) continue;
            const Placement* base = match_.with_theirs.of(theirs);
            const FieldSet fields = base ? differing_fields(*base, theirs) : ~FieldSet{0};
            if (const Placement* ours = match_.ours_of_theirs(theirs)) {
                if (fields != 0) merge_fields(base, *ours, theirs, fields);
            } else if (!base || is_cut(*base, our_frame) || starts_kept_player(theirs) ||
                       (fields != 0 && clash(*base, "", "removed", changes_text(theirs, fields)))) {
                take_object(run_.session, run_.theirs, theirs, true);
            }
        }
        for (const auto& [kind, id] : run_.types_gone) {
            const std::vector<PlacementId> placed = placed_of_type(run_.session.document(), kind, id);
            if (!placed.empty())
                run_.report.notes.push_back(
                    fmt::format("the type {} is removed, and with it {} placed", id.text(), placed.size()));
            run_.session.remove(placed);
        }
    }

private:
    bool starts_kept_player(const Placement& object) const {
        return is_start_location(object) && run_.players_kept.contains(object.owner);
    }

    void merge_fields(const Placement* base, const Placement& ours, const Placement& theirs, FieldSet in_theirs) {
        FieldSet taken = in_theirs & differing_fields(ours, theirs);
        const FieldSet in_both = taken & (base ? differing_fields(*base, ours) : taken);
        for (std::size_t i = 0; in_both >> i != 0; ++i) {
            const ObjectField& field = object_fields()[i];
            if ((in_both >> i & 1) != 0 && !clash(ours, field.name, field.text(ours), field.text(theirs)))
                taken &= ~(FieldSet{1} << i);
        }
        if (taken != 0) take_fields(run_.session, ours.id, run_.theirs, theirs, taken);
    }

    bool clash(const Placement& object, const std::string& field, std::string ours, std::string theirs) {
        return run_.clash({Section::objects, fmt::format("object {} {}", object.id, field),
                           object_label(run_.ours, object), field, std::move(ours), std::move(theirs),
                           object.position});
    }

    MergeRun& run_;
    const ThreeWayMatch& match_;
};

} // namespace

void merge_objects(MergeRun& run, const MapFrame& frame) {
    ObjectMerger(run).merge(frame);
}

} // namespace farsight
