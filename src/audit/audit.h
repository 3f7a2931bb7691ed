#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/map_lists.h"
#include "formats/placements.h"
#include "scene/camera.h"

// The lag finder: where a map is costly to draw, and what in it is probably a mistake.
namespace farsight {

class Assets;
class Catalogue;
class Progress;
class Scene;
struct Document;

// What the game would draw. Stand-ins count as objects and add to nothing else, for their real cost is unknown.
struct DrawCost {
    u64 objects = 0;
    u64 stand_ins = 0;
    u64 layers = 0;
    u64 triangles = 0; // once for each layer
    u64 particles = 0; // and ribbon pieces, alive at once

    // Only for ranking. The game pays a draw call for each layer, which is set against so many triangles or particles.
    double score() const {
        return static_cast<double>(objects + layers) + static_cast<double>(triangles) / 250 +
               static_cast<double>(particles) / 10;
    }
    DrawCost& operator+=(const DrawCost& other);
    bool operator==(const DrawCost&) const = default;
};

// The game's default camera, and its view on a 16:9 screen.
Camera game_camera(vec3 target);
View game_view(vec3 target);

// The cost of a game_view() aimed at the middle of each cell. West to east, southern row first.
struct HeatMap {
    ivec2 size{0};
    vec2 origin{0};
    float spacing = 0;
    std::vector<DrawCost> cells;

    const DrawCost& at(ivec2 cell) const { return cells[static_cast<std::size_t>(cell.y) * size.x + cell.x]; }
    vec2 centre_of(ivec2 cell) const { return origin + (vec2(cell) + 0.5f) * spacing; }
};

struct Hotspot {
    vec3 position{0};
    DrawCost cost;
    std::string costliest_model; // empty if only stand-ins are in view
    std::string region;          // the smallest that it lies in; empty if there is none
};

struct ModelCost {
    std::string name;
    std::string origin;
    bool stand_in = false;
    DrawCost each;
    DrawCost total;
    std::vector<PlacementId> placements;
};

struct TextureCost {
    std::string name;
    std::string origin;
    ivec2 size{0};
    std::string format;
    u64 bytes = 0; // with mip levels, before any budget
    std::vector<PlacementId> placements;
};

enum class FindingKind { stacked, buried, off_map, missing, unreadable, duplicate, unreferenced };
// "stacked", "off_map", ...
std::string_view name_of(FindingKind kind);
// "Stacked duplicates", "No reference found", ...
std::string_view title_of(FindingKind kind);

struct Finding {
    FindingKind kind = FindingKind::stacked;
    std::string subject; // an object's name or a file's
    std::string message;
    bool stand_in = false; // judged by a stand-in's shape
    bool doubtful = false; // a file that may be in use after all
    u64 bytes = 0;         // that removing the spare files would save
    std::vector<std::string> files;
    std::vector<PlacementId> placements;
};

struct Audit {
    HeatMap heat; // empty unless the document is a Warcraft map
    // Worst first.
    std::vector<Hotspot> hotspots;
    std::vector<ModelCost> models;
    std::vector<TextureCost> textures; // stand-ins are left out
    std::vector<Finding> findings;     // by kind
    std::vector<std::string> notes;    // what limits these results
};

// Everything that follows from what is placed. Quick enough to run between two frames.
Audit audit_scene(const Scene& scene);

// The findings that need every file of the map read. They do not change with edits, and need no scene, so a worker
// thread can look for them.
struct ImportAudit {
    using Users = std::map<std::string, std::vector<std::string>>;

    std::vector<Finding> findings;
    std::vector<std::string> notes;
    Users users; // by folded name, the files that name each
};
ImportAudit audit_imports(const Assets& assets, const Catalogue& catalogue, std::span<const Import> listed,
                          Progress& progress);

// The same for a map as it is now, as work that owns what it reads.
std::function<ImportAudit(Progress&)> import_audit_of(const Document& map);

// Also points each finding at the placements that use its files.
void add_import_audit(Audit& audit, const Scene& scene, const ImportAudit& imports);

// The stacked, buried and off-map objects; part of audit_scene().
std::vector<Finding> audit_placements(const Scene& scene);

} // namespace farsight
