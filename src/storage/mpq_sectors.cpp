#include <StormLib.h>
#include <bzlib.h>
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

// StormLib's own loop never ends on damaged data.
bool fill_with_bzip2(std::span<u8> out, ByteView packed) {
    auto size = static_cast<unsigned>(out.size());
    auto* in = const_cast<char*>(as_text(packed).data());
    const auto in_size = static_cast<unsigned>(packed.size());
    return BZ2_bzBuffToBuffDecompress(reinterpret_cast<char*>(out.data()), &size, in, in_size, 0, 0) == BZ_OK &&
           size == out.size();
}

// Gives how much of `out` was filled.
std::size_t fill_with_storm(std::span<u8> out, ByteView packed, decltype(SCompExplode) decode) {
    auto size = static_cast<int>(out.size());
    const int done = decode(out.data(), &size, const_cast<u8*>(packed.data()), static_cast<int>(packed.size()));
    return done != 0 ? size : 0;
}

// The first byte of a compressed sector is a set of methods. These are the sets that the game has, besides zlib.
bool fill_by_rarer_method(std::span<u8> out, ByteView packed, u32 packing) {
    if (packing == Block::imploded) return fill_with_storm(out, packed, SCompExplode) == out.size();
    const ByteView body = packed.subspan(1);
    if (packed[0] == MPQ_COMPRESSION_PKWARE) return fill_with_storm(out, body, SCompExplode) == out.size();
    if (packed[0] == MPQ_COMPRESSION_BZIP2) return fill_with_bzip2(out, body);

    const u8 sound = packed[0] & ~MPQ_COMPRESSION_HUFFMANN;
    const bool is_sound = sound == MPQ_COMPRESSION_ADPCM_MONO || sound == MPQ_COMPRESSION_ADPCM_STEREO;
    if (!is_sound && packed[0] != MPQ_COMPRESSION_HUFFMANN) return false;
    std::optional<Bytes> bytes =
        sound == packed[0] ? Bytes(body.begin(), body.end()) : decode_huffman(body, out.size());
    if (!bytes) return false;
    if (!is_sound) return std::ranges::copy(*bytes, out.data()).out == out.data() + out.size();
    bytes->insert(bytes->begin(), sound);
    // Sound comes in samples of two bytes.
    return bytes->size() < out.size() && fill_with_storm(out, *bytes, SCompDecompress) + 1 >= out.size();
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
            whole = zlib ? inflater.fill(out, packed.subspan(1)) : fill_by_rarer_method(out, packed, sectors.packing);
        }
        if (!whole) fail("damaged in the archive: only {} of its {} bytes could be unpacked", done, sectors.size);
    }
    return bytes;
}

} // namespace farsight::mpq
