#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "edit/session.h"

// Commands on the files that a map imports. war3map.imp follows. Names take either slash and any case.
namespace farsight {

struct ImportedFile {
    std::string name; // with backslashes
    u64 size = 0;
};

// False for the files that make up the map itself.
bool is_import_name(std::string_view name);
// Whether war3map.imp lists them or not, sorted by name.
std::vector<ImportedFile> imported_files(const Document& map);
// war3mapImported\ and the file's own name, as the World Editor would have it.
std::string usual_import_name(const std::filesystem::path& file);

// Replaces any file of that name.
void put_import(EditSession& session, std::string_view name, Bytes bytes);

struct ImportResult {
    std::string name;
    std::vector<std::string> brought; // the files that came with a model
    std::vector<std::string> missing; // those that it names, and that neither its folder, the map nor the game has
    std::vector<std::string> clashes; // those of which the map keeps its own, different version
};
// A model brings its textures, its portrait and the models that it spawns, each under the path that it expects.
ImportResult import_file(EditSession& session, const std::filesystem::path& file, std::string_view name);

// Object data, models' textures and the loading screen follow, as do a model's portrait and an icon's greyed twin. The
// script does not, and a notice says so. In both, a file's copies for other languages go with it.
void rename_import(EditSession& session, std::string_view name, std::string_view new_name);
void remove_imports(EditSession& session, std::span<const std::string> names);
Bytes read_import(const Document& map, std::string_view name);

} // namespace farsight
