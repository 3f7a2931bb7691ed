#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "core/text.h"
#include "platform/paths.h"
#include "storage/source.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

// The entries of a folder by folded name, listed on first use. Twins such as Units and units count as one folder.
class Listing {
public:
    void add_twin(const fs::path& folder) { folders_.push_back(folder); }

    const fs::path* find(std::string_view folded) {
        std::call_once(listed_, [this] { list(); });
        // The whole rest comes first, because some unpackers leave backslashes in file names.
        if (const auto file = files_.find(std::string(folded)); file != files_.end()) return &file->second;
        const std::size_t slash = folded.find('/');
        if (slash == std::string_view::npos) return nullptr;
        const auto child = children_.find(std::string(folded.substr(0, slash)));
        return child == children_.end() ? nullptr : child->second->find(folded.substr(slash + 1));
    }

private:
    void list() {
        std::vector<fs::directory_entry> entries;
        for (const fs::path& folder : folders_) {
            std::error_code error;
            for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
                entries.push_back(*it);
            }
        }
        std::sort(entries.begin(), entries.end());
        for (const fs::directory_entry& entry : entries) {
            std::string folded = fold_name(to_utf8(entry.path().filename()));
            std::error_code error;
            if (entry.is_directory(error)) {
                std::unique_ptr<Listing>& child = children_[std::move(folded)];
                if (!child) child = std::make_unique<Listing>();
                child->add_twin(entry.path());
            } else if (entry.is_regular_file(error)) {
                files_.emplace(std::move(folded), entry.path());
            }
        }
    }

    std::vector<fs::path> folders_;
    std::once_flag listed_;
    std::unordered_map<std::string, fs::path> files_;
    std::unordered_map<std::string, std::unique_ptr<Listing>> children_;
};

class FolderSource final : public Source {
public:
    explicit FolderSource(fs::path root) : root_(std::move(root)) { listing_.add_twin(root_); }

    std::optional<Bytes> read(std::string_view name) const override {
        const fs::path* path = listing_.find(fold_name(name));
        if (!path) return std::nullopt;
        return read_file(*path);
    }

    std::optional<u64> size_of(std::string_view name) const override {
        const fs::path* path = listing_.find(fold_name(name));
        if (!path) return std::nullopt;
        std::error_code error;
        const u64 size = fs::file_size(*path, error);
        return error ? std::nullopt : std::optional(size);
    }

    std::vector<std::string> list() const override {
        std::vector<std::string> names;
        std::error_code error;
        fs::recursive_directory_iterator it(root_, fs::directory_options::skip_permission_denied, error);
        for (const fs::recursive_directory_iterator end; !error && it != end; it.increment(error)) {
            std::error_code broken_link;
            if (!it->is_regular_file(broken_link)) continue;
            std::string name = to_generic_utf8(it->path().lexically_relative(root_));
            std::ranges::replace(name, '/', '\\');
            names.push_back(std::move(name));
        }
        std::ranges::sort(names);
        return names;
    }

    std::string describe() const override { return to_utf8(root_.has_filename() ? root_.filename() : root_); }

private:
    fs::path root_;
    mutable Listing listing_;
};

} // namespace

std::shared_ptr<Source> open_folder(const fs::path& path) {
    std::error_code error;
    fs::path root = fs::canonical(path, error);
    if (error) fail("{}", error.message());
    if (!fs::is_directory(root, error)) fail("not a folder");
    return std::make_shared<FolderSource>(std::move(root));
}

} // namespace farsight
