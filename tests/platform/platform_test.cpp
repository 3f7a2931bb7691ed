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
    for (const std::string name : {"карта.w3x", "地图", "caf\xE9.json"}) {
        write_new_file(folder.path() / to_path(name), as_bytes(name));
        CHECK(to_utf8(fs::directory_iterator(folder.path())->path().filename()) == name);
        fs::remove(folder.path() / to_path(name));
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

TEST_CASE("a started program gets its arguments as they are, with its folder and environment") {
    const TempFolder folder;
    const std::string awkward = "a b; $(echo c) \"d\" *";
    start_program({.program = "sh",
                   .arguments = {"-c", R"(printf '%s|%s' "$1" "$GIVEN" > part && mv part seen)", "sh", awkward},
                   .environment = {{"GIVEN", "é"}},
                   .folder = folder.path()});
    for (int wait = 0; wait < 3000 && !fs::exists(folder / "seen"); ++wait)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    CHECK(load_text(folder / "seen") == awkward + "|é");

    CHECK(contains(refusal([] { start_program({.program = "farsight-has-no-such-program"}); }), "search path"));
    CHECK(contains(refusal([&] { start_program({.program = folder / "seen"}); }), "Permission denied"));
}

TEST_CASE("peak memory counts what has been used") {
    const Bytes held(64 << 20, 1);
    CHECK(peak_memory_bytes() >= held.size());
    CHECK(peak_memory_bytes() < held.size() * 64);
}

} // namespace
} // namespace farsight::test
