#include "world/map_files.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "world/placement_layouts.h"

namespace farsight {
namespace {

class LayeredSource final : public Source {
public:
    LayeredSource(std::shared_ptr<const Source> above, std::shared_ptr<const Source> below,
                  const std::vector<std::string>& removed)
        : above_(std::move(above)), below_(std::move(below)) {
        for (const std::string& name : removed) {
            if (below_->contains(name) && !above_->contains(name)) removed_.insert(fold_name(name));
        }
    }

    std::optional<Bytes> read(std::string_view name) const override { return holder(name).read(name); }
    std::optional<u64> size_of(std::string_view name) const override { return holder(name).size_of(name); }
    std::vector<std::string> list() const override {
        std::vector<std::string> names = below_->list();
        std::erase_if(names, [&](const std::string& name) { return is_removed(name); });
        for (std::string& name : added()) names.push_back(std::move(name));
        return names;
    }
    std::size_t file_count() const override { return below_->file_count() + added().size() - removed_.size(); }
    std::string describe() const override { return below_->describe(); }
    const Provenance* provenance() const override { return below_->provenance(); }

private:
    bool is_removed(std::string_view name) const { return !removed_.empty() && removed_.contains(fold_name(name)); }
    const Source& holder(std::string_view name) const {
        return above_->contains(name) || is_removed(name) ? *above_ : *below_;
    }
    std::vector<std::string> added() const {
        std::vector<std::string> names = above_->list();
        std::erase_if(names, [&](const std::string& name) { return below_->contains(name); });
        return names;
    }

    std::shared_ptr<const Source> above_;
    std::shared_ptr<const Source> below_;
    std::set<std::string> removed_;
};

class PartSource final : public Source {
public:
    explicit PartSource(std::map<std::string, Part> parts) : parts_(std::move(parts)) {}

    std::optional<Bytes> read(std::string_view name) const override {
        const auto found = parts_.find(fold_name(name));
        return found == parts_.end() ? std::nullopt : std::optional(*found->second.bytes);
    }
    std::optional<u64> size_of(std::string_view name) const override {
        const auto found = parts_.find(fold_name(name));
        return found == parts_.end() ? std::nullopt : std::optional<u64>(found->second.bytes->size());
    }
    std::vector<std::string> list() const override {
        std::vector<std::string> names;
        for (const auto& [key, part] : parts_) names.push_back(part.name);
        return names;
    }
    std::string describe() const override { return "edited files"; }

private:
    std::map<std::string, Part> parts_;
};

bool is_as_stored(const Part& part, const Source& files) {
    try {
        return files.size_of(part.name) == part.bytes->size() && files.read(part.name) == *part.bytes;
    } catch (const InputError&) {
        return false; // the edit replaces a file that cannot be read
    }
}

} // namespace

FileChanges encode_map(const Document& document) {
    const Map& map = *document.map();
    const Source& stored = *document.files;
    FileChanges changes;
    MemorySource& files = *changes.written;
    files.add("war3map.w3e", write_terrain(map.terrain));
    if (map.pathing) files.add("war3map.wpm", write_pathing(*map.pathing));
    const std::size_t units = document.count(PlacementKind::unit);
    if (map.doodad_layout.complete && (document.placements.size() > units || stored.contains("war3map.doo")))
        files.add("war3map.doo", write_doodads(layout_to_write(document, PlacementKind::doodad), document.placements));
    if (map.unit_layout.complete && (units > 0 || stored.contains("war3mapUnits.doo")))
        files.add("war3mapUnits.doo", write_units(layout_to_write(document, PlacementKind::unit), document.placements));
    for (const auto& [key, part] : map.content.parts()) {
        if (!part.edited) continue;
        if (part.bytes && !is_as_stored(part, stored)) files.add(part.name, *part.bytes);
        if (!part.bytes && part.whole && stored.contains(part.name)) changes.removed.push_back(part.name);
    }
    return changes;
}

std::shared_ptr<const Source> layered(std::shared_ptr<const Source> above, std::shared_ptr<const Source> below) {
    return std::make_shared<LayeredSource>(std::move(above), std::move(below), std::vector<std::string>());
}

std::shared_ptr<const Source> layered(const FileChanges& changes, std::shared_ptr<const Source> below) {
    return std::make_shared<LayeredSource>(changes.written, std::move(below), changes.removed);
}

std::shared_ptr<const Source> current_files(const Document& map) {
    std::map<std::string, Part> written;
    std::vector<std::string> removed;
    for (const auto& [key, part] : map.map()->content.parts()) {
        if (part.edited && part.bytes) written.emplace(key, part);
        if (part.edited && !part.bytes && part.whole) removed.push_back(part.name);
    }
    if (written.empty() && removed.empty()) return map.files;
    return std::make_shared<LayeredSource>(std::make_shared<PartSource>(std::move(written)), map.files, removed);
}

} // namespace farsight
