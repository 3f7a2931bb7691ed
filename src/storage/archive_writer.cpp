#include "storage/archive_writer.h"

#include <algorithm>
#include <bit>

#include "core/parallel.h"
#include "storage/archive.h"
#include "storage/languages.h"

namespace farsight {
namespace {

constexpr u16 editor_sector_shift = 3;

struct PackedMember {
    std::string name; // without a language
    u32 language = 0;
    mpq::Sectors sectors;
    u64 content_hash = 0;
};

u64 hash_of_content(ByteView bytes) {
    return std::hash<std::string_view>()(as_text(bytes));
}

std::optional<mpq::Sectors> stored_sectors(const Archive& origin, const Archive::Member& member, const Bytes& bytes) {
    if (member.entry->block.size != bytes.size()) return std::nullopt;
    try {
        mpq::Sectors sectors = origin.reader().sectors_of(*member.entry, member.name);
        if (mpq::unpack(sectors) == bytes) return sectors;
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt; // a damaged file that has been replaced
    }
}

PackedMember pack_member(const Source& files, const std::string& name, u32 plain_language, u32 sector_size) {
    if (name.find_first_of(std::string_view("\n\0", 2)) != std::string::npos)
        fail("an archive cannot list a name with a line break");
    const std::optional<Bytes> bytes = files.read(name);
    if (!bytes) fail("it has gone missing");
    const LocalName local = without_language(name);
    PackedMember packed{std::string(local.name), local.language.value_or(plain_language), {}, hash_of_content(*bytes)};
    std::ranges::replace(packed.name, '/', '\\');

    std::optional<mpq::Sectors> stored;
    const Archive* origin = provenance_of(files).archive;
    if (const auto member = origin ? origin->find(name) : std::nullopt) {
        packed.name = member->name;
        packed.language = member->entry->language;
        stored = stored_sectors(*origin, *member, *bytes);
    }
    packed.sectors = stored && stored->sector_size == sector_size ? std::move(*stored) : mpq::pack(*bytes, sector_size);
    return packed;
}

PackedMember pack_listfile(const std::vector<PackedMember>& members, u32 sector_size) {
    std::vector<std::string_view> names;
    names.reserve(members.size());
    for (const PackedMember& member : members) names.push_back(member.name);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    std::string text;
    for (const std::string_view name : names) text.append(name).append("\r\n");
    return {.name = "(listfile)", .sectors = mpq::pack(as_bytes(text), sector_size)};
}

std::vector<mpq::Slot> slots_for(const std::vector<PackedMember>& members) {
    const auto count = static_cast<u32>(std::bit_ceil(members.size() + members.size() / 4 + 8));
    std::vector<mpq::Slot> slots(count);
    for (u32 block = 0; block < members.size(); ++block) {
        const PackedMember& member = members[block];
        const mpq::Slot slot{mpq::name_hash(member.name), member.language, block};
        u32 at = mpq::first_slot(member.name, count);
        for (; slots[at].block != mpq::Slot::never_used; at = (at + 1) % count) {
            if (slots[at].name_hash == slot.name_hash && slots[at].language == slot.language)
                fail("{} and {} are one name to the game", members[slots[at].block].name, member.name);
        }
        slots[at] = slot;
    }
    return slots;
}

template <class Row>
void write_encrypted_table(ByteWriter& out, std::vector<Row> rows, std::string_view key_name) {
    mpq::encrypt({reinterpret_cast<u8*>(rows.data()), rows.size() * sizeof(Row)}, mpq::key_of(key_name));
    out.write_array(rows);
}

// Empties each member's sectors as it goes.
Bytes lay_out_archive(ByteView map_header, std::vector<PackedMember>& members, u16 sector_shift) {
    ByteWriter out;
    out.write_bytes(map_header);
    mpq::Header header{.sector_shift = sector_shift};
    out.write(header);
    const auto offset = [&] {
        if (out.size() > 0xFFFFFFFF) fail("an archive cannot hold more than 4 GiB");
        return static_cast<u32>(out.size() - map_header.size());
    };
    std::vector<mpq::Block> blocks;
    for (PackedMember& member : members) {
        const mpq::Sectors sectors = std::move(member.sectors);
        const u32 start = offset();
        if (sectors.packing != 0 && sectors.size > 0) {
            const auto table_bytes = static_cast<u32>((sectors.ends.size() + 1) * sizeof(u32));
            out.write(table_bytes);
            for (const u32 end : sectors.ends) out.write(table_bytes + end);
        }
        out.write_bytes(sectors.bytes);
        blocks.push_back({start, offset() - start, sectors.size, mpq::Block::exists | sectors.packing});
    }
    std::vector<mpq::Slot> slots = slots_for(members);
    header.slots = static_cast<u32>(slots.size());
    header.blocks = static_cast<u32>(blocks.size());
    header.slots_at = offset();
    write_encrypted_table(out, std::move(slots), mpq::slots_key_name);
    header.blocks_at = offset();
    write_encrypted_table(out, std::move(blocks), mpq::blocks_key_name);
    header.archive_bytes = offset();
    Bytes bytes = out.finish();
    std::memcpy(&bytes[map_header.size()], &header, sizeof header);
    return bytes;
}

void check_archive(const Bytes& bytes, std::span<const PackedMember> members) {
    const auto fill = [&](u64 offset, std::span<u8> out) { std::memcpy(out.data(), &bytes[offset], out.size()); };
    const mpq::Reader reader(Blob(bytes.size(), fill));
    parallel_for(members.size(), [&](std::size_t i) {
        const PackedMember& member = members[i];
        const auto copies = reader.copies_of(member.name);
        const auto copy = std::ranges::find(copies, member.language, &mpq::Entry::language);
        if (copy == copies.end() ||
            hash_of_content(mpq::unpack(reader.sectors_of(**copy, member.name))) != member.content_hash)
            fail("{} did not read back as it was written", member.name);
    });
}

} // namespace

Bytes make_map_header(std::string_view name, u32 flags, int players) {
    constexpr std::size_t longest_name = 256;
    ByteWriter out;
    out.write(mpq::map_header_tag);
    out.write(u32{0});
    out.write_cstring(name.substr(0, longest_name));
    out.write(flags);
    out.write(players);
    Bytes header = out.finish();
    header.resize(mpq::alignment);
    return header;
}

Bytes pack_archive(ByteView header, const Source& files, const std::vector<std::string>& names) {
    const Archive* origin = provenance_of(files).archive;
    const u16 sector_shift = origin ? origin->reader().sector_shift() : editor_sector_shift;
    const u32 sector_size = mpq::alignment << sector_shift;
    const PlainLanguages languages(files);
    std::vector<PackedMember> members(names.size());
    parallel_for(names.size(), [&](std::size_t i) {
        members[i] =
            in_file(names[i], [&] { return pack_member(files, names[i], languages.of(names[i]), sector_size); });
    });
    members.push_back(pack_listfile(members, sector_size));
    Bytes bytes = lay_out_archive(header, members, sector_shift);
    check_archive(bytes, std::span(members).first(names.size()));
    return bytes;
}

} // namespace farsight
