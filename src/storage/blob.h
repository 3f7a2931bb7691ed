#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "core/bytes.h"

namespace farsight {

// Bytes that never change, wherever they are kept. Cheap to copy, and safe to read from many threads at once.
// Everything here throws InputError with the cause alone.
class Blob {
public:
    using Fill = std::function<void(u64 offset, std::span<u8> bytes)>;

    Blob() = default;
    explicit Blob(Bytes bytes);
    Blob(u64 size, Fill fill) : size_(size), fill_(std::move(fill)) {}

    // The file is opened anew for each read, which fails if it has changed in the meantime.
    static Blob on_disk(const std::filesystem::path& path);

    u64 size() const { return size_; }
    Bytes read(u64 offset, u64 count) const;
    // All of it, if that is within the limit for one file.
    Bytes read() const;
    bool holds(ByteView bytes) const;

private:
    u64 size_ = 0;
    Fill fill_;
};

struct CopyBudget {
    u64 memory = u64{256} << 20;
    u64 scratch = u64{4} << 30;
};

// Replaces each with a copy of our own, the smallest first: in memory, then in a temporary file. One that is past the
// budget or cannot be copied stays as it is.
void take_copies(std::span<Blob> blobs, const CopyBudget& budget = {});
Blob copy_of_file(const std::filesystem::path& path);

} // namespace farsight
