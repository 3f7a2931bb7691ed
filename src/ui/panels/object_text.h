#pragma once

#include <string>
#include <string_view>

namespace farsight {
class Scene;
struct Document;
struct Instance;
} // namespace farsight

// Names for people. They may hold the game's colour codes.
namespace farsight::ui {

// The file that is drawn, or that a stand-in replaces; empty if only the game's tables would say.
std::string model_path(const Scene& scene, const Instance& instance);
// Where no table names the type, its model's file name, or else its kind and type id.
std::string object_name(const Scene& scene, const Instance& instance);
// With the name that the map gives the player, if any.
std::string player_name(const Document& document, int slot);
// A row for choosing among the owners, as the document numbers them.
bool owner_row(const Document& document, int& owner);
// The map's string for a TRIGSTR_ reference, or else `stored`.
std::string map_text(const Document& document, std::string_view stored);

} // namespace farsight::ui
