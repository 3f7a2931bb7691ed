#include <StormLib.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "core/error.h"
#include "storage/mpq.h"

namespace farsight::mpq {
namespace {

class Inflater {
public:
    Inflater() {
        if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
    }
    ~Inflater() { inflateEnd(&stream_); }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;

    // Some packers leave out the checksum at the end. A wrong one is damage.
    bool fill(std::span<u8> out, ByteView packed) {
        inflateReset(&stream_);
        stream_.next_in = const_cast<u8*>(packed.data());
        stream_.avail_in = static_cast<uInt>(packed.size());
        stream_.next_out = out.data();
        stream_.avail_out = static_cast<uInt>(out.size());
        const int status = inflate(&stream_, Z_FINISH);
        return (status == Z_STREAM_END || status == Z_BUF_ERROR) && stream_.avail_out == 0;
    }

private:
    z_stream stream_{};
};

// The methods that the game has. The first byte of a sector is a set of them.
bool is_known_method(ByteView packed) {
    constexpr u8 sound = MPQ_COMPRESSION_ADPCM_MONO | MPQ_COMPRESSION_ADPCM_STEREO;
    constexpr u8 last_huffman_table = 8;
    const int method = packed[0] & ~sound;
    if (method == MPQ_COMPRESSION_HUFFMANN) return packed.size() > 1 && packed[1] <= last_huffman_table;
    return packed[0] == MPQ_COMPRESSION_PKWARE || packed[0] == MPQ_COMPRESSION_BZIP2 || (method == 0 && packed[0] != 0);
}

bool fill_with_storm(std::span<u8> out, ByteView packed, u32 packing) {
    const bool imploded = packing == Block::imploded;
    if (!imploded && !is_known_method(packed)) return false;
    // Its Huffman decoder does not look for the end of its input.
    Bytes padded(packed.begin(), packed.end());
    if (!imploded && (packed[0] & MPQ_COMPRESSION_HUFFMANN) != 0) padded.resize(packed.size() + 4 * out.size() + 1024);
    auto size = static_cast<int>(out.size());
    const auto decode = imploded ? SCompExplode : SCompDecompress;
    if (decode(out.data(), &size, padded.data(), static_cast<int>(packed.size())) == 0) return false;
    // Sound comes in samples of two bytes.
    return static_cast<std::size_t>(size) + (imploded || packed[0] < MPQ_COMPRESSION_ADPCM_MONO ? 0 : 1) >= out.size();
}

} // namespace

Sectors pack(ByteView bytes, u32 sector_size) {
    Sectors sectors{.size = static_cast<u32>(bytes.size()), .sector_size = sector_size, .packing = Block::compressed};
    z_stream stream{};
    if (deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> end(&stream, deflateEnd);
    Bytes& out = sectors.bytes;
    for (std::size_t at = 0; at < bytes.size(); at += sector_size) {
        const ByteView plain = bytes.subspan(at, std::min<std::size_t>(sector_size, bytes.size() - at));
        const std::size_t start = out.size();
        out.resize(start + plain.size());
        deflateReset(&stream);
        stream.next_in = const_cast<u8*>(plain.data());
        stream.avail_in = static_cast<uInt>(plain.size());
        stream.next_out = out.data() + start + 1;
        // Only its length says that a sector is packed, so it must be shorter, its first byte included.
        stream.avail_out = static_cast<uInt>(std::max<std::size_t>(plain.size(), 2) - 2);
        if (deflate(&stream, Z_FINISH) == Z_STREAM_END) {
            out[start] = MPQ_COMPRESSION_ZLIB;
            out.resize(start + 1 + stream.total_out);
        } else {
            std::memcpy(&out[start], plain.data(), plain.size());
        }
        sectors.ends.push_back(static_cast<u32>(out.size()));
    }
    return sectors;
}

Bytes unpack(const Sectors& sectors) {
    constexpr u64 best_zlib_ratio = 1040;
    Inflater inflater;
    Bytes bytes;
    bytes.reserve(std::min<u64>(sectors.size, sectors.bytes.size() * best_zlib_ratio));
    u32 start = 0;
    for (const u32 end : sectors.ends) {
        const ByteView packed = ByteView(sectors.bytes).subspan(start, end - start);
        const std::size_t done = bytes.size();
        const std::size_t size = std::min<std::size_t>(sectors.sector_size, sectors.size - done);
        start = end;
        if (packed.size() >= size) {
            bytes.insert(bytes.end(), packed.data(), packed.data() + size);
            continue;
        }
        const bool zlib = !packed.empty() && sectors.packing == Block::compressed && packed[0] == MPQ_COMPRESSION_ZLIB;
        bool whole = !packed.empty() && (!zlib || size <= packed.size() * best_zlib_ratio);
        if (whole) {
            bytes.resize(done + size);
            const std::span<u8> out = std::span(bytes).subspan(done);
            whole = zlib ? inflater.fill(out, packed.subspan(1)) : fill_with_storm(out, packed, sectors.packing);
        }
        if (!whole) fail("damaged in the archive: only {} of its {} bytes could be unpacked", done, sectors.size);
    }
    return bytes;
}

} // namespace farsight::mpq
