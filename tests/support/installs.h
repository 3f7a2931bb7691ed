#pragma once

#include "core/text.h"
#include "storage/archive_writer.h"
#include "storage/game_data.h"
#include "support/casc_writer.h"
#include "support/files.h"

// Miniature installs of the game.
namespace farsight::test {

// By stored name; a colon ends each layer, as in "_hd.w3mod:units/a.mdx".
using InstallFiles = std::map<std::string, Bytes>;

inline Bytes text_bytes(std::string_view text) {
    return {text.begin(), text.end()};
}

// Files that each hold their own name.
inline InstallFiles self_named(std::initializer_list<std::string> names) {
    InstallFiles files;
    for (const std::string& name : names) files[name] = text_bytes(name);
    return files;
}

inline std::shared_ptr<MemorySource> in_memory(const InstallFiles& files) {
    auto source = std::make_shared<MemorySource>();
    for (const auto& [name, bytes] : files) source->add(name, bytes);
    return source;
}

inline Bytes mpq_bytes(const InstallFiles& files) {
    const auto source = in_memory(files);
    return pack_archive({}, *source, source->list());
}

inline void write_mpq(const std::filesystem::path& path, const InstallFiles& files) {
    save(path, mpq_bytes(files));
}

inline void write_casc(const std::filesystem::path& folder, const InstallFiles& files, std::string_view tags = "",
                       const std::string& top = "war3.w3mod:") {
    CascWriter writer;
    CascWriter::Manifest manifest;
    for (const auto& [name, bytes] : files) manifest[top + name] = writer.store(bytes);
    writer.write(folder, writer.store_tree(manifest), tags);
}

inline void write_extracted(const std::filesystem::path& folder, const InstallFiles& files) {
    for (const auto& [name, bytes] : files) {
        std::string path = name;
        std::ranges::replace(path, ':', '/');
        save(folder / path, bytes);
    }
}

// An SLK table from rows of cells separated by "|".
inline Bytes slk_bytes(std::initializer_list<std::string_view> rows) {
    std::string text = "ID;PWXL;N;E\r\n";
    int y = 0;
    for (const std::string_view row : rows) {
        ++y;
        int x = 0;
        for (const std::string_view cell : split(row, '|')) text += fmt::format("C;X{};Y{};K\"{}\"\r\n", ++x, y, cell);
    }
    return text_bytes(text + "E\r\n");
}

} // namespace farsight::test
