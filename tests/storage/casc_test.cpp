#include <cstdio>

#include "storage/casc_source.h"
#include "support/installs.h"
#include "support/test.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;
using test::CascWriter;

std::string sha256(ByteView bytes) {
    const test::TempFolder folder;
    test::save(folder / "bytes", bytes);
    const std::string command = fmt::format("sha256sum < '{}'", (folder / "bytes").string());
    FILE* pipe = popen(command.c_str(), "r"); // NOLINT(bugprone-command-processor): an independent hash
    std::string digits(64, ' ');
    digits.resize(std::fread(digits.data(), 1, digits.size(), pipe));
    pclose(pipe);
    return digits;
}

std::string refusal_of(const fs::path& folder) {
    Warnings warnings;
    return test::refusal([&] { open_casc(folder, warnings); });
}

TEST_CASE("every name of the sample storage gives its hash or its stated failure", "[corpus][linux]") {
    Warnings warnings;
    const auto game = open_game(test::corpus("casc/storage"), warnings);
    CHECK(game->describe() == "Reforged 2.0.0.99999 (enus)");
    CHECK(warnings.empty());

    const std::string table = test::load_text(test::corpus("casc/files.tsv"));
    const std::vector<std::string_view> lines = split(trim(table), '\n');
    std::vector<std::string> installed;
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const std::vector<std::string_view> cells = split(line, '\t');
        const std::string name(cells[0]);
        INFO(name);
        std::string hash;
        const std::string failure = test::refusal([&] { hash = sha256(game->read(name).value()); });
        CHECK(test::contains(failure, "not installed") == (cells[2] == "not-installed"));
        CHECK(test::contains(failure, "encrypted") == (cells[2] == "encrypted"));
        if (cells[2].size() == 64) CHECK(hash == cells[2]);
        if (cells[2] == "not-installed") continue;
        CHECK(std::to_string(game->sources[0]->size_of(name).value()) == cells[1]);
        installed.push_back(name);
    }
    CHECK(game->list() == installed);
}

TEST_CASE("random files come back from a generated storage") {
    Random random(7);
    test::InstallFiles files;
    for (int i = 0; i < 40; ++i) {
        Bytes& bytes = files[fmt::format("{}Folder/File{}", i % 2 ? "_HD.w3mod:" : "", i)];
        bytes.resize(random.below(i % 5 ? 300 : 200000));
        for (u8& byte : bytes) byte = static_cast<u8>(random.below(i % 3 ? 256 : 1));
    }
    const test::TempFolder folder;
    test::write_casc(folder.path(), files);
    fs::rename(folder / "Data", folder / "data");
    test::save_text(folder / ".build.info",
                    fmt::format("\xEF\xBB\xBF"
                                "Active!DEC:1|Product!STRING:0|Build Key!HEX:16\r\n1|w3t|{}\r\n1|w3|{}\r\n",
                                std::string(32, 'b'), std::string(32, 'A')));
    Warnings warnings;
    const auto source = open_casc(folder.path(), warnings).files;
    for (const auto& [name, bytes] : files) CHECK(source->read("War3.w3mod:" + name) == bytes);
}

TEST_CASE("a damaged storage is refused with the part and the cause") {
    const test::TempFolder folder;
    test::write_casc(folder.path(), test::self_named({"a", "b"}));
    const fs::path index = folder / "Data/data/0300000001.idx";
    Bytes bytes = test::load(index);
    const auto says = [&](const std::string& part, const std::string& cause) {
        const std::string message = refusal_of(folder.path());
        INFO(message);
        CHECK(test::contains(message, part));
        CHECK(test::contains(message, cause));
    };
    SECTION("an index of another version") {
        bytes[8] = 5;
        test::save(index, bytes);
        says("0300000001.idx", "version 5");
    }
    SECTION("an index that claims more than it holds") {
        bytes[32] = 180;
        test::save(index, bytes);
        says("0300000001.idx", "short");
    }
    SECTION("an archive cut short") {
        fs::resize_file(folder / "Data/data/data.000", 40);
        says("root manifest", "past the end of data.000");
    }
    SECTION("no indexes") {
        fs::remove_all(folder / "Data/data");
        says("Data", "no .idx files");
    }
    SECTION("a build key that is a path") {
        test::save_text(folder / ".build.info", "Active!DEC:1|Build Key!HEX:16\n1|../../../../../../../../../a/b/c\n");
        says(".build.info", "Build Key");
    }
}

