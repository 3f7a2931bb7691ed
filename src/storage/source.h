#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "core/error.h"

namespace farsight {

struct Provenance;

// A read-only set of named files. Names ignore case and slash direction. Safe to use from many threads at once.
class Source {
public:
    virtual ~Source() = default;

    // Empty if there is no such file. Throws InputError, without the name, if there is one that cannot be read.
    virtual std::optional<Bytes> read(std::string_view name) const = 0;
    // The unpacked size, or empty if there is no such file.
    virtual std::optional<u64> size_of(std::string_view name) const = 0;
    // The names as stored. An archive can hold more files than it names; those still open by name.
    virtual std::vector<std::string> list() const = 0;
    // Named or not, but without an archive's own (listfile), (attributes) and (signature).
    virtual std::size_t file_count() const { return list().size(); }
    // For people: the name of the archive or folder.
    virtual std::string describe() const = 0;
    // What a stored map has besides its files; see storage/provenance.h. A source that wraps another passes it on.
    virtual const Provenance* provenance() const { return nullptr; }

    bool contains(std::string_view name) const { return size_of(name).has_value(); }
};

// Fill it first, then share it.
class MemorySource final : public Source {
public:
    explicit MemorySource(std::string description = "memory") : description_(std::move(description)) {}

    // Replaces any file of that name.
    void add(std::string_view name, Bytes bytes);
    void add_text(std::string_view name, std::string_view text);
    void remove(std::string_view name);

    std::optional<Bytes> read(std::string_view name) const override;
    std::optional<u64> size_of(std::string_view name) const override;
    std::vector<std::string> list() const override;
    std::string describe() const override { return description_; }

private:
    struct File {
        std::string name;
        Bytes bytes;
    };

    std::string description_;
    std::map<std::string, File> files_; // by folded name
};

// These throw InputError with the cause alone; the caller adds the name with in_file().

// Refuses a size past limits::file_bytes.
void check_file_size(u64 size);
Bytes read_file(const std::filesystem::path& path);
// A view of the folder as it is at each read. Sub-folders are listed when first looked into. No name reaches outside.
std::shared_ptr<Source> open_folder(const std::filesystem::path& path);

// The rest are snapshots: they hold no handle on the user's files, and outlast whatever happens to those.

// An MPQ archive, protected or not.
std::shared_ptr<Source> open_archive(const std::filesystem::path& path);
// An archive that is itself a file inside another.
std::shared_ptr<Source> open_archive(ByteView bytes, std::string description);
// A folder, an archive, or CAMPAIGN.w3n/MAP.w3x.
std::shared_ptr<Source> open_map_source(const std::filesystem::path& path, Warnings& warnings);

} // namespace farsight
