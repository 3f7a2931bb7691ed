#include "storage/archive_writer.h"

#include <StormLib.h>

#include <algorithm>
#include <fstream>
#include <system_error>

#include "platform/disk.h"

namespace farsight {
namespace {

constexpr FourCC map_header_tag{"HM3W"};

// Outside Windows, StormLib's error codes are errno values, with its own from 1000 up.
[[noreturn]] void fail_in_storm(std::string_view action) {
    const int error = static_cast<int>(GetLastError());
    fail("cannot {}: {}", action,
         error < 1000 ? std::generic_category().message(error) : fmt::format("StormLib error {}", error));
}

void add_file(HANDLE archive, std::string name, ByteView bytes) {
    std::ranges::replace(name, '/', '\\');
    const auto size = static_cast<DWORD>(bytes.size());
    HANDLE file = nullptr;
    if (!SFileCreateFile(archive, name.c_str(), 0, size, 0, MPQ_FILE_COMPRESS, &file)) fail_in_storm("add " + name);
    const bool written = size == 0 || SFileWriteFile(file, bytes.data(), size, MPQ_COMPRESSION_ZLIB);
    if (!SFileFinishFile(file) || !written) fail_in_storm("write " + name);
}

} // namespace

Bytes make_map_header(std::string_view name, u32 flags, int players) {
    constexpr std::size_t longest_name = 256;
    ByteWriter out;
    out.write(map_header_tag);
    out.write(u32{0});
    out.write_cstring(name.substr(0, longest_name));
    out.write(flags);
    out.write(players);
    Bytes header = out.finish();
    header.resize(map_header_bytes);
    return header;
}

Bytes read_map_header(const std::filesystem::path& archive) {
    Bytes header(map_header_bytes);
    std::ifstream in(archive, std::ios::binary);
    in.read(reinterpret_cast<char*>(header.data()), map_header_bytes);
    return in && ByteReader(header).next_is(map_header_tag) ? header : Bytes();
}

void write_archive(const std::filesystem::path& path, ByteView header, const Source& files,
                   const std::vector<std::string>& names) {
    // Given a file that is not yet an archive, StormLib starts one at its end.
    write_new_file(path, header);
    SFILE_CREATE_MPQ settings{};
    settings.cbSize = sizeof(settings);
    settings.dwMpqVersion = MPQ_FORMAT_VERSION_1;
    settings.dwFileFlags1 = MPQ_FILE_COMPRESS; // the (listfile)
    settings.dwSectorSize = 4096;
    settings.dwMaxFileCount = static_cast<DWORD>(names.size() + names.size() / 4 + 8);
    HANDLE handle = nullptr;
    if (!SFileCreateArchive2(path.c_str(), &settings, &handle)) fail_in_storm("create the archive");
    const auto close = [](HANDLE open) { SFileCloseArchive(open); };
    std::unique_ptr<void, decltype(close)> archive(handle, close);

    for (const std::string& name : names) {
        const std::optional<Bytes> bytes = in_file(name, [&] { return files.read(name); });
        if (!bytes) fail("{} has gone missing", name);
        add_file(archive.get(), name, *bytes);
    }
    if (!SFileCloseArchive(archive.release())) fail_in_storm("finish the archive");
}

} // namespace farsight
