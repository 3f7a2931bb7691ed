#pragma once

#include "world/changes.h"
#include "world/document.h"

namespace farsight {

class Warnings;
struct GameData;

// Gives a map the assets and the catalogue that go with its files and its tileset.
void derive_looks(Document& map, const std::shared_ptr<const GameData>& game, Warnings& warnings);

// Derives again only what `changes` has outdated, and the map's name. True if a type may now look different.
bool refresh_looks(Document& map, const Changes& changes);

// The map's own name for itself; empty if it has none.
std::string title_of(const Document& map);

} // namespace farsight
