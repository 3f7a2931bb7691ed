#include "storage/casc_source.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <memory_resource>
#include <unordered_map>

#include "core/limits.h"
#include "core/text.h"
#include "platform/paths.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

// A real install has about 175,000 names in manifests four deep.
constexpr std::size_t deepest_manifest = 8;
constexpr std::size_t most_listing_bytes = std::size_t{256} << 20;
constexpr std::size_t bytes_per_name = 64;

// Installs copied from Windows may have any case. Gives `folder / name` if nothing matches.
fs::path child_of(const fs::path& folder, std::string_view name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
        if (lower(to_utf8(it->path().filename())) == lower(name)) return it->path();
    }
    return folder / name;
}

template <class Reader>
auto read_part(const fs::path& path, Reader&& reader) {
    return in_file(to_utf8(path.filename()), [&] { return reader(read_file(path)); });
}

// The data.NNN archives and their indexes.
class BlobStore {
public:
    explicit BlobStore(fs::path folder) : folder_(std::move(folder)) {
        // BBVVVVVVVV.idx: each bucket's highest version replaces the others.
        std::map<std::string, fs::path> newest;
        std::error_code error;
        for (fs::directory_iterator it(folder_, error), end; !error && it != end; it.increment(error)) {
            const std::string name = lower(to_utf8(it->path().filename()));
            if (name.find_first_not_of("0123456789abcdef") != 10 || name.substr(10) != ".idx") continue;
            fs::path& best = newest[name.substr(0, 2)];
            if (name > lower(to_utf8(best.filename()))) best = it->path();
        }
        if (newest.empty()) fail("there are no .idx files in {}", to_utf8(folder_));
        for (const auto& [bucket, path] : newest) {
            const std::vector<casc::IndexEntry> entries = read_part(path, casc::read_index);
            index_.insert(index_.end(), entries.begin(), entries.end());
        }
        std::ranges::stable_sort(index_, {}, &casc::IndexEntry::key);
    }

    const casc::IndexEntry* find(const casc::Key& key) const {
        const auto entry = std::ranges::lower_bound(index_, key, {}, &casc::IndexEntry::key);
        return entry != index_.end() && entry->key == key ? &*entry : nullptr;
    }

    Bytes read(const casc::Key& key, std::size_t most_bytes) const {
        const casc::IndexEntry* entry = find(key);
        if (!entry) fail("it is listed, but not installed");
        const std::string archive = fmt::format("data.{:03}", entry->archive);
        std::error_code error;
        const u64 archive_size = fs::file_size(folder_ / archive, error);
        if (error) fail("{}: {}", archive, error.message());
        if (u64{entry->offset} + entry->size > archive_size) fail("its index entry points past the end of {}", archive);
        check_file_size(entry->size);

        // A stream per read lets threads share nothing.
        std::ifstream stream(folder_ / archive, std::ios::binary);
        Bytes blob(entry->size);
        stream.seekg(entry->offset).read(reinterpret_cast<char*>(blob.data()), entry->size);
        if (!stream) fail("{} could not be read", archive);
        return casc::decode_blte(blob, most_bytes);
    }

private:
    fs::path folder_;
    std::vector<casc::IndexEntry> index_; // by key
};

class CascSource final : public Source {
public:
    CascSource(const fs::path& data, casc::BuildConfig config, std::string description, Warnings& warnings)
        : blobs_(child_of(data, "data")),
          manifests_(std::move(config.nested_manifests)),
          description_(std::move(description)) {
        manifests_.push_back(config.root_manifest);
        std::ranges::sort(manifests_);
        std::vector<casc::Key> chain{config.root_manifest};
        in_file("the root manifest",
                [&] { add_manifest(blobs_.read(config.root_manifest, limits::file_bytes), "", chain, warnings); });
    }

    std::optional<Bytes> read(std::string_view name) const override {
        const auto file = files_.find(fold_name(name));
        if (file == files_.end()) return std::nullopt;
        check_file_size(total_size(file->second));
        Bytes bytes;
        for (const casc::Span& span : file->second) {
            if (span.size == 0) continue;
            Bytes part = blobs_.read(span.key, span.size);
            if (part.size() != span.size) fail("it unpacks to {} bytes, not the {} listed", part.size(), span.size);
            if (bytes.empty()) {
                bytes = std::move(part);
            } else {
                bytes.insert(bytes.end(), part.begin(), part.end());
            }
        }
        return bytes;
    }

