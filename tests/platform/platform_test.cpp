#include <chrono>
#include <thread>

#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "support/test.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("text becomes a path and comes back as it was") {
    const TempFolder folder;
    for (const std::string name : {"карта.w3x", "地图", "😀.json"}) {
        write_new_file(folder.path() / to_path(name), as_bytes(name));
        CHECK(to_utf8(fs::directory_iterator(folder.path())->path().filename()) == name);
        CHECK(fs::remove(folder / name));
    }
}

TEST_CASE("a folder has one lock at a time, and none once it is gone") {
    const TempFolder folder;
    {
        const FolderLock first(folder.path());
        CHECK(first.held());
        CHECK_FALSE(FolderLock(folder.path()).held());
    }
    CHECK(FolderLock(folder.path()).held());
    CHECK_FALSE(FolderLock(folder / "absent").held());
}

TEST_CASE("a copy keeps its time to below a second, and a rename replaces a file") {
    const TempFolder folder;
    save_text(folder / "a", "first");
    std::error_code error;
    const fs::file_time_type written = modified_time(folder / "a", error);
    CHECK(std::chrono::floor<std::chrono::seconds>(written) ==
          std::chrono::floor<std::chrono::seconds>(fs::last_write_time(folder / "a")));
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    copy_to_new_file(folder / "a", folder / "b");
    save_text(folder / "a", "later");
    CHECK(modified_time(folder / "a", error) > written);
    CHECK(modified_time(folder / "b", error) == written);
    CHECK_THROWS_AS(copy_to_new_file(folder / "a", folder / "b"), fs::filesystem_error);
    rename_file(folder / "b", folder / "a");
    CHECK(load_text(folder / "a") == "first");
    modified_time(folder / "b", error);
    CHECK(error);
}

TEST_CASE("a path may be longer than 260 letters") {
    const TempFolder folder;
    const fs::path deep = folder / std::string(150, 'a') / std::string(150, 'b');
    fs::create_directories(deep);
    write_new_file(deep / "new", as_bytes("text"));
    sync_to_disk(deep / "new");
    rename_file(deep / "new", deep / "map");
    CHECK(load_text(deep / "map") == "text");
}

TEST_CASE("peak memory counts what has been used") {
    const Bytes held(64 << 20, 1);
    CHECK(peak_memory_bytes() >= held.size());
    CHECK(peak_memory_bytes() < held.size() * 64);
}

} // namespace
} // namespace farsight::test
