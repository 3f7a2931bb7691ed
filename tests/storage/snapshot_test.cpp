#include "storage/folder_snapshot.h"

#include "storage/provenance.h"
#include "support/installs.h"
#include "support/test.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

#ifndef _WIN32
int handles_below(const fs::path& folder) {
    int count = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc/self/fd")) {
        std::error_code closed;
        count += fs::read_symlink(entry.path(), closed).string().starts_with(fs::canonical(folder).string());
    }
    return count;
}
#endif

TEST_CASE("an open map holds no handle, and outlasts its files") {
    const TempFolder folder;
    const InstallFiles files = self_named({"war3map.w3e", "Art/a.blp"});
    write_extracted(folder / "map", files);
    write_mpq(folder / "map.w3x", files);
    Warnings warnings;
    const std::shared_ptr<Source> sources[] = {open_map_source(folder / "map", warnings),
                                               open_map_source(folder / "map.w3x", warnings)};
#ifndef _WIN32
    CHECK(handles_below(folder.path()) == 0);
#endif
    save_text(folder / "map/Art/a.blp", "rewritten in place");
    save_text(folder / "map.w3x", "rewritten in place");
    fs::remove(folder / "map/war3map.w3e");
    for (const auto& source : sources) {
        for (const auto& [name, bytes] : files) CHECK(source->read(name) == bytes);
    }
}

TEST_CASE("a large folder is copied to a temporary file, and what is past that too is never read changed") {
    const TempFolder folder;
    const InstallFiles files{{"a", Bytes(10, 1)}, {"b", Bytes(200, 2)}, {"c", Bytes(300, 3)}, {"d", Bytes(4000, 4)}};
    write_extracted(folder.path(), files);
    const auto source = snapshot_folder(folder.path(), {.memory = 100, .scratch = 1000});
    CHECK(source->read("d") == files.at("d"));
    for (const auto& [name, bytes] : files) save_text(folder / name, "other");
    for (const char* name : {"a", "b", "c"}) CHECK(source->read(name) == files.at(name));
    CHECK(contains(refusal([&] { source->read("d"); }), "changed on disk"));
}

TEST_CASE("a folder's snapshot leaves out version control, and says what else it passes over", "[linux]") {
    const TempFolder folder;
    write_extracted(folder.path(), self_named({"map/a", "map/.git/HEAD", "map/sub/.svn/x", "art/b"}));
    fs::create_directory_symlink(folder / "art", folder / "map/Art");
    fs::create_symlink(folder / "nothing", folder / "map/broken");
    const auto source = snapshot_folder(folder / "map");
    CHECK(source->list() == std::vector<std::string>{"a"});
    CHECK(source->read("art\\b") == text_bytes("art/b"));
    CHECK(provenance_of(*source).passed_over.size() == 2);
}

} // namespace
} // namespace farsight::test
