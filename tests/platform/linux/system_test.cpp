#include <chrono>
#include <thread>

#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "support/test.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("a name that is not UTF-8 becomes a path and comes back as it was") {
    const TempFolder folder;
    write_new_file(folder.path() / to_path("caf\xE9.json"), {});
    CHECK(to_utf8(fs::directory_iterator(folder.path())->path().filename()) == "caf\xE9.json");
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

} // namespace
} // namespace farsight::test
