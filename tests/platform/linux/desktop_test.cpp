#include <thread>

#include "core/stopwatch.h"
#include "platform/file_chooser.h"
#include "platform/fonts.h"
#include "support/fake_programs.h"
#include "support/test.h"

namespace farsight {
namespace {

FileChooser::State final_state(FileChooser& chooser) {
    const Stopwatch waited;
    while (chooser.state() == FileChooser::State::open && waited.ms() < 60'000)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return chooser.state();
}

} // namespace

TEST_CASE("the system's fonts cover Latin, Cyrillic and Chinese, in two weights") {
    const SystemFonts regular(FontWeight::regular);
    for (const char32_t character : {U'a', U'Ж', U'骑'}) {
        const std::optional<FontFile> font = regular.with(character);
        REQUIRE(font);
        CHECK(std::filesystem::is_regular_file(font->path));
    }
    CHECK(regular.with(U'骑') != regular.with(U'a'));
    CHECK(SystemFonts(FontWeight::strong).with(U'a') != regular.with(U'a'));
    CHECK_FALSE(regular.with(0x10FFFF));
}

TEST_CASE("the desktop's file dialog gets its words as they are, and its answer comes back whole") {
    const test::FakePrograms programs;
    const FileQuestion question{FileQuestion::Kind::save, "$(echo no) `x`", {".w3x"}, "/maps", "-a b;.w3x"};
    FileChooser none(question);
    CHECK(none.state() == FileChooser::State::unavailable);

    programs.add("kdialog", "printf '/maps/k.w3x\\n'");
    FileChooser kde(question);
    REQUIRE(final_state(kde) == FileChooser::State::chosen);
    CHECK(programs.arguments_of("kdialog") ==
          "--title\n$(echo no) `x`\n--getsavefilename\n/maps/-a b;.w3x\n*.w3x *.W3X\n");

    programs.add("zenity", "printf '/maps/two\\nlines .w3x\\n'");
    FileChooser gnome(question);
    REQUIRE(final_state(gnome) == FileChooser::State::chosen);
    CHECK(gnome.path() == "/maps/two\nlines .w3x");
    CHECK(test::contains(programs.arguments_of("zenity"),
                         "--title=$(echo no) `x`\n--filename=/maps/-a b;.w3x\n--save\n"));

    for (const auto& [ending, state] :
         {std::pair("exit 1", FileChooser::State::cancelled), std::pair("exit 255", FileChooser::State::unavailable)}) {
        programs.add("zenity", ending);
        FileChooser chooser(question);
        CHECK(final_state(chooser) == state);
    }
}

} // namespace farsight
