#include "storage/archive.h"

#include "core/random.h"
#include "support/installs.h"
#include "support/storm.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

Bytes packable_bytes(Random& random, std::size_t size) {
    Bytes bytes(size);
    const int kinds = random.chance(0.2f) ? 256 : 5;
    for (u8& byte : bytes) byte = static_cast<u8>(random.below(kinds));
    return bytes;
}

// An archive of ours, with its tables open to change.
struct OpenTables {
    Bytes bytes = mpq_bytes(self_named({"a.txt", "b.txt", "c.txt"}));
    mpq::Header header = ByteReader(bytes).read<mpq::Header>();
    std::vector<mpq::Slot> slots = rows<mpq::Slot>(header.slots_at, header.slots, mpq::slots_key_name);
    std::vector<mpq::Block> blocks = rows<mpq::Block>(header.blocks_at, header.blocks, mpq::blocks_key_name);

    template <class Row>
    std::vector<Row> rows(u32 at, u32 count, std::string_view key) const {
        Bytes table(&bytes[at], &bytes[at] + count * sizeof(Row));
        mpq::decrypt(table, mpq::key_of(key));
        return ByteReader(table).read_array<Row>(count);
    }

    Bytes closed() const {
        Bytes out = bytes;
        const auto put = [&](const auto& table, std::size_t at, std::string_view key) {
            std::memcpy(&out[at], table.data(), table.size() * 16);
            mpq::encrypt(std::span(out).subspan(at, table.size() * 16), mpq::key_of(key));
        };
        std::memcpy(out.data(), &header, sizeof header);
        put(blocks, out.size() - blocks.size() * 16, mpq::blocks_key_name);
        put(slots, out.size() - (blocks.size() + slots.size()) * 16, mpq::slots_key_name);
        return out;
    }
};

void check_three_files(const Bytes& archive) {
    const auto source = open_archive(archive, "test");
    CHECK(source->list() == std::vector<std::string>{"a.txt", "b.txt", "c.txt"});
    CHECK(source->file_count() == 3);
    CHECK(source->read("b.txt") == text_bytes("b.txt"));
    CHECK_FALSE(provenance_of(*source).archive->reader().cut_short());
}

TEST_CASE("every way that StormLib stores a file is read, and it reads what we pack") {
    constexpr DWORD keyed = MPQ_FILE_ENCRYPTED | MPQ_FILE_FIX_KEY;
    const std::pair<DWORD, DWORD> ways[] = {
        {0, 0},
        {keyed, 0},
        {MPQ_FILE_IMPLODE | MPQ_FILE_ENCRYPTED, 0},
        {MPQ_FILE_COMPRESS | keyed, MPQ_COMPRESSION_ZLIB},
        {MPQ_FILE_COMPRESS | MPQ_FILE_SECTOR_CRC, MPQ_COMPRESSION_ZLIB},
        {MPQ_FILE_COMPRESS | MPQ_FILE_SINGLE_UNIT | keyed, MPQ_COMPRESSION_ZLIB},
        {MPQ_FILE_COMPRESS, MPQ_COMPRESSION_BZIP2},
        {MPQ_FILE_COMPRESS, MPQ_COMPRESSION_PKWARE},
        {MPQ_FILE_COMPRESS, MPQ_COMPRESSION_HUFFMANN},
    };
    Random random(5);
    std::vector<StormFile> files;
    for (const auto& [flags, method] : ways) {
        for (const std::size_t size : {0, 1, 3, 4096, 4097, 9001})
            files.push_back({fmt::format("Dir\\{}.bin", files.size()), packable_bytes(random, size), flags, method});
    }
    const TempFolder folder;
    storm_write(folder / "theirs.mpq", files);
    const auto theirs = open_archive(folder / "theirs.mpq");
    REQUIRE(theirs->list().size() == files.size());
    MemorySource loose;
    for (const StormFile& file : files) loose.add(file.name, file.bytes);
    save(folder / "again.mpq", pack_archive({}, *theirs, theirs->list()));
    save(folder / "fresh.w3x", pack_archive(make_map_header("Name", 0, 1), loose, loose.list()));
    for (const StormFile& file : files) {
        INFO(file.name);
        CHECK((theirs->read(file.name) == file.bytes));
        CHECK((storm_read(folder / "again.mpq", file.name) == file.bytes));
        CHECK((storm_read(folder / "fresh.w3x", file.name) == file.bytes));
    }
}

