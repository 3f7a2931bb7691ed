#include "storage/outputs.h"

#include <mutex>
#include <vector>

#include "platform/disk.h"
#include "platform/paths.h"
#include "storage/blob.h"
#include "storage/file_kind.h"
#include "storage/map_names.h"
#include "storage/safe_write.h"

namespace farsight {
namespace {

struct OpenInputLogs {
    std::mutex mutex;
    std::vector<InputLog*> logs;
};

OpenInputLogs& open_input_logs() {
    static OpenInputLogs open;
    return open;
}

// Pictures of a view or a texture have 8 bits a channel.
bool is_deep_png(const Blob& file) {
    constexpr u64 depth_at = 24;
    return file.size() > depth_at && as_text(file.read(1, 3)) == "PNG" && file.read(depth_at, 1)[0] == 16;
}

// Scenes, edit scripts and settings all state their version, and reports do not.
bool is_versioned_json(const Blob& file) {
    return as_text(file.read()).find("\"version\"") != std::string_view::npos;
}

const char* kind_of_work(const std::filesystem::path& path) {
    const std::string name = to_utf8(path.filename());
    if (is_editor_file(name)) return "a file of a map";
    switch (file_kind_of(name)) {
        case FileKind::map:
        case FileKind::campaign: return "a map";
        case FileKind::model: return "a model";
        case FileKind::texture: return "a texture";
        case FileKind::sound: return "a sound";
        case FileKind::raw_heightmap: return "a heightmap";
        case FileKind::png: return is_deep_png(Blob::on_disk(path)) ? "a heightmap" : nullptr;
        case FileKind::scene: return is_versioned_json(Blob::on_disk(path)) ? "a scene or a script" : nullptr;
        case FileKind::other: return name.find(".farsight-") != std::string::npos ? "a backup" : nullptr;
    }
    return nullptr;
}

} // namespace

InputLog::InputLog() {
    const std::scoped_lock lock(open_input_logs().mutex);
    open_input_logs().logs.push_back(this);
}

InputLog::~InputLog() {
    const std::scoped_lock lock(open_input_logs().mutex);
    std::erase(open_input_logs().logs, this);
}

void InputLog::note(const std::filesystem::path& path) {
    const std::scoped_lock lock(open_input_logs().mutex);
    for (InputLog* log : open_input_logs().logs) log->paths_.insert(path);
}

void InputLog::protect_from(const std::filesystem::path& output) const {
    if (std::error_code missing; !std::filesystem::is_regular_file(output, missing)) return;
    const std::scoped_lock lock(open_input_logs().mutex);
    for (const std::filesystem::path& input : paths_) {
        if (is_same_place(input, output)) fail("{}: not overwritten, because this command reads it", to_utf8(output));
    }
}

void refuse_to_damage(const std::filesystem::path& output) {
    if (std::error_code missing; is_stream(output) || !std::filesystem::is_regular_file(output, missing)) return;
    in_file(to_utf8(output), [&] {
        if (const char* kind = kind_of_work(resolved_target(output))) fail("not overwritten, because it is {}", kind);
    });
}

void write_output(const std::filesystem::path& path, ByteView bytes) {
    in_file(to_utf8(path),
            [&] { is_stream(path) ? write_to_stream(path, bytes) : replace_file(path, bytes, Backup::none); });
}

} // namespace farsight
