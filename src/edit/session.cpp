#include "edit/session.h"

#include <set>

#include "core/limits.h"
#include "core/text.h"
#include "edit/pathing.h"
#include "edit/scripted_objects.h"
#include "edit/symmetry_keeper.h"
#include "storage/source.h"
#include "world/derived.h"
#include "world/lni_project.h"
#include "world/map_ground.h"
#include "world/object_index.h"
#include "world/pathing/pathing.h"
#include "world/water_level.h"

namespace farsight {
namespace {

void follow_doodads(EditSession& session, PathingKeeper* pathing, Document& document) {
    if (!pathing) return;
    for (const std::string& text : pathing->follow_objects(document)) session.notice_once(text);
}

} // namespace

EditSession::EditSession(Document& document, std::size_t history_bytes)
    : document_(document), history_(history_bytes), symmetry_(std::make_unique<SymmetryKeeper>()) {
    if (document.map() && document.map()->pathing) pathing_ = std::make_shared<PathingKeeper>(document);
    for (const Placement& placement : document.placements) {
        u32& next = next_creation_number_[placement.kind == PlacementKind::unit];
        if (placement.creation_number >= 0) next = std::max(next, static_cast<u32>(placement.creation_number) + 1);
    }
}

EditSession::~EditSession() = default;

void EditSession::run(std::string name, const std::function<void()>& commands, IfEmpty if_empty) {
    begin(std::move(name));
    try {
        commands();
    } catch (...) {
        cancel();
        throw;
    }
    commit(if_empty);
}

void EditSession::begin(std::string name) {
    commit();
    step_ = Step{.name = std::move(name)};
}

void EditSession::commit(IfEmpty if_empty) {
    if (!step_) return;
    symmetry_->repeat(*this);
    if (touches_start_locations(document_, step_->placements)) {
        settle();
        follow_start_locations(*this, step_->placements);
    }
    if (leaving_.empty()) {
        step_->drop_unchanged(document_);
        if (pathing_) step_->painted_pathing.drop_unchanged(pathing_->painted(), document_.map()->pathing->width);
        follow_doodads(*this, pathing_.get(), document_);
    }
    if (!step_->empty() || if_empty == IfEmpty::keep) history_.push(std::move(*step_));
    step_.reset();
    symmetry_->forget();
}

void EditSession::cancel() {
    if (step_) swap(&*step_);
    step_.reset();
    symmetry_->forget();
}

void EditSession::set_symmetry(Symmetry symmetry) {
    if (symmetry != Symmetry::off) std::ignore = Mirror(document_, symmetry);
    symmetry_->repeat(*this);
    symmetry_->symmetry = symmetry;
}

Symmetry EditSession::symmetry() const {
    return symmetry_->symmetry;
}

bool EditSession::undo() {
    commit();
    return swap(history_.go_back());
}

bool EditSession::redo() {
    commit();
    return swap(history_.go_forward());
}

bool EditSession::swap(Step* step) {
    if (!step) return false;
    settle();
    follow_doodads(*this, pathing_.get(), document_);
    Changes changes = step->swap_with(document_);
    if (step->whole_terrain) std::swap(pathing_, step->whole_terrain->keeper);
    if (!step->painted_pathing.empty()) {
        const Rect cells = step->painted_pathing.swap_with(pathing_->painted(), document_.map()->pathing->width);
        changes.ground = changes.ground.joined(tiles_of_cells(cells));
    }
    follow(std::move(changes));
    return true;
}

// Brings what is derived from the document up to date.
void EditSession::follow(Changes changes) {
    if (changes.whole) {
        document_.ground = ground_of(document_.map()->terrain);
        changes_.ground = changes.ground = document_.ground.samples();
    } else if (document_.map() && !changes.ground.empty()) {
        changes.ground = follow_corners(changes.ground);
    }
    if (changes.whole || !changes.files.empty()) changes.looks = refresh_looks(document_, changes);
    if (pathing_ && changes.looks) pathing_->follow_types(document_);
    for (const PlacementId id : std::exchange(changes.placements, {})) {
        if (index_) index_->update(id, document_.find(id));
        if (pathing_) pathing_->note(id);
        changes_.placements.push_back(id);
    }
    if (leaving_.empty()) follow_doodads(*this, pathing_.get(), document_);
    changes_.merge(changes);
}

Changes EditSession::take_changes() {
    symmetry_->repeat(*this);
    if (leaving_.empty()) follow_doodads(*this, pathing_.get(), document_);
    std::vector<PlacementId>& ids = changes_.placements;
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return std::exchange(changes_, {});
}

const ObjectIndex& EditSession::index() {
    if (!index_) {
        settle();
        index_ = std::make_unique<ObjectIndex>(document_);
    }
    return *index_;
}

void EditSession::follow_pathing() {
    follow_doodads(*this, pathing_.get(), document_);
}

void EditSession::replace_terrain(MapTerrain terrain, std::optional<PathingMap> pathing) {
    Map& map = *document_.map();
    follow_doodads(*this, pathing_.get(), document_);
    if (!step().whole_terrain) {
        // What this step has done to the corners so far is taken back, so that one swap restores them all.
        Rect touched = std::exchange(step().corners, {}).swap_with(map.terrain.corners, map.terrain.width);
        if (auto painted = std::exchange(step().painted_pathing, {}); !painted.empty())
            touched = touched.joined(tiles_of_cells(painted.swap_with(pathing_->painted(), map.pathing->width)));
        if (!touched.empty()) follow_corners(touched);
        step().whole_terrain = {std::move(map.terrain), std::move(map.pathing), std::move(pathing_)};
    }
    symmetry_->forget();
    map.terrain = std::move(terrain);
    map.pathing = std::move(pathing);
    pathing_ = nullptr;
    follow({.whole = true});
    pathing_ = map.pathing ? std::make_shared<PathingKeeper>(document_) : nullptr;
}

void EditSession::paint_pathing(Rect cells, const std::function<void(PathingMap&)>& change) {
    if (!document_.map()) fail("only a map has pathing");
    Map& map = *document_.map();
    cells = cells.clipped(all_cells(map.terrain));
    if (cells.empty()) return;
    if (!pathing_) replace_terrain(map.terrain, rebuilt_pathing(document_));
    follow_doodads(*this, pathing_.get(), document_);
    pathing_->painted().resize(map.pathing->cells.size());
    if (!step().whole_terrain) step().painted_pathing.keep(pathing_->painted(), all_cells(map.terrain).size(), cells);
    Bytes before;
    if (symmetry_->is_noting()) for_each_in(cells, [&](ivec2 at) { before.push_back(map.pathing->at(at.x, at.y)); });
    pathing_->paint(*map.pathing, cells, change);
    auto was = before.begin();
    if (!before.empty())
        for_each_in(cells, [&](ivec2 at) { symmetry_->note_paint(at, *was++, map.pathing->at(at.x, at.y)); });
    changes_.ground = changes_.ground.joined(tiles_of_cells(cells));
}

void EditSession::set_parsed(Part part) {
    const Part* current = document_.map() ? document_.map()->content.part(part.name) : nullptr;
    if (current && !current->whole)
        fail("{} could not be read whole, so it is kept as it is and cannot be edited", part.name);
    swap_in(std::move(part));
}

void EditSession::set_file(std::string name, Bytes bytes) {
    if (!document_.map()) fail("only a map holds files");
    Warnings damage;
    Part part = part_from_bytes(std::move(name), std::move(bytes), document_.map()->terrain, damage);
    for (const std::string& message : damage.messages()) notice_once(message);
    swap_in(std::move(part));
}

void EditSession::remove_file(std::string name) {
    swap_in({.name = std::move(name)});
}

void EditSession::remove_files(std::span<const std::string> names) {
    std::set<std::string> keys;
    for (const std::string& name : names) keys.insert(exchange({.name = name}));
    follow({.files = {keys.begin(), keys.end()}});
}

void EditSession::reload_art(std::shared_ptr<const Source> stored, std::span<const std::string> names, u64 disk_stamp) {
    std::set<std::string> keys;
    for (const std::string& name : names) keys.insert(fold_name(name));
    document_.files = std::move(stored);
    document_.disk_stamp = disk_stamp;
    follow({.files = {keys.begin(), keys.end()}});
}

void EditSession::swap_in(Part part) {
    follow({.files = {exchange(std::move(part))}});
}

// Returns the part's folded name.
std::string EditSession::exchange(Part part) {
    if (!document_.map()) fail("only a map holds files");
    std::string key = fold_name(part.name);
    for (const char* own : {"war3map.w3e", "war3map.wpm", "war3map.doo", "war3mapunits.doo"}) {
        if (key == own) fail("{} holds the map's terrain or objects, and cannot be replaced as a file", part.name);
    }
    refuse_change_outside_lni_map(*document_.files, part.name);
    Step& open = step();
    MapContent& content = document_.map()->content;
    // The history holds the stored bytes itself, since a save replaces the stored file.
    if (!content.part(key)) {
        if (auto stored = in_file(part.name, [&] { return document_.files->read(key); }))
            content.put({.name = part.name, .bytes = std::make_shared<const Bytes>(std::move(*stored))});
    }
    content.swap(part);
    open.parts.try_emplace(key, std::move(part));
    return key;
}

Step& EditSession::step() {
    if (!step_) throw std::logic_error("a command ran outside a step");
    return *step_;
}

Rect EditSession::follow_corners(Rect area) {
    const Rect written = update_ground(document_.ground, document_.map()->terrain, area);
    if (pathing_) pathing_->follow_corners(document_, area);
    return written.joined(area);
}

void EditSession::change_corners(Rect area, const std::function<void(MapTerrain&)>& change) {
    MapTerrain& terrain = document_.map()->terrain;
    area = area.clipped(terrain.all_corners());
    if (area.empty()) return;
    if (!step().whole_terrain) step().corners.keep(terrain.corners, {terrain.width, terrain.height}, area);
    symmetry_->note_corners(terrain, area);
    const std::vector<Rider> riders = riders_on({area.grown(1)});
    change(terrain);
    changes_.ground = changes_.ground.joined(follow_corners(area));
    carry(riders);
}

void EditSession::change_heights(Rect area, const std::function<void(Heightfield&)>& change) {
    Heightfield& ground = document_.ground;
    const std::vector<Rect> parts = stored_parts(area, {ground.width, ground.height}, ground.wrap);
    if (parts.empty()) return;
    for (const Rect& part : parts) {
        step().heights.keep(ground.heights, {ground.width, ground.height}, part);
        changes_.ground = changes_.ground.joined(part);
    }
    const std::vector<Rider> riders =
        riders_on(stored_parts(area.grown(1), {ground.width, ground.height}, ground.wrap));
    change(ground);
    carry(riders);
}

ivec2 EditSession::colour_size() const {
    const Image& image = document_.landscape()->colour;
    return image.empty() ? natural_colour_size(document_.ground) : ivec2(image.width, image.height);
}

void EditSession::change_colour(Rect area, const std::function<void(Image&)>& change) {
    const ivec2 size = colour_size();
    const std::vector<Rect> parts = stored_parts(area, size, document_.ground.wrap);
    if (parts.empty()) return;
    Image& image = document_.landscape()->colour;
    if (image.empty()) {
        step().whole_colour = Image();
        image = natural_colour(document_.ground, *document_.landscape());
        changes_.colour = {{0, 0}, size};
    }
    for (const Rect& part : parts) {
        if (!step().whole_colour) step().colour.keep(image.pixels, size, part);
        changes_.colour = changes_.colour.joined(part);
    }
    change(image);
}

std::vector<EditSession::Rider> EditSession::riders_on(const std::vector<Rect>& areas) {
    const Heightfield& ground = document_.ground;
    std::vector<PlacementId> ids;
    for (const Rect& area : areas) index().collect(ground.position_of(area.min - 1), ground.position_of(area.max), ids);
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    std::vector<Rider> riders;
    for (const PlacementId id : ids) {
        Placement& placement = *document_.find(id);
        if (can_save(placement.kind) && !has_fixed_height(placement))
            riders.push_back({&placement, resting_height(document_, placement)});
    }
    return riders;
}

void EditSession::carry(const std::vector<Rider>& riders) {
    for (const Rider& rider : riders) {
        Placement& placement = *rider.placement;
        const float ground = resting_height(document_, placement);
        if (ground == rider.ground_before) continue;
        step().placements.try_emplace(placement.id, placement);
        placement.position.z = ground + (placement.position.z - rider.ground_before);
        changes_.placements.push_back(placement.id);
    }
}

bool EditSession::can_save(PlacementKind kind) const {
    if (kind == PlacementKind::model) return document_.landscape() != nullptr;
    if (!document_.map()) return false;
    return (kind == PlacementKind::unit ? document_.map()->unit_layout : document_.map()->doodad_layout).complete;
}

void EditSession::check_editable(PlacementKind kind) {
    if (document_.is_lone_model()) fail("a model cannot be edited");
    if (document_.map() && kind == PlacementKind::model) fail("a map holds doodads and units, not loose models");
    if (!document_.map() && kind != PlacementKind::model) fail("a scene holds loose models, not doodads or units");
    if (!can_save(kind)) {
        fail("{} could not be read whole, so it is kept as it is and its objects cannot be edited",
             kind == PlacementKind::unit ? "war3mapUnits.doo" : "war3map.doo");
    }
}

void EditSession::keep(PlacementId id, const Placement* before) {
    if (const auto [entry, fresh] = step().placements.try_emplace(id); fresh && before) entry->second = *before;
    symmetry_->note_object(id, before);
    if (pathing_) pathing_->note(id);
    changes_.placements.push_back(id);
}

PlacementId EditSession::add(Placement placement) {
    check_editable(placement.kind);
    if (document_.placements.size() >= limits::placements) fail("the limit is {} objects", limits::placements);
    if (placement.kind == PlacementKind::doodad || placement.kind == PlacementKind::unit) {
        placement.creation_number = static_cast<i32>(next_creation_number_[placement.kind == PlacementKind::unit]++);
    }
    prepare_for_script(*this, nullptr, placement);
    keep(document_.next_id, nullptr);
    const PlacementId id = document_.add(std::move(placement));
    if (index_) index_->update(id, document_.find(id));
    return id;
}

void EditSession::replace(Placement placement) {
    Placement* current = document_.find(placement.id);
    if (!current) fail("there is no object {}", placement.id);
    check_editable(current->kind);
    prepare_for_script(*this, current, placement);
    keep(placement.id, current);
    *current = std::move(placement);
    if (index_) index_->update(current->id, current);
}

void EditSession::remove(std::span<const PlacementId> ids) {
    remove_later(ids);
    settle();
}

void EditSession::remove_later(std::span<const PlacementId> ids) {
    for (const PlacementId id : ids) {
        const Placement* current = document_.find(id);
        if (!current) fail("there is no object {}", id);
        check_editable(current->kind);
    }
    for (const PlacementId id : ids) {
        warn_if_named_by_script(*this, *document_.find(id));
        keep(id, document_.find(id));
        if (index_) index_->update(id, nullptr);
        leaving_.push_back(id);
    }
}

void EditSession::settle() {
    if (leaving_.empty()) return;
    std::sort(leaving_.begin(), leaving_.end());
    std::erase_if(document_.placements, [&](const Placement& placement) {
        return std::binary_search(leaving_.begin(), leaving_.end(), placement.id);
    });
    leaving_.clear();
    follow_doodads(*this, pathing_.get(), document_);
}

void EditSession::notice(const std::string& text) {
    if (std::ranges::find(notices_, text) == notices_.end()) notices_.push_back(text);
}

void EditSession::notice_once(const std::string& text) {
    if (std::ranges::find(noticed_, text) != noticed_.end()) return;
    noticed_.push_back(text);
    notices_.push_back(text);
}

} // namespace farsight
