#include <algorithm>
#include <optional>
#include <tuple>

#include "core/text.h"
#include "storage/mpq.h"
#include "storage/source.h"

namespace farsight::mpq {
namespace {

// The game multiplies counts and indexes by 16 in 32 bits, so protectors fill their top bits with junk.
constexpr u32 index_bits = 0x0FFFFFFF;
constexpr u32 language_bits = 0x00FFFFFF;
constexpr u32 most_rows = 1 << 21;
constexpr int largest_sector_shift = 21;
constexpr u64 farthest_header = u64{128} << 20;
constexpr int most_headers_tried = 16;

// Calls `accept` with each header and its position until it returns true.
template <class Accept>
void for_each_header(const Blob& blob, Accept accept) {
    constexpr u64 piece_bytes = u64{128} * alignment;
    for (u64 at = 0; at < std::min(blob.size(), farthest_header); at += piece_bytes) {
        const Bytes piece = blob.read(at, std::min(piece_bytes, blob.size() - at));
        for (std::size_t inner = 0; inner + sizeof(Header) <= piece.size(); inner += alignment) {
            const auto header = ByteReader(ByteView(piece).subspan(inner)).read<Header>();
            if (header.tag == archive_tag && header.header_bytes >= sizeof(Header) && accept(header, at + inner))
                return;
        }
    }
}

u64 end_of_table(u32 offset, u32 rows) {
    return offset + u64{rows} * sizeof(Slot);
}

} // namespace

Reader::Reader(Blob blob) : blob_(std::move(blob)) {
    if (blob_.size() == 0) fail("the file is empty");
    if (blob_.size() >= alignment) map_header_ = blob_.read(0, alignment);
    if (!ByteReader(map_header_).next_is(map_header_tag)) map_header_.clear();

    // Protectors put decoys first, whose tables lie outside the file or hold nothing.
    int tried = 0;
    for_each_header(blob_, [&](const Header& header, u64 position) {
        start_ = static_cast<u32>(position);
        if (position_of(header.slots_at) > blob_.size() || position_of(header.blocks_at) > blob_.size()) return false;
        if ((header.sector_shift & 31) > largest_sector_shift) return false;
        header_ = header;
        header_.sector_shift &= 31;
        header_.slots &= index_bits;
        header_.blocks &= index_bits;
        read_tables();
        return ++tried == most_headers_tried || !entries_.empty();
    });
    const bool all_lost = cut_short_ && std::ranges::all_of(entries_, &Entry::lost);
    if (tried == 0 || all_lost) fail("not an MPQ archive, or one that is cut short or damaged");
}

// As many of the rows as the file holds.
template <class Row>
std::vector<Row> Reader::read_table(u32 offset, u32 count, std::string_view key_name) const {
    const u64 rows = std::min<u64>({count, most_rows, (blob_.size() - position_of(offset)) / sizeof(Row)});
    Bytes bytes = blob_.read(position_of(offset), rows * sizeof(Row));
    decrypt(bytes, key_of(key_name));
    return ByteReader(bytes).read_array<Row>(rows);
}

void Reader::read_tables() {
    const auto slots = read_table<Slot>(header_.slots_at, header_.slots, slots_key_name);
    const auto blocks = read_table<Block>(header_.blocks_at, header_.blocks, blocks_key_name);
    const auto end_of = [](const Block& block) { return u64{block.offset} + block.packed_size; };
    // Protectors write any size into the header, so it counts only if something ends there.
    const u32 claimed = header_.archive_bytes;
    const u64 present = blob_.size() - start_;
    cut_short_ = claimed > present && (end_of_table(header_.slots_at, header_.slots) == claimed ||
                                       end_of_table(header_.blocks_at, header_.blocks) == claimed ||
                                       std::ranges::count(blocks, claimed, end_of) > 0);
    const bool size_is_true = cut_short_;

    entries_.clear();
    never_used_.clear();
    std::vector<bool> has_slot(blocks.size());
    for (u32 i = 0; i < slots.size(); ++i) {
        const Slot& slot = slots[i];
        if (slot.block == Slot::never_used) never_used_.push_back(i);
        Entry entry{slot.name_hash, slot.language & language_bits, i, slot.block & index_bits};
        if (entry.block_index < blocks.size()) {
            const Block& block = entry.block = blocks[entry.block_index];
            entry.lost = size_is_true && block.size > 0 && end_of(block) > present && end_of(block) <= claimed;
            const bool in_file = block.size == 0 || position_of(block.offset) < blob_.size();
            if ((block.flags & Block::exists) == 0 || block.size >> 31 != 0 || !(in_file || entry.lost)) continue;
            has_slot[entry.block_index] = true;
        } else {
            // Junk slots name any block at all, but no real archive has more blocks than slots.
            if (slot.block >= std::min<u64>(header_.blocks, slots.size())) continue;
            entry.lost = cut_short_ = true;
        }
        entries_.push_back(entry);
    }
    std::ranges::sort(entries_, {}, [](const Entry& e) { return std::tuple(e.name_hash, e.language, e.slot); });

    lost_slots_ = 0;
    for (std::size_t i = 0; size_is_true && slots.size() < header_.slots && i < blocks.size(); ++i)
        lost_slots_ += !has_slot[i] && (blocks[i].flags & Block::exists) != 0 ? 1 : 0;
}

std::vector<const Entry*> Reader::copies_of(std::string_view name) const {
    const auto same_name = std::ranges::equal_range(entries_, name_hash(name), {}, &Entry::name_hash);
    if (same_name.empty()) return {};
    // The game goes from the name's first slot to the next that was never used, and takes the last match.
    const u32 first = first_slot(name, header_.slots);
    const auto steps_to = [&](u32 slot) { return (slot + header_.slots - first) % header_.slots; };
    const auto stop = std::ranges::lower_bound(never_used_, first);
    const u32 reach =
        never_used_.empty() ? header_.slots : steps_to(stop == never_used_.end() ? never_used_.front() : *stop);
    std::vector<const Entry*> copies;
    for (const Entry& entry : same_name) {
        if (steps_to(entry.slot) >= reach) continue;
        if (copies.empty() || copies.back()->language != entry.language) {
            copies.push_back(&entry);
        } else if (steps_to(entry.slot) > steps_to(copies.back()->slot)) {
            copies.back() = &entry;
        }
    }
    return copies;
}

Sectors Reader::sectors_of(const Entry& entry, std::string_view name) const {
    if (entry.lost) fail("lost, because the archive is cut short");
    const Block& block = entry.block;
    check_file_size(block.size);
    // The game does not know this flag, so protectors set it in their maps.
    const bool one_sector = (block.flags & Block::one_sector) != 0 && map_header_.empty();
    const u32 packing = (block.flags & Block::compressed) != 0 ? Block::compressed : block.flags & Block::imploded;
    Sectors sectors{block.size, one_sector ? block.size : alignment << header_.sector_shift, packing};
    if (block.size == 0) return sectors;

    const bool encrypted = (block.flags & Block::encrypted) != 0;
    u32 key = key_of(file_name_of(name));
    if ((block.flags & Block::key_follows_offset) != 0) key = (key + block.offset) ^ block.size;
    const auto stored_bytes = [&](u32 offset, u64 size) {
        const u64 at = position_of(block.offset + offset);
        if (at + size > blob_.size()) fail("damaged in the archive: it reaches past the end");
        return blob_.read(at, size);
    };

    const u32 count = (block.size - 1) / sectors.sector_size + 1;
    u32 first = 0;
    if (packing == 0) {
        for (u32 i = 1; i <= count; ++i) sectors.ends.push_back(i == count ? block.size : i * sectors.sector_size);
    } else if (one_sector) {
        sectors.ends = {block.packed_size};
    } else {
        Bytes table = stored_bytes(0, (u64{count} + 1) * sizeof(u32));
        if (encrypted) decrypt(table, key - 1);
        ByteReader offsets(table);
        first = offsets.read<u32>();
        for (u32 start = 0; !offsets.at_end(); start = sectors.ends.back()) {
            const u32 end = sectors.ends.emplace_back(offsets.read<u32>() - first);
            if (end < start || end - start > sectors.sector_size)
                fail("damaged in the archive: its sectors are out of order");
        }
    }
    sectors.bytes = stored_bytes(first, sectors.ends.back());
    for (u32 i = 0, start = 0; encrypted && i < count; start = sectors.ends[i++])
        decrypt(std::span(sectors.bytes).subspan(start, sectors.ends[i] - start), key + i);
    return sectors;
}

} // namespace farsight::mpq