TEST_CASE("sound that was packed with loss is read as StormLib reads it") {
    Bytes wave(20000);
    for (std::size_t i = 0; i < wave.size(); ++i) wave[i] = static_cast<u8>(i % 2 == 0 ? i * 7 : i / 400);
    const TempFolder folder;
    storm_write(folder / "a.mpq",
                {{"mono.wav", wave, MPQ_FILE_COMPRESS, MPQ_COMPRESSION_ADPCM_MONO | MPQ_COMPRESSION_HUFFMANN},
                 {"stereo.wav", wave, MPQ_FILE_COMPRESS, MPQ_COMPRESSION_ADPCM_STEREO | MPQ_COMPRESSION_HUFFMANN}});
    for (const char* name : {"mono.wav", "stereo.wav"})
        CHECK((open_archive(folder / "a.mpq")->read(name).value() == storm_read(folder / "a.mpq", name)));
}

TEST_CASE("Huffman codes from every starting table are decoded, and damaged sectors of every method are survived") {
    Random random(8);
    const auto packed_by_storm = [](Bytes plain, unsigned method, int table) {
        Bytes packed(plain.size());
        auto size = static_cast<int>(plain.size());
        REQUIRE(SCompCompress(packed.data(), &size, plain.data(), size, method, table, -1) != 0);
        packed.resize(size);
        return mpq::Sectors{4096, 4096, mpq::Block::compressed, packed, {static_cast<u32>(size)}};
    };
    Bytes plain(4096);
    for (int table = 0; table <= 8; ++table) {
        // Table 2 is for text.
        const int common = table == 2 ? ' ' : 0;
        for (u8& byte : plain) byte = static_cast<u8>(random.chance(0.9f) ? common : random.next());
        const mpq::Sectors sectors = packed_by_storm(plain, MPQ_COMPRESSION_HUFFMANN, table);
        REQUIRE(sectors.bytes.size() < plain.size());
        CHECK((mpq::unpack(sectors) == plain));
    }
    for (const unsigned method : {0x01, 0x08, 0x10, 0x41, 0x81}) {
        const mpq::Sectors whole = packed_by_storm(plain, method, 0);
        int refused = 0;
        for (int round = 0; round < 40; ++round) {
            mpq::Sectors changed = whole;
            const int from = 1 + random.below(static_cast<int>(changed.bytes.size()) - 1);
            std::fill(changed.bytes.begin() + from, changed.bytes.end(), static_cast<u8>(random.next()));
            refused += !refusal([&] { mpq::unpack(changed); }).empty();
        }
        CHECK(refused > 0);
    }
}

TEST_CASE("what protectors do to headers and tables does not keep an archive from opening") {
    OpenTables archive;
    SECTION("counts far past the file") {
        archive.header.blocks = GENERATE(0x7FFFFFFFU, 1U << 25, 0xFFFFFFFFU);
    }
    SECTION("junk sizes and a later version") {
        archive.header.header_bytes = archive.header.archive_bytes = 0x5A415053;
        archive.header.version = 1;
        archive.header.sector_shift |= 0x7700;
    }
    SECTION("flags that the game does not know") {
        for (mpq::Block& block : archive.blocks) block.flags |= MPQ_FILE_PATCH_FILE | MPQ_FILE_SECTOR_CRC;
    }
    SECTION("junk in the top bits of indexes and in unused slots") {
        for (mpq::Slot& slot : archive.slots) slot.block = slot.block < 4 ? slot.block | 0x40000000 : 0x00ABCDEF;
    }
    check_three_files(archive.closed());
}

TEST_CASE("decoy headers before the real one are passed over") {
    const Bytes real = OpenTables().closed();
    const mpq::Header decoys[] = {{.sector_shift = 3, .slots_at = 0x7FFF0000, .blocks_at = 0x7FFF1000},
                                  {.sector_shift = 3, .slots_at = 32, .blocks_at = 64, .slots = 2, .blocks = 2},
                                  {.header_bytes = 8}};
    Bytes bytes = make_map_header("Decoyed", 0, 1);
    for (const mpq::Header& decoy : decoys) {
        bytes.resize(bytes.size() + 512);
        std::memcpy(&bytes[bytes.size() - 512], &decoy, sizeof decoy);
    }
    bytes.insert(bytes.end(), real.begin(), real.end());
    check_three_files(bytes);
}

