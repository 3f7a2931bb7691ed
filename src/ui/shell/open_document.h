#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "formats/placements.h"
#include "ui/kit/signal.h"
#include "ui/shell/host.h"

namespace farsight {
class EditSession;
class Scene;
struct Changes;
enum class Symmetry : u8;
} // namespace farsight

namespace farsight::ui {

class Autosave;
class Saving;

// What a worker thread prepares. The scene mirrors the document.
struct Loaded {
    std::shared_ptr<const GameData> game;
    std::shared_ptr<Warnings> warnings;
    std::shared_ptr<Document> document; // null if only the scene was built again
    std::shared_ptr<Scene> scene;
    std::size_t texture_budget = 0; // that the scene was built with
};

struct DocumentChange {
    const Changes& changes;
    std::span<const u32> instances; // of the scene, that are new or different
    bool new_scene = false;         // its model ids and looks are new, too
};

// The owner of an open document, with its history, selection, saving and scene. The document changes only through
// it, and the scene is never behind the document when one of its functions returns. It needs no window and no OpenGL.
class OpenDocument {
public:
    OpenDocument(Loaded loaded, Origin origin, Host& host);
    ~OpenDocument();
    OpenDocument(const OpenDocument&) = delete;
    OpenDocument& operator=(const OpenDocument&) = delete;

    const Document& document() const { return *document_; }
    // An edit or a change of art can replace it. One that was replaced lives until the next update().
    const Scene& scene() const { return *scene_; }
    const Warnings& warnings() const { return *warnings_; }
    const Origin& origin() const { return origin_; }
    Host& host() const { return host_; }

    using Commands = std::function<void(EditSession&)>;
    // One undo step. If the commands throw InputError, nothing changes, the user is told why, and it returns false.
    bool edit(std::string name, const Commands& commands);
    // The same as a part of a step that lasts, such as a stroke or a drag; a failure takes back the whole step.
    // `name` counts if no step is open. End it with commit() or cancel().
    bool extend(std::string name, const Commands& commands);
    // In place of what the open step has done so far, for a drag that starts afresh each frame. After a failure the
    // step stays open, and empty.
    bool redo_step(std::string name, const Commands& commands);
    void commit();
    void cancel();
    bool in_step() const;

    void undo();
    void redo();
    // Empty if there is no such step.
    std::string_view undo_name() const;
    std::string_view redo_name() const;
    bool unsaved() const;

    // Edits are repeated under it. One that does not fit the map is refused, and the user is told why.
    void set_symmetry(Symmetry symmetry);
    Symmetry symmetry() const;

    // While another thread reads the document, edits are refused.
    void lock(bool locked);
    bool locked() const;

    // The inspector shows the first. Objects that do not exist drop out by themselves.
    const std::vector<PlacementId>& selection() const { return selection_; }
    void select(std::vector<PlacementId> ids);
    void toggle_selected(PlacementId id);

    // Listeners hear of each change once the scene has followed it. They must not edit.
    [[nodiscard]] Subscription subscribe(Signal<DocumentChange>::Listener listener);
    // Rises with every change that is announced; for caches that are checked when they are next used.
    u64 revision() const { return revision_; }
    // For the length of `draw`, the scene also holds these objects. Only `follow` hears of their coming and going, so
    // nothing else ever meets them.
    void with_previews(std::span<const Placement> previews, const Signal<DocumentChange>::Listener& follow,
                       const std::function<void()>& draw);
    // The same document in other art.
    void replace_scene(std::shared_ptr<Scene> scene, std::size_t texture_budget);
    std::size_t texture_budget() const { return texture_budget_; }

    Saving& saving() const { return *saving_; }
    const Autosave& autosave() const { return *autosave_; }
    // Takes over where a copy of the document was stored.
    void mark_saved(const Document& copy);
    // Call often, even while the window is hidden: it finishes saves and keeps the recovery copy.
    void update();

private:
    bool attempt(const std::function<void()>& change);
    void publish();
    void announce(const DocumentChange& change);

    Host& host_;
    Origin origin_;
    std::shared_ptr<Document> document_;
    std::shared_ptr<Warnings> warnings_;
    std::shared_ptr<Scene> scene_;
    std::vector<std::shared_ptr<Scene>> replaced_scenes_;
    std::size_t texture_budget_;
    std::unique_ptr<EditSession> session_;
    std::vector<PlacementId> selection_;
    Signal<DocumentChange> changed_;
    u64 revision_ = 0;
    bool locked_ = false;
    std::unique_ptr<Saving> saving_;
    std::unique_ptr<Autosave> autosave_;
};

} // namespace farsight::ui
