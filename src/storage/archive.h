#pragma once

#include <mutex>
#include <unordered_map>

#include "storage/mpq.h"
#include "storage/provenance.h"
#include "storage/source.h"

namespace farsight {

// The files that an archive keeps about itself.
bool is_bookkeeping(std::string_view name);
bool is_bookkeeping(const mpq::Entry& entry);

// An archive can hold a copy of a file for each language. One goes by the file's name, and the others by names such as
// (languages)\0407\war3map.wts, so that they can be listed, unpacked and packed again.
struct LocalName {
    std::string_view name;
    std::optional<u32> language;
};
LocalName without_language(std::string_view name);
std::string name_in_language(std::string_view name, u32 language);

// The files of an MPQ archive.
class Archive final : public Source {
public:
    struct Member {
        const mpq::Entry* entry;
        std::string name; // with its slashes as stored, and without a language
    };

    Archive(Blob blob, std::string description, std::shared_ptr<const Source> campaign = nullptr);

    std::optional<Bytes> read(std::string_view name) const override;
    std::optional<u64> size_of(std::string_view name) const override;
    std::vector<std::string> list() const override { return listing().names; }
    std::size_t file_count() const override;
    std::string describe() const override { return description_; }
    const Provenance* provenance() const override { return &provenance_; }

    std::optional<Member> find(std::string_view name) const;
    // Why its (listfile) is of no use; empty if that is whole or absent.
    const std::string& listfile_damage() const { return listing().damage; }
    const mpq::Reader& reader() const { return reader_; }

private:
    struct Listing {
        std::vector<std::string> names;
        std::unordered_map<std::string, std::string> with_both_slashes; // by folded name
        std::string damage;
    };

    std::optional<Member> find_by_hash(std::string_view name) const;
    const Listing& listing() const;
    void read_listing() const;

    mpq::Reader reader_;
    std::string description_;
    Provenance provenance_;
    mutable std::once_flag listed_;
    mutable Listing listing_;
};

// For the game's archives, which are too large to copy. Each read opens the file anew, and fails if it has changed.
std::shared_ptr<Source> open_archive_in_place(const std::filesystem::path& path);

} // namespace farsight
