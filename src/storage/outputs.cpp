#include "storage/outputs.h"

#include <algorithm>
#include <mutex>
#include <vector>

#include "core/json.h"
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

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
constexpr std::size_t png_header_end = 33;
// An empty chunk with its checksum. Its last capital tells editors to drop it when they change the picture.
constexpr std::string_view own_picture_mark("\0\0\0\0faRS\x0C\xF3\xE9\x4C", 12);

// Pictures of a view or a texture are in colour, with 8 bits a channel.
bool is_heightmap_png(const Blob& file) {
    constexpr std::size_t depth_at = 24;
    constexpr std::size_t type_at = 25;
    constexpr u8 has_colour = 2;
    if (file.size() < png_header_end) return false;
    const Bytes header = file.read(0, png_header_end);
    return as_text(header).starts_with(png_signature) &&
           (header[depth_at] == 16 || (header[type_at] & has_colour) == 0);
}

bool is_own_picture(const Blob& file) {
    return file.size() >= png_header_end + own_picture_mark.size() &&
           as_text(file.read(png_header_end, own_picture_mark.size())) == own_picture_mark;
}

bool is_report_like(const Blob& file, const Json& report) {
    constexpr u64 longest_report = 16 << 20;
    if (file.size() > longest_report) return false;
    try {
        const Json old = Json::parse(as_text(file.read()));
        return std::ranges::equal(old.members(), report.members(), {}, &Json::Member::key, &Json::Member::key);
    } catch (const InputError&) {
        return false;
    }
}

void write_over(const std::filesystem::path& path, ByteView bytes, const std::function<bool(const Blob&)>& is_own,
                Warnings& warnings) {
    if (std::error_code missing; is_stream(path) || !std::filesystem::is_regular_file(path, missing))
        return write_output(path, bytes);
    in_file(to_utf8(path), [&] {
        const Blob old = Blob::on_disk(path);
        const bool is_work = old.size() > 0 && !is_own(old) && !old.holds(bytes);
        SafeWrite(path, warnings, is_work ? Backup::keep : Backup::none).replace_file(bytes);
        if (is_work)
            warnings.add("{} held something else, which is now {}", to_utf8(path), to_utf8(backup_path_of(path)));
    });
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
        case FileKind::png: return is_heightmap_png(Blob::on_disk(path)) ? "a heightmap" : nullptr;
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

void write_picture(const std::filesystem::path& path, Bytes png, Warnings& warnings) {
    png.insert(png.begin() + png_header_end, own_picture_mark.begin(), own_picture_mark.end());
    write_over(path, png, is_own_picture, warnings);
}

void write_report(const std::filesystem::path& path, const Json& report, Warnings& warnings) {
    const auto is_own = [&](const Blob& file) { return is_report_like(file, report); };
    write_over(path, as_bytes(report.dump(2) + "\n"), is_own, warnings);
}

void refuse_one_name_for_both(const std::filesystem::path& first, const std::filesystem::path& second) {
    if (!is_stream(first) && resolved_target(first) == resolved_target(second))
        fail("{}: named for two outputs, so one would replace the other", to_utf8(second));
}

} // namespace farsight
