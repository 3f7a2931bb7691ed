#include "save/derived_files.h"

#include <functional>

#include "save/minimap_and_shadows.h"
#include "save/script/patcher.h"

namespace farsight {
namespace {

// `files` is the map as it will be saved so far. What a step adds to `derived` takes its place there. It may run on
// any thread, and more than once for the same edits.
using DeriveFiles =
    std::function<void(const Document& map, const Source& files, MemorySource& derived, Warnings& warnings)>;

// In order: each sees the files of those before it.
std::vector<DeriveFiles> derivations() {
    return {derive_script, derive_minimap_and_shadows};
}

} // namespace

FileChanges changes_to_save(const Document& map, const std::shared_ptr<const Source>& stored, Warnings& warnings) {
    FileChanges changes = encode_map(map);
    for (const DeriveFiles& derive : derivations()) derive(map, *layered(changes, stored), *changes.written, warnings);
    std::erase_if(changes.removed, [&](const std::string& name) { return changes.written->contains(name); });
    return changes;
}

} // namespace farsight
