#include "storage/blob.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <numeric>

#include "core/parallel.h"
#include "platform/disk.h"
#include "storage/source.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

constexpr u64 blob_piece_bytes = u64{8} << 20;

Blob copy_in_scratch(const Blob& blob, const std::shared_ptr<const ScratchFile>& file, u64 start) {
    for (u64 at = 0; at < blob.size(); at += blob_piece_bytes)
        file->write(start + at, blob.read(at, std::min(blob_piece_bytes, blob.size() - at)));
    return {blob.size(), [file, start](u64 offset, std::span<u8> bytes) { file->read(start + offset, bytes); }};
}

} // namespace

Blob::Blob(Bytes bytes) : size_(bytes.size()) {
    fill_ = [held = std::make_shared<const Bytes>(std::move(bytes))](u64 offset, std::span<u8> out) {
        std::memcpy(out.data(), held->data() + offset, out.size());
    };
}

Blob Blob::on_disk(const fs::path& path) {
    std::error_code error;
    const u64 size = fs::file_size(path, error);
    if (error == std::errc::is_a_directory) fail("it is a folder");
    if (error == std::errc::not_supported) fail("not an ordinary file");
    if (error) fail("{}", cause_of(error));
    const fs::file_time_type written = modified_time(path, error);
    return {size, [path = fs::absolute(path), size, written](u64 offset, std::span<u8> bytes) {
                std::ifstream stream(path, std::ios::binary);
                if (!stream) fail("{}", cause_of({errno, std::generic_category()}));
                stream.seekg(static_cast<std::streamoff>(offset));
                stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
                std::error_code gone;
                if (modified_time(path, gone) != written || fs::file_size(path, gone) != size)
                    fail("it has changed on disk since it was opened");
                if (!stream) fail("only {} of {} bytes could be read", stream.gcount(), bytes.size());
            }};
}

Bytes Blob::read(u64 offset, u64 count) const {
    if (offset > size_ || count > size_ - offset)
        fail("cut short: {} bytes needed at offset {}, of {}", count, offset, size_);
    Bytes bytes(count);
    if (count > 0) fill_(offset, bytes);
    return bytes;
}

Bytes Blob::read() const {
    check_file_size(size_);
    return read(0, size_);
}

bool Blob::holds(ByteView bytes) const {
    if (bytes.size() != size_) return false;
    for (u64 at = 0; at < size_; at += blob_piece_bytes) {
        const Bytes piece = read(at, std::min(blob_piece_bytes, size_ - at));
        if (as_text(piece) != as_text(bytes.subspan(at, piece.size()))) return false;
    }
    return true;
}

void take_copies(std::span<Blob> blobs, const CopyBudget& budget) {
    std::vector<std::size_t> order(blobs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return blobs[i].size(); });
    std::size_t in_memory = 0;
    for (u64 total = 0; in_memory < order.size(); ++in_memory) {
        total += blobs[order[in_memory]].size();
        if (total > budget.memory) break;
    }
    parallel_for(in_memory, [&](std::size_t i) {
        try {
            blobs[order[i]] = Blob(blobs[order[i]].read());
        } catch (const InputError&) {
            return; // whoever reads it learns why
        }
    });

    std::shared_ptr<const ScratchFile> scratch;
    u64 used = 0;
    for (const std::size_t index : std::span(order).subspan(in_memory)) {
        Blob& blob = blobs[index];
        if (blob.size() > budget.scratch - used) break;
        try {
            if (!scratch) scratch = std::make_shared<ScratchFile>();
            blob = copy_in_scratch(blob, scratch, used);
            used += blob.size();
        } catch (const InputError&) {
            continue; // a full temporary folder must not keep a map from opening
        }
    }
}

Blob copy_of_file(const fs::path& path) {
    Blob blob = Blob::on_disk(path);
    take_copies({&blob, 1});
    return blob;
}

} // namespace farsight
