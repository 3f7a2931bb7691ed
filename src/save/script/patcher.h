#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "world/document.h"

// Makes a map's script create what the map now holds. docs/playing.md gives the rules.
namespace farsight {

class MemorySource;
class Warnings;

struct PatchedScript {
    std::string file;
    std::optional<std::string> text;   // empty if the file is right as it is
    std::vector<std::string> left_out; // edits that the game will not get, each with the cause
    std::vector<std::string> cautions; // edits that it will get, but for now only
};

// `files` are those about to be saved, with the script as it stands. Throws InputError if the patched script does not
// read back as the map, which then must not be saved.
PatchedScript patch_script(const Document& map, const Source& files);
// The same as a step of saving: the script goes into `derived`, and what was left out into `warnings`.
void derive_script(const Document& map, const Source& files, MemorySource& derived, Warnings& warnings);
// Call when `map.files` have become those of a save.
void follow_saved_script(Document& map);

// For asking the user before a save.
std::vector<std::string> edits_the_game_will_miss(const Document& document);

} // namespace farsight
