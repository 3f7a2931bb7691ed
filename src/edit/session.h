#pragma once

#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "edit/history.h"

namespace farsight {

class ObjectIndex;
class SymmetryKeeper;
enum class Symmetry : u8;

inline constexpr std::size_t default_history_bytes = std::size_t{256} << 20;

// Such a doodad does not follow the ground.
inline bool has_fixed_height(const Placement& placement) {
    return placement.kind == PlacementKind::doodad && (placement.flags & Placement::fixed_z_flag) != 0;
}
inline void set_fixed_height(Placement& placement, bool fixed) {
    placement.flags = (placement.flags & ~Placement::fixed_z_flag) | (fixed ? Placement::fixed_z_flag : 0);
}

// The only way in which an open document changes. Commands (brushes.h, objects.h, heightmaps.h) are functions over a
// session, and run inside a step; a step is what one undo takes back. The document must outlive the session.
class EditSession {
public:
    explicit EditSession(Document& document, std::size_t history_bytes = default_history_bytes);
    ~EditSession();

    const Document& document() const { return document_; }

    // One whole step. If `commands` throws, the document is as it was.
    // A step that changed nothing is dropped, unless the caller counts steps, as a script does.
    enum class IfEmpty { drop, keep };
    void run(std::string name, const std::function<void()>& commands, IfEmpty if_empty = IfEmpty::drop);
    // A step that lasts, such as a stroke or a drag. Beginning one commits any that is open.
    void begin(std::string name);
    void commit(IfEmpty if_empty = IfEmpty::drop);
    void cancel();
    bool in_step() const { return step_.has_value(); }

    // False if there was nothing to do. An open step is committed first.
    bool undo();
    bool redo();
    const History& history() const { return history_; }

    bool unsaved() const { return !history_.at_save() || (step_ && !step_->empty()); }
    void mark_saved() { history_.mark_saved(); }
    void mark_unsaved() { history_.forget_save(); }

    // While there is one, whatever a step does is repeated across the map; see symmetry.h. Throws InputError for one
    // that does not fit the document.
    void set_symmetry(Symmetry symmetry);
    Symmetry symmetry() const;

    // What has changed, and what the user should be told, since the last call.
    Changes take_changes();
    std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

    // --- For commands. `change` may write only inside `area`, which can overhang the grid or cross a wrap seam.
    // Heights, the pathing map and the objects on the ground follow.

    void change_corners(Rect area, const std::function<void(MapTerrain&)>& change);
    void change_heights(Rect area, const std::function<void(Heightfield&)>& change);
    void change_colour(Rect area, const std::function<void(Image&)>& change);
    // The size of the image that change_colour() will offer.
    ivec2 colour_size() const;

    // Flags that `change` sets or clears in `cells` stay so, whatever terrain and doodads call for. A map without a
    // pathing file gets one.
    void paint_pathing(Rect cells, const std::function<void(PathingMap&)>& change);

    // The pathing map follows doodads once a step ends. This brings it up to date before then.
    void follow_pathing();

    // A terrain of any size, tileset and lists, with the pathing map to go with it (see carried_pathing()). Objects
    // stay as they are.
    void replace_terrain(MapTerrain terrain, std::optional<PathingMap> pathing);

    // A map's other files; the catalogue and the assets follow. set_part() throws InputError for a file that could
    // not be read whole, since writing its value would lose the rest.
    template <class T>
    void set_part(T value, std::string_view file = {}) {
        set_parsed(part_from_value(std::move(value), file));
    }
    void set_file(std::string name, Bytes bytes);
    void remove_file(std::string name);
    void remove_files(std::span<const std::string> names);
    // Another program has changed these files of the stored map, none of which is a part. This is no step.
    void reload_art(std::shared_ptr<const Source> stored, std::span<const std::string> names, u64 disk_stamp);

    // These throw InputError for a kind whose file could not be read whole, and so cannot be written.
    PlacementId add(Placement placement);
    void replace(Placement placement);
    void remove(std::span<const PlacementId> ids);
    // For many removals in a row, which then take one pass in all. The objects leave index() at once, and the document
    // at settle(). Until then, only these two, index() and the beginning and committing of steps may be called.
    void remove_later(std::span<const PlacementId> ids);
    void settle();

    // Made on first use, and kept up to date from then on.
    const ObjectIndex& index();

    // What an edit has done beyond what was asked, which is news each time. Equal texts are taken as one.
    void notice(const std::string& text);
    // Each text is passed on once in a session.
    void notice_once(const std::string& text);

private:
    friend class SymmetryPause;

    struct Rider {
        Placement* placement;
        float ground_before;
    };

    Step& step();
    bool can_save(PlacementKind kind) const;
    void check_editable(PlacementKind kind);
    void keep(PlacementId id, const Placement* before);
    std::vector<Rider> riders_on(const std::vector<Rect>& areas);
    void carry(const std::vector<Rider>& riders);
    Rect follow_corners(Rect area);
    bool swap(Step* step);
    void set_parsed(Part part);
    void swap_in(Part part);
    std::string exchange(Part part);
    void follow(Changes changes);

    Document& document_;
    History history_;
    std::optional<Step> step_;
    std::shared_ptr<PathingKeeper> pathing_;
    std::unique_ptr<ObjectIndex> index_;
    std::unique_ptr<SymmetryKeeper> symmetry_;
    std::vector<PlacementId> leaving_;
    Changes changes_; // its placements in any order, until they are taken
    std::vector<std::string> notices_;
    std::vector<std::string> noticed_;
    std::array<u32, 2> next_creation_number_{}; // of doodads and of units
};

} // namespace farsight
