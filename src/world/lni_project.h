#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "storage/source.h"

// A map as w3x2lni keeps it: binary files in map/, imports in resource/ and sound/, and text tables in table/.
namespace farsight {

// The project's map/ folder, if `path` is a project's root, its marker file ".w3x", or that folder. Throws InputError
// for a marker that has none beside it.
std::optional<std::filesystem::path> lni_map_folder(const std::filesystem::path& path);

// The files of all those folders under the names that the game knows, and the tables as binary files. Those hold only
// what Farsight shows, so they must never be saved.
class LniProject final : public Source {
public:
    LniProject(const std::filesystem::path& map_folder, Warnings& warnings);

    std::optional<Bytes> read(std::string_view name) const override { return holder(name).read(name); }
    std::optional<u64> size_of(std::string_view name) const override { return holder(name).size_of(name); }
    std::vector<std::string> list() const override;
    std::string describe() const override { return name_; }
    const Provenance* provenance() const override { return map_->provenance(); }

    // Where w3x2lni keeps this file, such as "table/unit.ini"; nothing if in map/.
    std::optional<std::string> place_outside_map(std::string_view name) const;
    // table/ and trigger/ as they are on disk now, by their paths in the project.
    std::shared_ptr<const Source> text_files() const;

private:
    const Source& holder(std::string_view name) const;

    std::filesystem::path root_;
    std::string name_;
    MemorySource tables_;
    std::shared_ptr<const Source> map_;
    std::vector<std::shared_ptr<const Source>> imports_;
};

// open_map_source(), or the whole project if `path` names one.
std::shared_ptr<const Source> open_map_files(const std::filesystem::path& path, Warnings& warnings);

// Throws InputError if `files` are a project's, and a change to this one could not be saved.
void refuse_change_outside_lni_map(const Source& files, std::string_view name);

} // namespace farsight
