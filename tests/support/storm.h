#pragma once

#include <StormLib.h>

#include <optional>
#include <vector>

#include "storage/map_names.h"
#include "support/test.h"

// StormLib, as a writer and a reader of archives that shares no tables with ours.
namespace farsight::test {

struct StormFile {
    std::string name;
    Bytes bytes;
    DWORD flags = MPQ_FILE_COMPRESS;
    DWORD method = MPQ_COMPRESSION_ZLIB;
    LCID language = 0;
};

struct StormOptions {
    bool listfile = true;
    DWORD sector_size = 4096;
};

inline std::vector<StormFile> storm_files(const Source& files) {
    std::vector<StormFile> all;
    for (const std::string& name : names_in_map(files).names) all.push_back({name, files.read(name).value()});
    return all;
}

inline void storm_write(const std::filesystem::path& path, const std::vector<StormFile>& files,
                        const StormOptions& options = {}) {
    SFILE_CREATE_MPQ settings{};
    settings.cbSize = sizeof settings;
    settings.dwFileFlags1 = options.listfile ? MPQ_FILE_COMPRESS | MPQ_FILE_ENCRYPTED | MPQ_FILE_FIX_KEY : 0;
    settings.dwSectorSize = options.sector_size;
    settings.dwMaxFileCount = static_cast<DWORD>(files.size() + 8);
    HANDLE archive = nullptr;
    REQUIRE(SFileCreateArchive2(path.c_str(), &settings, &archive));
    for (const StormFile& file : files) {
        HANDLE handle = nullptr;
        const auto size = static_cast<DWORD>(file.bytes.size());
        REQUIRE(SFileCreateFile(archive, file.name.c_str(), 0, size, file.language, file.flags, &handle));
        if (size > 0) REQUIRE(SFileWriteFile(handle, file.bytes.data(), size, file.method));
        REQUIRE(SFileFinishFile(handle));
    }
    REQUIRE(SFileCloseArchive(archive));
}

// A name as it is spelled, in one language.
inline std::optional<Bytes> storm_read(const std::filesystem::path& path, const std::string& name, LCID language = 0) {
    constexpr DWORD flags = MPQ_OPEN_READ_ONLY | MPQ_OPEN_FORCE_MPQ_V1 | MPQ_OPEN_NO_LISTFILE | MPQ_OPEN_NO_ATTRIBUTES;
    HANDLE archive = nullptr;
    HANDLE file = nullptr;
    std::optional<Bytes> bytes;
    if (!SFileOpenArchive(path.c_str(), 0, flags, &archive)) return bytes;
    SFileSetLocale(language);
    if (SFileOpenFileEx(archive, name.c_str(), SFILE_OPEN_FROM_MPQ, &file)) {
        bytes.emplace(SFileGetFileSize(file, nullptr));
        DWORD done = 0;
        if (!bytes->empty()) SFileReadFile(file, bytes->data(), static_cast<DWORD>(bytes->size()), &done, nullptr);
        bytes->resize(done);
        SFileCloseFile(file);
    }
    SFileSetLocale(0);
    SFileCloseArchive(archive);
    return bytes;
}

} // namespace farsight::test
