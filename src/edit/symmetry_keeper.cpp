#include "edit/symmetry_keeper.h"

#include <set>

#include "edit/seams.h"
#include "edit/water.h"
#include "world/object_index.h"
#include "world/pathing/cells.h"
#include "world/water_level.h"

namespace farsight {
namespace {

struct CornerEdit {
    Corner before;
    Corner after;
};

// A stroke across an axis meets its own image. Then the greater change of each kind holds, which is the union of both.
Corner with_edits(Corner corner, const std::vector<CornerEdit>& edits) {
    const auto greatest = [&](auto member) -> const CornerEdit& {
        return *std::ranges::max_element(
            edits, {}, [&](const CornerEdit& edit) { return std::abs(edit.after.*member - edit.before.*member); });
    };
    const auto take = [&](auto member, auto... along) {
        const CornerEdit& edit = greatest(member);
        if (edit.after.*member == edit.before.*member) return;
        corner.*member = edit.after.*member;
        ((corner.*along = edit.after.*along), ...);
    };
    // By as much, not to as high, so that ground that was not symmetric gets no sharp edge.
    const CornerEdit& sculpted = greatest(&Corner::height);
    corner.height = static_cast<u16>(std::clamp<int>(corner.height + sculpted.after.height - sculpted.before.height, 0,
                                                     std::max(corner.height, Corner::highest_level)));
    take(&Corner::layer, &Corner::cliff_variation);
    take(&Corner::ground, &Corner::ground_variation);
    take(&Corner::cliff);
    take(&Corner::ramp);
    take(&Corner::blight);

    // Water outranks a bank, and the deeper bed the shallower.
    const CornerEdit* wettest = nullptr;
    for (const CornerEdit& edit : edits) {
        const auto water_of = [](const Corner& of) { return std::pair(of.water, of.water_level); };
        const auto rank = [](const Corner& of) { return std::pair(of.water, of.water ? -of.height : of.height); };
        if (water_of(edit.before) != water_of(edit.after) && (!wettest || rank(edit.after) > rank(wettest->after)))
            wettest = &edit;
    }
    if (wettest)
        std::tie(corner.water, corner.water_level, corner.height) =
            std::tie(wettest->after.water, wettest->after.water_level, wettest->after.height);
    return corner;
}

// Finds objects by where they were before the changes that are being repeated.
class EarlierObjects {
public:
    EarlierObjects(EditSession& session, const std::map<PlacementId, std::optional<Placement>>& touched)
        : session_(session), touched_(touched) {
        for (const auto& [id, before] : touched) {
            if (before && !std::isnan(before->position.x)) by_x_.emplace(before->position.x, &*before);
        }
    }

    // 0 for none. `taken` are passed over.
    PlacementId was_at(const Placement& like, vec2 place, const std::set<PlacementId>& taken) const {
        const auto fits = [&](const Placement& object) {
            return !taken.contains(object.id) && is_at(object, like, place);
        };
        for (auto entry = by_x_.lower_bound(place.x - Mirror::tolerance);
             entry != by_x_.end() && entry->first <= place.x + Mirror::tolerance; ++entry) {
            if (fits(*entry->second)) return entry->second->id;
        }
        for (const PlacementId id : around(place)) {
            if (!touched_.contains(id) && fits(*session_.document().find(id))) return id;
        }
        return 0;
    }
    // Of its type, where it stands now.
    std::vector<PlacementId> all_now_at(const Placement& like) const {
        std::vector<PlacementId> ids = around(like.position);
        std::erase_if(ids, [&](PlacementId id) { return !is_at(*session_.document().find(id), like, like.position); });
        return ids;
    }

private:
    static bool is_at(const Placement& object, const Placement& like, vec2 place) {
        return object.kind == like.kind && object.type == like.type &&
               glm::distance(vec2(object.position), place) <= Mirror::tolerance;
    }
    std::vector<PlacementId> around(vec2 place) const {
        std::vector<PlacementId> ids;
        session_.index().collect(place - Mirror::tolerance, place + Mirror::tolerance, ids);
        std::sort(ids.begin(), ids.end());
        return ids;
    }

