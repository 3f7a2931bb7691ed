#include "storage/source.h"

#include "core/limits.h"
#include "core/text.h"
#include "storage/blob.h"
#include "storage/outputs.h"

namespace farsight {

void MemorySource::add(std::string_view name, Bytes bytes) {
    files_[fold_name(name)] = {std::string(name), std::move(bytes)};
}

void MemorySource::add_text(std::string_view name, std::string_view text) {
    add(name, Bytes(text.begin(), text.end()));
}

void MemorySource::remove(std::string_view name) {
    files_.erase(fold_name(name));
}

std::optional<Bytes> MemorySource::read(std::string_view name) const {
    const auto found = files_.find(fold_name(name));
    if (found == files_.end()) return std::nullopt;
    return found->second.bytes;
}

std::optional<u64> MemorySource::size_of(std::string_view name) const {
    const auto found = files_.find(fold_name(name));
    if (found == files_.end()) return std::nullopt;
    return found->second.bytes.size();
}

std::vector<std::string> MemorySource::list() const {
    std::vector<std::string> names;
    for (const auto& [folded, file] : files_) names.push_back(file.name);
    return names;
}

void check_file_size(u64 size) {
    if (size > limits::file_bytes)
        fail("{} bytes is past the limit of {} MiB for one file", size, limits::file_bytes >> 20);
}

Bytes read_file(const std::filesystem::path& path) {
    InputLog::note(path);
    return Blob::on_disk(path).read();
}

} // namespace farsight
