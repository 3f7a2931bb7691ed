#include "formats/casc.h"
#include "formats/file_aliases.h"
#include "support/installs.h"
#include "support/test.h"

namespace farsight::test {
namespace {

TEST_CASE("a mod's archive comes before all of the game's") {
    const TempFolder folder;
    for (const char* name : {"War3.mpq", "War3Patch.mpq", "Deprecated.mpq", "War3Mod.mpq"})
        write_mpq(folder / name, {{"a.txt", text_bytes(name)}});
    Warnings warnings;
    CHECK(open_game(folder.path(), warnings)->read("a.txt") == text_bytes("War3Mod.mpq"));
}

TEST_CASE("keys of a build configuration that name no manifest are passed over") {
    const std::string keys = std::string(32, '1') + " " + std::string(32, '2');
    const casc::BuildConfig config =
        casc::read_build_config(as_bytes(fmt::format("vfs-root = {0}\nvfs-root-size = 1 2\nvfs-root-espec = z\nvfs-12 "
                                                     "= {0}\nvfs-12-espec = b:{{*=z}}\nvfs-new = 1\n",
                                                     keys)));
    CHECK(config.root_manifest[0] == 0x22);
    CHECK(config.nested_manifests.size() == 1);
}

TEST_CASE("an index that has only journal entries is read from them") {
    CascWriter writer;
    for (int i = 0; i < 500; ++i) writer.store(as_bytes("x"));
    const Bytes sorted = writer.index_file(0);
    const std::vector<casc::IndexEntry> expected = casc::read_index(sorted);
    REQUIRE(expected.size() > 21);

    Bytes journal(sorted.begin(), sorted.begin() + 32);
    journal.resize(0x8000);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const std::size_t slot = 0x1000 + i / 21 * 512 + i % 21 * 24;
        journal[slot + 3] = 0x80;
        std::memcpy(&journal[slot + 4], &sorted[40 + 18 * i], 18);
    }
    const auto place = [](const casc::IndexEntry& entry) { return std::tuple(entry.key, entry.offset, entry.size); };
    CHECK(std::ranges::equal(casc::read_index(journal), expected, {}, place, place));
}

TEST_CASE("a trailing comma or a faulty entry loses no other alias") {
    const std::vector<FileAlias> aliases = read_file_aliases(as_bytes(R"([
        {"src": "a,]\"", "dest": "b\\",},
        {"src": "no destination"},
        {"src": "c", "dest": "d"}, // the "last
    ])"));
    REQUIRE(aliases.size() == 2);
    CHECK(aliases[0].from == "a,]\"");
    CHECK(aliases[0].to == "b\\");
    CHECK(aliases[1].to == "d");
}

} // namespace
} // namespace farsight::test
