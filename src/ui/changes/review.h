#pragma once

#include <filesystem>
#include <memory>

#include "render/overlays.h"

namespace farsight::ui {

class OtherMap;
class Workspace;

// The open map beside another version: a comparison or a merge.
class Review {
public:
    virtual ~Review() = default;

    // Every frame. False once it is over.
    virtual bool update(Workspace& workspace) = 0;
    // Its rows of the Changes tab.
    virtual void draw(Workspace& workspace) = 0;
    // What the view can flip to; null while it loads.
    virtual OtherMap* other() const = 0;
    // Such as "old map".
    virtual const char* name_of_other() const = 0;
    virtual const Overlays& overlays(bool flipped) const = 0;
};

std::unique_ptr<Review> start_comparison(Workspace& workspace, const std::filesystem::path& old_map);
std::unique_ptr<Review> start_merge(Workspace& workspace, const std::filesystem::path& base,
                                    const std::filesystem::path& theirs);

} // namespace farsight::ui