TEST_CASE("manifests that form a cycle are refused") {
    const test::TempFolder folder;
    CascWriter writer;
    const casc::Key outer = writer.fresh_key();
    const auto inner = writer.store_manifest({{"again.w3mod", {outer, 1}}});
    writer.write(folder.path(),
                 writer.store_manifest({{"war3.w3mod", writer.store_manifest({{"in.w3mod", inner}}, outer)}}));
    CHECK(test::contains(refusal_of(folder.path()),
                         "war3.w3mod:in.w3mod:again.w3mod is a manifest that contains itself"));
}

TEST_CASE("manifests that multiply one another meet the limit") {
    const test::TempFolder folder;
    CascWriter writer;
    CascWriter::File file = writer.store(as_bytes("x"));
    for (int depth = 0; depth < 6; ++depth) {
        CascWriter::Manifest manifest;
        for (int i = 0; i < 100; ++i) manifest[fmt::format("{:0200}", i)] = file;
        file = writer.store_manifest(manifest);
    }
    writer.write(folder.path(), file);
    CHECK(test::contains(refusal_of(folder.path()), "past the limit"));
}

TEST_CASE("an unreadable nested manifest leaves the rest open") {
    const test::TempFolder folder;
    CascWriter writer;
    const auto lost = writer.store_manifest({});
    writer.write(folder.path(), writer.store_manifest({{"_hd.w3mod", lost}, {"kept", writer.store(as_bytes("kept"))}}));
    Bytes archive = test::load(folder / "Data/data/data.000");
    archive[30] = 'X';
    test::save(folder / "Data/data/data.000", archive);
    Warnings warnings;
    CHECK(open_casc(folder.path(), warnings).files->list() == std::vector<std::string>{"kept"});
    REQUIRE(warnings.size() == 1);
    CHECK(test::contains(warnings.messages()[0], "_hd.w3mod"));
}

TEST_CASE("the storage's parts refuse every truncation and survive changed bytes") {
    CascWriter writer;
    for (int i = 0; i < 64; ++i) writer.store(as_bytes("x"));
    const std::pair<Bytes, std::function<void(ByteView)>> parts[] = {
        {writer.index_file(0), [](ByteView bytes) { casc::read_index(bytes); }},
        {CascWriter::blte(Bytes(70000, 1)), [](ByteView bytes) { casc::decode_blte(bytes, 70000); }},
        {CascWriter::tvfs({{"a/b", {}}, {"c", {}}}),
         [](ByteView bytes) { casc::walk_manifest(bytes, [](auto, auto) {}); }},
    };
    Random random(9);
    for (const auto& part : parts) {
        const Bytes& whole = part.first;
        CHECK_NOTHROW(part.second(whole));
        for (std::size_t size = 0; size < whole.size(); ++size) {
            CHECK_THROWS_AS(part.second(Bytes(whole.data(), whole.data() + size)), InputError);
        }
        for (int i = 0; i < 300; ++i) {
            Bytes changed = whole;
            changed[random.below(static_cast<int>(changed.size()))] = static_cast<u8>(random.next());
            CHECK_NOTHROW(test::refusal([&] { part.second(changed); }));
        }
    }
    CHECK(test::contains(test::refusal([&] { casc::decode_blte(parts[1].first, 69999); }), "allowed"));
}

TEST_CASE("a blob without a frame table is one frame") {
    const Bytes plain(5000, 3);
    Bytes blob = CascWriter::blte(plain);
    blob.erase(blob.begin() + 8, blob.begin() + 36);
    blob[7] = 0;
    CHECK(casc::decode_blte(blob, 5000) == plain);
    CHECK_THROWS_AS(casc::decode_blte(blob, 4999), InputError);
}

} // namespace
} // namespace farsight
