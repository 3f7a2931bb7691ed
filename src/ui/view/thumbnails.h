#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "formats/placements.h"
#include "ui/kit/job.h"
#include "ui/kit/signal.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {

class OpenDocument;
class Workspace;

// Small pictures of object types. Their art is loaded on another thread, a batch at a time, into a scene of its own.
class Thumbnails {
public:
    static constexpr ivec2 size{128, 96};

    explicit Thumbnails(OpenDocument& open);
    ~Thumbnails();

    // Empty until it has been drawn. Ask every frame for those in sight, and then call update().
    Picture of(PlacementKind kind, FourCC type, const std::string& model);
    void update(Workspace& workspace);

private:
    using Type = std::tuple<PlacementKind, FourCC, std::string>;
    struct Batch;

    void start_batch(const Workspace& workspace);
    void draw_some(Workspace& workspace);

    Subscription subscription_;
    bool stale_ = false;
    std::map<Type, Picture> pictures_; // an empty one is under way, or could not be drawn
    std::vector<Type> in_sight_;
    Job<std::shared_ptr<Batch>> loading_;
    std::shared_ptr<Batch> batch_;
};

} // namespace farsight::ui
