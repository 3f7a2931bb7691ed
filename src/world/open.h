#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "core/error.h"
#include "core/progress.h"
#include "world/document.h"

namespace farsight {

struct GameData;

enum class DocumentKind { map, scene, model };

// What `path` would open as, going by its name. Textures are not documents, except that a .png is a heightmap.
DocumentKind document_kind_of(const std::filesystem::path& path);

// Opens a map (archive or folder), a model, a heightmap or a scene. `game` may be null. Throws InputError, naming
// the file, when the file itself or a map's terrain is unusable; lesser damage goes to `warnings`.
Document open_document(const std::filesystem::path& path, const std::shared_ptr<const GameData>& game,
                       Warnings& warnings, Progress& progress);

// Opens a map from its files. `name` is shown if the map has no name of its own.
Document open_map(const std::shared_ptr<const Source>& files, const std::string& name,
                  const std::shared_ptr<const GameData>& game, Warnings& warnings, Progress& progress);

} // namespace farsight
