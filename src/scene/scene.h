#pragma once

#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "art/library.h"
#include "scene/camera.h"
#include "scene/view_options.h"
#include "world/changes.h"

namespace farsight {

class Environment;
class Lamps;
class Terrain;
enum class Stance : u8;
struct Document;
struct Placement;

// A placement as it is drawn.
struct Instance {
    mat4 transform{1};
    vec3 centre{0}; // with `radius`, encloses it and its effects throughout its stand
    float radius = 0;
    vec3 tint{1};
    float scale = 1; // the largest of the three
    ModelId model = 0;
    PlacementId placement = 0;
    u32 look = 0; // see Scene::appearance
    int team = 0;
};

// A document mirrored as flat arrays of instances and their art. The document must outlive it, and stay in place.
// Needs no OpenGL, so it is built on a worker thread. To change the art mode, build another.
class Scene {
public:
    Scene(const Document& document, ArtMode art, Progress& progress,
          std::size_t texture_budget = default_texture_budget);

    // Call after the document changed. Returns the indices of the instances that are new or different: a removed
    // instance's index is taken over by the last one.
    std::vector<u32> apply(const Changes& changes);
    // False after the terrain was replaced or the map's art changed: build another scene then.
    bool can_follow(const Changes& changes) const;

    const Document& document() const { return *document_; }
    const ArtLibrary& library() const { return library_; }
    const Terrain& terrain() const { return *terrain_; }
    const Environment& environment() const { return *environment_; }
    const Lamps& lamps() const { return *lamps_; }
    std::span<const Instance> instances() const { return instances_; }
    const Instance* find(PlacementId id) const;
    const ArtModel& model(const Instance& instance) const { return library_.model(instance.model); }
    const Appearance& appearance(const Instance& instance) const { return looks_[instance.look].appearance; }
    // A hash of the placement's id, which picks its phase of animation. 0 for a model opened on its own.
    u32 salt(const Instance& instance) const;

    // The object whose triangles the ray meets first, unless the ground is in front of it.
    std::optional<PlacementId> pick(const Ray& ray, bool with_helpers = false) const;

private:
    struct Look {
        Appearance appearance;
        ModelId model = 0;
        Box reach;
    };
    std::vector<u32> looks_of(std::span<const Placement* const> placements, Progress& progress);
    std::vector<u32> looks_in(std::span<const Placement* const> placements, std::span<const Stance> stances,
                              Progress& progress);
    void outdate_looks(std::vector<const Placement*>& outdated);
    void check_splats(std::size_t first_look);
    Instance instance_of(const Placement& placement, u32 look) const;
    void follow_ground(const Rect& samples, std::vector<u32>& changed);

    const Document* document_;
    std::shared_ptr<const Assets> assets_;
    ArtLibrary library_;
    std::shared_ptr<Terrain> terrain_;
    std::shared_ptr<Environment> environment_;
    std::shared_ptr<Lamps> lamps_;
    std::vector<Look> looks_;
    std::unordered_map<std::string, u32> look_ids_;
    std::vector<Instance> instances_;
    std::unordered_map<PlacementId, u32> indices_;
};

} // namespace farsight