TEST_CASE("a changed byte in packed data is damage, not other content") {
    const Bytes content(6000, 7);
    const Bytes whole = mpq_bytes({{"a", content}});
    const u32 end_of_data = ByteReader(whole).read<mpq::Header>().slots_at;
    int refused = 0;
    for (u32 at = sizeof(mpq::Header); at < end_of_data; ++at) {
        Bytes changed = whole;
        changed[at] ^= 0x04;
        std::optional<Bytes> read = content;
        refused += !refusal([&] { read = open_archive(changed, "test")->read("a"); }).empty();
        CHECK((read == content));
    }
    CHECK(refused > 40);
}

TEST_CASE("a list of names may part them in any of the usual ways") {
    MemorySource listed;
    for (const char* name : {"a", "b", "c", "d;e", "f"}) listed.add_text(name, name);
    listed.add_text("(listfilX)",
                    "\xEF\xBB\xBF"
                    "a;b\rc\r\nd;e\nabsent\n f \n");
    // Our packer writes the list itself, so that one gives its place to this.
    OpenTables archive{pack_archive({}, listed, listed.list())};
    for (mpq::Slot& slot : archive.slots) {
        if (slot.block == mpq::Slot::never_used) continue;
        if (slot.name_hash == mpq::name_hash("(listfile)")) slot.block = 0;
        if (slot.name_hash == mpq::name_hash("(listfilX)")) slot.block = 0xFFFFFFFE;
    }
    CHECK(open_archive(archive.closed(), "test")->list() == std::vector<std::string>{"a", "b", "c", "d;e", "f"});
}

TEST_CASE("an archive of the game is read in place, and says so once it has changed") {
    const TempFolder folder;
    write_mpq(folder / "a.mpq", self_named({"a"}));
    const auto source = open_archive_in_place(folder / "a.mpq");
    CHECK(source->read("a") == text_bytes("a"));
    write_mpq(folder / "a.mpq", self_named({"b", "c"}));
    CHECK(contains(refusal([&] { source->read("a"); }), "changed on disk"));
}

TEST_CASE("corpus archives give the bytes that StormLib gives", "[corpus]") {
    int compared = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(corpus("maps"))) {
        if (entry.is_directory()) continue;
        const auto source = open_archive(entry.path());
        for (const std::string& name : names_in_map(*source).names) {
            INFO(entry.path().filename() << ": " << name);
            CHECK((source->read(name) == storm_read(entry.path(), name)));
            ++compared;
        }
    }
    CHECK(compared > 300);
}

TEST_CASE("a small corpus archive that is cut at any length near its tables says so, and gives no wrong bytes",
          "[corpus]") {
    int opened = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(corpus("maps"))) {
        if (entry.is_directory() || entry.file_size() > 200'000) continue;
        const Bytes bytes = load(entry.path());
        const Archive whole(Blob(bytes), "whole");
        const std::vector<std::string> names = names_in_map(whole).names;
        std::vector<Bytes> packed;
        for (const std::string& name : names)
            packed.push_back(whole.reader().sectors_of(*whole.find(name)->entry, name).bytes);

        const auto fill = [&](u64 at, std::span<u8> out) { std::memcpy(out.data(), &bytes[at], out.size()); };
        int wrong = 0;
        int silent = 0;
        for (std::size_t size = bytes.size() - 1; size + 1800 > bytes.size(); --size) {
            refusal([&] {
                const Archive cut(Blob(size, fill), "cut");
                ++opened;
                bool lost = cut.file_count() != whole.file_count();
                for (std::size_t i = 0; i < names.size(); ++i) {
                    const auto member = cut.find(names[i]);
                    lost = lost || !member || member->entry->lost;
                    if (member && !member->entry->lost)
                        wrong += cut.reader().sectors_of(*member->entry, names[i]).bytes != packed[i];
                }
                silent += lost && !cut.reader().cut_short();
                cut.list();
            });
        }
        INFO(entry.path().filename());
        CHECK(wrong == 0);
        CHECK(silent == 0);
    }
    CHECK(opened > 2000);
}

} // namespace
} // namespace farsight::test
