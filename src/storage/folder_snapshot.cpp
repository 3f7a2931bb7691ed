#include "storage/folder_snapshot.h"

#include <algorithm>
#include <unordered_map>

#include "core/text.h"
#include "platform/paths.h"
#include "storage/map_names.h"
#include "storage/odd_names.h"
#include "storage/provenance.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

class FolderSnapshot final : public Source {
public:
    FolderSnapshot(const fs::path& root, const CopyBudget& budget, std::shared_ptr<const Source> campaign)
        : live_(open_folder(root)), provenance_{.campaign = std::move(campaign)} {
        add_folder(root, "");
        take_copies(blobs_, budget);
    }

    std::optional<Bytes> read(std::string_view name) const override {
        const std::string folded = fold_name(name);
        if (const auto file = by_name_.find(folded); file != by_name_.end()) return blobs_[file->second].read();
        return is_linked(folded) ? live_->read(name) : std::nullopt;
    }

    std::optional<u64> size_of(std::string_view name) const override {
        const std::string folded = fold_name(name);
        if (const auto file = by_name_.find(folded); file != by_name_.end()) return blobs_[file->second].size();
        return is_linked(folded) ? live_->size_of(name) : std::nullopt;
    }

    std::vector<std::string> list() const override {
        std::vector<std::string> names;
        for (const auto& [name, path] : provenance_.paths) names.push_back(name);
        return names;
    }

    std::size_t file_count() const override { return blobs_.size(); }
    std::string describe() const override { return live_->describe(); }
    const Provenance* provenance() const override { return &provenance_; }

private:
    bool is_linked(std::string_view folded) const {
        return std::ranges::any_of(links_, [&](const std::string& link) { return folded.starts_with(link); });
    }

    void add_folder(const fs::path& folder, const std::string& prefix) {
        std::vector<std::pair<std::string, fs::directory_entry>> entries;
        std::error_code error;
        for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error))
            entries.emplace_back(to_utf8(it->path().filename()), *it);
        if (error) provenance_.unreadable.push_back(fmt::format("{}: {}", to_utf8(folder), error.message()));
        // Of twins such as A.blp and a.blp, the same one must win each time.
        std::ranges::sort(entries, {}, [](const auto& entry) -> const std::string& { return entry.first; });
        for (const auto& [name, entry] : entries) {
            if (!is_version_control(name)) add_entry(entry, prefix + name);
        }
    }

    void add_entry(const fs::directory_entry& entry, const std::string& relative) {
        std::error_code error;
        const bool is_link = entry.is_symlink(error);
        const auto note = [&](std::vector<std::string>& notes, std::string_view cause) {
            notes.push_back(fmt::format("{}: {}", to_utf8(entry.path()), cause));
        };
        if (entry.is_directory(error)) {
            if (!is_link) return add_folder(entry.path(), relative + "/");
            links_.push_back(fold_name(relative) + "/");
            return note(provenance_.passed_over, "a link to a folder, whose files are not copied");
        }
        if (!entry.is_regular_file(error))
            return note(provenance_.passed_over, "not an ordinary file, or a link to none, so it is not copied");
        try {
            blobs_.push_back(Blob::on_disk(entry.path()));
        } catch (const InputError& cause) {
            return note(provenance_.unreadable, cause.what());
        }
        std::string name = odd_name_at(relative).value_or(relative);
        std::ranges::replace(name, '/', '\\');
        by_name_.emplace(fold_name(name), blobs_.size() - 1);
        provenance_.paths.emplace(std::move(name), relative);
    }

    std::shared_ptr<const Source> live_;
    Provenance provenance_;
    std::vector<Blob> blobs_;
    std::unordered_map<std::string, std::size_t> by_name_; // folded
    std::vector<std::string> links_;                       // folded, with a slash at the end
};

} // namespace

std::shared_ptr<Source> snapshot_folder(const fs::path& path, const CopyBudget& budget,
                                        std::shared_ptr<const Source> campaign) {
    return std::make_shared<FolderSnapshot>(path, budget, std::move(campaign));
}

} // namespace farsight
