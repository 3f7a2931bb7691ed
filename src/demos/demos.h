#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

// The maps that our own code generates. A name is the whole "demo:island".
namespace farsight {

struct GameData;
class MemorySource;
class Progress;
class Warnings;
struct Document;

// True for anything that starts with "demo:", known or not.
bool is_demo(const std::filesystem::path& path);

// Throws InputError, listing the demos, for an unknown name.
Document open_demo(std::string_view name, const std::shared_ptr<const GameData>& game, Warnings& warnings,
                   Progress& progress);

// The files of a demo that is a Warcraft map. Throws InputError for any other name.
std::shared_ptr<MemorySource> demo_files(std::string_view name);

} // namespace farsight
