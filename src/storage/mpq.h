#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "storage/blob.h"

// MPQ archives, as Warcraft III reads them. A name's hashes lead to a slot, the slot to a block, and the block to a
// run of sectors that are packed one by one. StormLib reads only by path, keeps the file open and trusts its tables,
// so it serves here only to undo PKWARE and ADPCM packing. Everything throws InputError.
namespace farsight::mpq {

inline constexpr FourCC archive_tag{"MPQ\x1A"};
inline constexpr FourCC map_header_tag{"HM3W"};
// The header of a map is this long, and an archive starts at a multiple of it.
inline constexpr u32 alignment = 512;

struct Header {
    FourCC tag = archive_tag;
    u32 header_bytes = 32;
    u32 archive_bytes = 0;
    u16 version = 0;
    u16 sector_shift = 0;
    u32 slots_at = 0; // offsets count from the header, and wrap at 32 bits
    u32 blocks_at = 0;
    u32 slots = 0;
    u32 blocks = 0;
};

struct Slot {
    static constexpr u32 never_used = 0xFFFFFFFF;

    u64 name_hash = ~u64{0};
    u32 language = never_used; // a Windows locale id, and a platform in the third byte; 0 is for everyone
    u32 block = never_used;
};

struct Block {
    static constexpr u32 imploded = 0x100;
    static constexpr u32 compressed = 0x200;
    static constexpr u32 encrypted = 0x10000;
    static constexpr u32 key_follows_offset = 0x20000;
    static constexpr u32 one_sector = 0x1000000;
    static constexpr u32 exists = 0x80000000;

    u32 offset = 0;
    u32 packed_size = 0;
    u32 size = 0;
    u32 flags = 0;
};

static_assert(sizeof(Header) == 32 && sizeof(Slot) == 16 && sizeof(Block) == 16);

// These ignore case, but not the direction of a slash.
u64 name_hash(std::string_view name);
u32 first_slot(std::string_view name, u32 slots);
u32 key_of(std::string_view name);

inline constexpr std::string_view slots_key_name = "(hash table)";
inline constexpr std::string_view blocks_key_name = "(block table)";
void encrypt(std::span<u8> bytes, u32 key);
void decrypt(std::span<u8> bytes, u32 key);

// A file as it is stored, but not encrypted.
struct Sectors {
    u32 size = 0; // unpacked
    u32 sector_size = 0;
    u32 packing = 0; // Block::imploded, Block::compressed or neither
    Bytes bytes;
    std::vector<u32> ends; // of each sector in `bytes`
};

Sectors pack(ByteView bytes, u32 sector_size);
Bytes unpack(const Sectors& sectors);
// One of the steps of unpack(). Nothing if the code is damaged.
std::optional<Bytes> decode_huffman(ByteView packed, std::size_t most_bytes);

// One language's copy of one name.
struct Entry {
    u64 name_hash = 0;
    u32 language = 0;
    u32 slot = 0;
    u32 block_index = 0;
    Block block;
    bool lost = false; // with the end of the archive
};

class Reader {
public:
    explicit Reader(Blob blob);

    // One for each language. The first is the one to use: that for everyone, if there is one.
    std::vector<const Entry*> copies_of(std::string_view name) const;
    // By name hash and language, which a few may share.
    std::span<const Entry> entries() const { return entries_; }
    // The name is the key to an encrypted file.
    Sectors sectors_of(const Entry& entry, std::string_view name) const;

    bool cut_short() const { return cut_short_; }
    // Files whose slots went with the end of the archive.
    std::size_t lost_slots() const { return lost_slots_; }
    u16 sector_shift() const { return header_.sector_shift; }
    // Empty if there is none.
    const Bytes& map_header() const { return map_header_; }

private:
    u64 position_of(u32 offset) const { return static_cast<u32>(start_ + offset); }
    template <class Row>
    std::vector<Row> read_table(u32 offset, u32 count, std::string_view key_name) const;
    void read_tables();

    Blob blob_;
    Bytes map_header_;
    u32 start_ = 0;
    Header header_;
    std::vector<Entry> entries_;
    std::vector<u32> never_used_; // slots, ascending; a search for a name ends at one
    bool cut_short_ = false;
    std::size_t lost_slots_ = 0;
};

} // namespace farsight::mpq
