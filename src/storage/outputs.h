#pragma once

#include <filesystem>
#include <set>

#include "core/bytes.h"

// What a command writes besides maps and scenes: pictures, models, reports.
namespace farsight {

class Json;
class Warnings;

// Collects the files that any thread reads while it exists, so that a slip in an output's name does not cost one.
class InputLog {
public:
    InputLog();
    ~InputLog();
    InputLog(const InputLog&) = delete;
    InputLog& operator=(const InputLog&) = delete;

    // read_file() and open_map_source() call this.
    static void note(const std::filesystem::path& path);
    // Throws InputError, naming `output`, if it is one of them.
    void protect_from(const std::filesystem::path& output) const;

private:
    std::set<std::filesystem::path> paths_;
};

// Refuses, naming it, an existing file that no picture or report is meant to replace: a map or a file of one, a model,
// a texture, a heightmap, a scene or an edit script.
void refuse_to_damage(const std::filesystem::path& output);
void refuse_one_name_for_both(const std::filesystem::path& first, const std::filesystem::path& second);

// A file is written aside and renamed, with no backup. A pipe or a device, such as /dev/stdout, is written to.
// Throws InputError naming `path`.
void write_output(const std::filesystem::path& path, ByteView bytes);
// The same where nobody was asked. Unless an earlier call wrote what they replace, it becomes a backup, with a warning.
void write_picture(const std::filesystem::path& path, Bytes png, Warnings& warnings);
void write_report(const std::filesystem::path& path, const Json& report, Warnings& warnings);

} // namespace farsight
