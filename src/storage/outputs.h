#pragma once

#include <filesystem>
#include <set>

#include "core/bytes.h"

// What a command writes besides maps and scenes: pictures, models, reports.
namespace farsight {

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

// For an output that gets no backup. Refuses, naming it, an existing file that is likely to be someone's work: a map or
// a file of one, a model, a texture, a heightmap, a scene or an edit script.
void refuse_to_damage(const std::filesystem::path& output);

// A file is written aside and renamed, with no backup. A pipe or a device, such as /dev/stdout, is written to.
// Throws InputError naming `path`.
void write_output(const std::filesystem::path& path, ByteView bytes);

} // namespace farsight
