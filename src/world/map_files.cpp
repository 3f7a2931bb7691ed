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

// The edited parts that have bytes. One is made after each edit of a file, so all the names share one allocation.
class PartSource final : public Source {
public:
    explicit PartSource(std::size_t most_files) {
        constexpr std::size_t usual_name_length = 40;
        files_.reserve(most_files);
        names_.reserve(most_files * usual_name_length * 2);
    }

    // In the order of the keys.
    void add(const std::string& key, const Part& part) {
        files_.push_back({names_.size(), key.size(), part.bytes});
        names_.append(key).append(part.name);
    }

    std::optional<Bytes> read(std::string_view name) const override {
        const Bytes* bytes = find(name);
        return bytes ? std::optional(*bytes) : std::nullopt;
    }
    std::optional<u64> size_of(std::string_view name) const override {
        const Bytes* bytes = find(name);
        return bytes ? std::optional<u64>(bytes->size()) : std::nullopt;
    }
    std::vector<std::string> list() const override {
        std::vector<std::string> names;
        names.reserve(files_.size());
        for (const File& file : files_) names.push_back(names_.substr(file.start + file.length, file.length));
        return names;
    }
    std::size_t file_count() const override { return files_.size(); }
    std::string describe() const override { return "edited files"; }

private:
    struct File {
        std::size_t start; // in `names_`, where the name stands folded and then as it is spelled
        std::size_t length;
        std::shared_ptr<const Bytes> bytes;
    };

    const Bytes* find(std::string_view name) const {
        const std::string folded = fold_name(name);
        const auto key_of = [&](const File& file) { return std::string_view(names_).substr(file.start, file.length); };
        const auto found = std::ranges::lower_bound(files_, std::string_view(folded), {}, key_of);
        return found != files_.end() && key_of(*found) == folded ? found->bytes.get() : nullptr;
    }

    std::string names_;
    std::vector<File> files_; // by folded name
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
    const std::map<std::string, Part>& parts = map.map()->content.parts();
    auto written = std::make_shared<PartSource>(parts.size());
    std::vector<std::string> removed;
    for (const auto& [key, part] : parts) {
        if (part.edited && part.bytes) written->add(key, part);
        if (part.edited && !part.bytes && part.whole) removed.push_back(part.name);
    }
    if (written->file_count() == 0 && removed.empty()) return map.files;
    return std::make_shared<LayeredSource>(std::move(written), map.files, removed);
}

bool has_file_now(const Document& map, std::string_view name) {
    const Part* part = map.map()->content.part(name);
    if (part && part->edited && (part->bytes || part->whole)) return part->bytes != nullptr;
    return map.files->contains(name);
}

} // namespace farsight