    EditSession& session_;
    const std::map<PlacementId, std::optional<Placement>>& touched_;
    std::multimap<float, const Placement*> by_x_;
};

// A twin may differ on purpose, as in its drops or its way gate's region, so it takes only what was edited.
void keep_unedited_fields(Placement& image, const Placement& twin, const Placement& before, const Placement& now) {
    image.id = twin.id;
    image.creation_number = twin.creation_number;
    const auto keep = [&](auto... members) {
        ((image.*members = before.*members == now.*members ? twin.*members : image.*members), ...);
    };
    const auto keep_of_unit = [&](auto... members) {
        if (((before.unit.*members == now.unit.*members) && ...)) ((image.unit.*members = twin.unit.*members), ...);
    };
    using P = Placement;
    keep(&P::owner, &P::colour, &P::group, &P::life, &P::item_table, &P::item_sets);
    if (before.type == now.type) keep(&P::skin, &P::variation, &P::scale, &P::lights);
    using U = UnitFields;
    for (i32 U::* member :
         {&U::hit_points, &U::mana, &U::gold, &U::level, &U::strength, &U::agility, &U::intelligence, &U::waygate})
        keep_of_unit(member);
    keep_of_unit(&U::acquire_range);
    keep_of_unit(&U::inventory);
    keep_of_unit(&U::abilities);
    keep_of_unit(&U::random_mode, &U::random_level_and_class, &U::random_table, &U::random_column, &U::random_choices);
}

} // namespace

void SymmetryKeeper::note_corners(const MapTerrain& terrain, Rect area) {
    if (is_noting()) for_each_in(area, [&](ivec2 at) { corners_.try_emplace({at.x, at.y}, terrain.at(at.x, at.y)); });
}

void SymmetryKeeper::note_object(PlacementId id, const Placement* before) {
    if (!is_noting()) return;
    if (const auto [entry, fresh] = objects_.try_emplace(id); fresh && before) entry->second = *before;
}

void SymmetryKeeper::note_paint(ivec2 cell, u8 before, u8 after) {
    if (before != after) paint_.push_back({cell, static_cast<u8>(before ^ after), after});
}

void SymmetryKeeper::forget() {
    corners_.clear();
    objects_.clear();
    paint_.clear();
}

void SymmetryKeeper::repeat(EditSession& session) {
    if (!is_noting() || (corners_.empty() && objects_.empty() && paint_.empty())) return;
    ++pauses;
    try {
        session.settle();
        const Mirror mirror(session.document(), symmetry);
        repeat_corners(session, mirror);
        repeat_objects(session, mirror);
        repeat_paint(session, mirror);
    } catch (const InputError& error) {
        session.notice_once(fmt::format("The edit was not mirrored whole: {}", error.what()));
    }
    --pauses;
    forget();
}

void mend_mirrored(EditSession& session, const Mirror& mirror, const std::vector<ivec2>& put,
                   const std::function<void()>& write) {
    if (put.empty()) return;
    const MapTerrain before = session.document().map()->terrain;
    write();
    const auto was_too_high = [&](ivec2 a, ivec2 b) { return is_too_high(before, a, b); };
    const auto reason = [&](ivec2 at) {
        RampReason least = RampReason::in_straight_ramp;
        for (const PlanTurn turn : mirror.turns()) {
            const ivec2 other = mirror.corner_image(at, turn);
            if (before.all_corners().contains(other) && before.at(other.x, other.y).ramp)
                least = std::min(least, ramp_reason(before, other));
        }
        return least;
    };
    std::vector<ivec2> changed = mend_cliffs(session, put, {was_too_high, reason});
    changed.insert(changed.end(), put.begin(), put.end());
    const float water_offset = water_offset_of(session.document());
    bank_open_water(session, changed, [&](ivec2 wet, ivec2 beside) {
        return std::ranges::any_of(mirror.turns(), [&](PlanTurn turn) {
            return is_open_water(before, water_offset, mirror.corner_image(wet, turn),
                                 mirror.corner_image(beside, turn));
        });
    });
}

void SymmetryKeeper::repeat_corners(EditSession& session, const Mirror& mirror) const {
    const MapTerrain& terrain = session.document().map()->terrain;
    const auto edit_at = [&](ivec2 at) {
        const auto noted = corners_.find({at.x, at.y});
        return CornerEdit{noted == corners_.end() ? terrain.at(at.x, at.y) : noted->second, terrain.at(at.x, at.y)};
    };
    // Apart for each turn, since the images of a small stroke lie far from each other.
    std::vector<std::map<CornerKey, Corner>> results(mirror.turns().size());
    std::vector<std::pair<ivec2, bool>> boundaries;
    std::set<CornerKey> done;
    for (const auto& [key, before] : corners_) {
        const ivec2 at(key.first, key.second);
        const Corner& after = terrain.at(at.x, at.y);
        if (before == after) continue;
        for (std::size_t i = 1; before.boundary != after.boundary && i < results.size(); ++i)
            boundaries.emplace_back(mirror.square_image(at, 1, mirror.turns()[i]), after.boundary);
        if (done.contains(key)) continue;
        std::vector<std::pair<std::size_t, ivec2>> images;
        std::vector<CornerEdit> edits;
        for (std::size_t i = 0; i < results.size(); ++i) {
            const ivec2 other = mirror.corner_image(at, mirror.turns()[i]);
            if (!terrain.all_corners().contains(other) || !done.emplace(other.x, other.y).second) continue;
            images.emplace_back(i, other);
            edits.push_back(edit_at(other));
        }
        for (std::size_t n = 0; n < images.size(); ++n) {
            Corner result = with_edits(edits[n].before, edits);
            result.boundary = edits[n].after.boundary;
            if (result != edits[n].after) results[images[n].first][{images[n].second.x, images[n].second.y}] = result;
        }
    }

    for (const auto& [tile, closed] : boundaries) {
        if (!terrain.all_corners().contains(tile)) continue;
        const auto holds = [&key = std::as_const(tile)](const auto& result) { return result.contains({key.x, key.y}); };
        const auto found = std::ranges::find_if(results, holds);
        (found == results.end() ? results.back() : *found)
            .try_emplace({tile.x, tile.y}, terrain.at(tile.x, tile.y))
            .first->second.boundary = closed;
    }
    std::vector<std::vector<ivec2>> places;
    std::vector<ivec2> put;
    for (const std::map<CornerKey, Corner>& result : results) {
        std::vector<ivec2>& place = places.emplace_back();
        for (const auto& [key, corner] : result) put.push_back(place.emplace_back(key.first, key.second));
    }
    mend_mirrored(session, mirror, put, [&] {
        for (std::size_t i = 0; i < results.size(); ++i) {
            session.change_corners(bounds_of(places[i]), [&](MapTerrain& open) {
                for (const auto& [key, corner] : results[i]) open.at(key.first, key.second) = corner;
            });
        }
    });
}

void SymmetryKeeper::repeat_objects(EditSession& session, const Mirror& mirror) const {
    const Document& map = session.document();
    const EarlierObjects earlier(session, objects_);
    std::set<PlacementId> done;
    std::vector<PlacementId> leaving;
    for (const auto& [id, before] : objects_) {
        if (!done.insert(id).second) continue;
        const std::optional<Placement> now = map.find(id) ? std::optional(*map.find(id)) : std::nullopt;
        for (std::size_t i = 1; i < mirror.turns().size() && before != now; ++i) {
            const bool had_image = before && !mirror.repeats_a_place(before->position, i);
            const PlacementId twin =
                had_image ? earlier.was_at(*before, mirror.image(before->position, mirror.turns()[i]), done) : 0;
            // An object that had no twin there gets none now.
            if (had_image && twin == 0 && mirror.image(map, *before, i)) continue;
            std::optional<Placement> image =
                now && !mirror.repeats_a_place(now->position, i) ? mirror.image(map, *now, i) : std::nullopt;
            done.insert(twin);
            if (const Placement* other = map.find(twin); other && image) {
                keep_unedited_fields(*image, *other, *before, *now);
                session.replace(std::move(*image));
            } else if (other) {
                leaving.push_back(twin);
            } else if (image) {
                // The twin may be there already, unless it is that of another in the same place.
                const std::vector<PlacementId> there = earlier.all_now_at(*image);
                const auto spare = std::ranges::find_if(there, [&](PlacementId one) { return !done.contains(one); });
                const bool has_twin = spare != there.end() && there.size() >= earlier.all_now_at(*now).size();
                done.insert(has_twin ? *spare : session.add(std::move(*image)));
            }
        }
    }
    session.remove(leaving);
}

void SymmetryKeeper::repeat_paint(EditSession& session, const Mirror& mirror) const {
    const Rect all = all_cells(session.document().map()->terrain);
    for (std::size_t i = 1; i < mirror.turns().size() && !paint_.empty(); ++i) {
        std::vector<ivec2> cells;
        for (const Paint& paint : paint_)
            cells.push_back(mirror.square_image(paint.cell, cells_per_tile, mirror.turns()[i]));
        session.paint_pathing(bounds_of(cells), [&](PathingMap& pathing) {
            for (std::size_t n = 0; n < cells.size(); ++n) {
                if (!all.contains(cells[n])) continue;
                u8& cell = pathing.at(cells[n].x, cells[n].y);
                cell = with_flags(cell, paint_[n].bits, paint_[n].flags);
            }
        });
    }
}

} // namespace farsight