    std::optional<u64> size_of(std::string_view name) const override {
        const auto file = files_.find(fold_name(name));
        if (file == files_.end() || !installed(file->second)) return std::nullopt;
        return total_size(file->second);
    }

    std::vector<std::string> list() const override {
        std::vector<std::string> names;
        for (const auto& [name, spans] : files_) {
            if (installed(spans)) names.emplace_back(name);
        }
        std::ranges::sort(names);
        return names;
    }

    std::string describe() const override { return description_; }

private:
    using Spans = std::span<const casc::Span>;

    static u64 total_size(Spans spans) {
        u64 size = 0;
        for (const casc::Span& span : spans) size += span.size;
        return size;
    }

    bool installed(Spans spans) const {
        return std::ranges::all_of(spans,
                                   [this](const casc::Span& span) { return span.size == 0 || blobs_.find(span.key); });
    }

    // Manifests can name one another many times over, so the work they cause is counted.
    void charge(std::size_t bytes) {
        listing_bytes_ += bytes;
        if (listing_bytes_ > most_listing_bytes)
            fail("the list of files is past the limit of {} MiB", most_listing_bytes >> 20);
    }

    template <class T>
    std::span<const T> keep(std::span<const T> values) {
        T* copy = std::pmr::polymorphic_allocator<T>(&arena_).allocate(values.size());
        std::uninitialized_copy(values.begin(), values.end(), copy);
        return {copy, values.size()};
    }

    // `chain` holds the manifests being walked, outermost first.
    void add_manifest(ByteView bytes, const std::string& prefix, std::vector<casc::Key>& chain, Warnings& warnings) {
        charge(bytes.size());
        casc::walk_manifest(bytes, [&](std::string_view stored, Spans spans) {
            const std::string name = prefix + fold_name(stored);
            charge(bytes_per_name + name.size() + spans.size_bytes());
            if (spans.size() == 1 && std::ranges::binary_search(manifests_, spans[0].key)) {
                add_nested(name, spans[0].key, chain, warnings);
            } else {
                files_.emplace(as_text(keep(farsight::as_bytes(name))), keep(spans));
            }
        });
    }

    void add_nested(const std::string& name, const casc::Key& key, std::vector<casc::Key>& chain, Warnings& warnings) {
        if (std::ranges::find(chain, key) != chain.end()) fail("{} is a manifest that contains itself", name);
        if (chain.size() >= deepest_manifest) fail("{} is nested more than {} manifests deep", name, deepest_manifest);
        // Languages that were never downloaded are expected.
        if (!blobs_.find(key) && name.find("_locales/") != std::string::npos) return;
        Bytes bytes;
        try {
            bytes = blobs_.read(key, most_listing_bytes);
        } catch (const InputError& error) {
            warnings.add("{}: {}; the game's files in it are left out", name, error.what());
            return;
        }
        chain.push_back(key);
        in_file(name, [&] { add_manifest(bytes, name + ":", chain, warnings); });
        chain.pop_back();
    }

    BlobStore blobs_;
    std::vector<casc::Key> manifests_; // sorted
    std::string description_;
    std::size_t listing_bytes_ = 0;
    std::pmr::monotonic_buffer_resource arena_; // holds the names and spans
    std::pmr::unordered_map<std::string_view, Spans> files_{&arena_};
};

} // namespace

CascStorage open_casc(const fs::path& folder, Warnings& warnings) {
    casc::BuildInfo build = read_part(folder / ".build.info", casc::read_build_info);
    const fs::path data = child_of(folder, "Data");
    const std::string& key = build.build_key;
    casc::BuildConfig config = in_file("the build configuration", [&] {
        return read_part(child_of(data, "config") / key.substr(0, 2) / key.substr(2, 2) / key, casc::read_build_config);
    });
    auto files = std::make_shared<CascSource>(data, std::move(config),
                                              std::string(trim("Warcraft III " + build.version)), warnings);
    return {std::move(build), std::move(files)};
}

} // namespace farsight
