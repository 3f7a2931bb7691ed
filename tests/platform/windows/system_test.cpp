#include <fmt/format.h>
#include <windows.h>

#include "platform/disk.h"
#include "platform/file_chooser.h"
#include "platform/fonts.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "platform/windows_programs.h"
#include "support/child_programs.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

template <class Condition>
bool comes_true(Condition condition) {
    for (int wait = 0; wait < 6000 && !condition(); ++wait) ::Sleep(10);
    return condition();
}

// Returns once the dialog is on the screen.
HWND dialog_titled(const wchar_t* title) {
    REQUIRE(comes_true([&] { return ::IsWindowVisible(::FindWindowW(nullptr, title)); }));
    return ::FindWindowW(nullptr, title);
}

TEST_CASE("names that Windows forbids are known") {
    for (const char* name : {"NUL", "nul.txt", "Com1.mdx", "LPT²", "aux .blp", "a.", "a ", "a*", "a?", "a\"b", "<a>",
                             "a|b", "a:b", "a\\b", "a\tb", "..", "", "caf\xE9"}) {
        INFO(name);
        CHECK_FALSE(is_possible_file_name(name));
    }
    const TempFolder folder;
    for (const char* name : {"null.txt", "com10", "console", ".git", "a b", "地图.w3x"}) {
        REQUIRE(is_possible_file_name(name));
        write_new_file(folder / name, {});
    }
    CHECK(entries_of(folder.path()).size() == 6);
}

TEST_CASE("a name in an old code page is a missing file, not a crash") {
    const TempFolder folder;
    CHECK_FALSE(fs::exists(folder.path() / to_path("\xB5\xD8\xCD\xBC.mdx")));
    CHECK(to_utf8(to_path("caf\xE9")) == "caf\uFFFD");
}

TEST_CASE("a folder's lock holds under any spelling, and lets the folder go") {
    const TempFolder folder;
    fs::create_directory(folder / "Карта");
    const FolderLock lock(folder / "Карта");
    REQUIRE(lock.held());
    CHECK_FALSE(FolderLock(to_path(to_generic_utf8(folder.path()) + "/./кАРТА")).held());
    CHECK(fs::remove(folder / "Карта"));
}

TEST_CASE("echo", "[.]") {
    prepare_process();
    fmt::print("{}\n{}\n{}\n", fmt::join(program_arguments(0, nullptr), "|"),
               environment_variable("GIVEN").value_or(""), to_utf8(fs::current_path().filename()));
}

TEST_CASE("a started program gets its arguments as they are, with its folder and environment") {
    const TempFolder folder;
    fs::create_directory(folder / "地图");
    // Catch2 takes any words for the names of sections.
    std::vector<std::string> arguments{"echo"};
    for (const char* word : {"a b & %PATH% *", "say \"so\"", "ends in \\", "a\\\\\"b", "Ж😀"})
        arguments.insert(arguments.end(), {"-c", word});
    const Ending ending =
        run_to_its_end({program().replace_filename("test_platform.exe"), arguments, {{"GIVEN", "é"}}, folder / "地图"});
    CHECK(ending.code == 0);
    CHECK(contains(ending.output, fmt::format("{}\né\n地图\n", fmt::join(arguments, "|"))));

    save_text(folder / "a.bat", "exit");
    CHECK(contains(refusal([&] { start_program({.program = folder / "a.bat"}); }), "not a program"));
    CHECK(contains(refusal([] { start_program({.program = "farsight-has-no-such-program"}); }), "search path"));
}

TEST_CASE("the game is started directly, in its folder") {
    const Launch launch = windows_launch("C:/Games/Warcraft III/war3.exe", {"-loadfile"}, "C:/a b/地图.w3x");
    CHECK(launch.program == "C:/Games/Warcraft III/war3.exe");
    CHECK(launch.folder == "C:/Games/Warcraft III");
    CHECK(launch.arguments == std::vector<std::string>{"-loadfile", "C:\\a b\\地图.w3x"});
}

TEST_CASE("the registry names the game's folder, and settings are under AppData") {
    // For this process alone, the user's keys become an empty key of the test's own.
    constexpr auto own = L"Software\\FarsightTest";
    HKEY stand_in = nullptr;
    REQUIRE(::RegCreateKeyW(HKEY_CURRENT_USER, own, &stand_in) == ERROR_SUCCESS);
    REQUIRE(::RegOverridePredefKey(HKEY_CURRENT_USER, stand_in) == ERROR_SUCCESS);
    const std::wstring folder = L"D:\\魔兽";
    ::RegSetKeyValueW(HKEY_CURRENT_USER, L"Software\\Blizzard Entertainment\\Warcraft III", L"InstallPath", REG_SZ,
                      folder.c_str(), (folder.size() + 1) * sizeof(wchar_t));
    const std::vector<fs::path> found = registered_game_folders();
    ::RegOverridePredefKey(HKEY_CURRENT_USER, nullptr);
    ::RegCloseKey(stand_in);
    ::RegDeleteTreeW(HKEY_CURRENT_USER, own);
    CHECK(std::ranges::count(found, fs::path(folder)) > 0);

    CHECK(settings_folder() == to_path(environment_variable("APPDATA").value()) / "Farsight");
    CHECK(state_folder() == to_path(environment_variable("LOCALAPPDATA").value()) / "Farsight");
    CHECK(std::ranges::count(game_library_folders({}), "C:/Program Files (x86)") == 1);
}

TEST_CASE("the system's fonts cover Latin, Cyrillic, Chinese, Japanese and Korean, in two weights") {
    const SystemFonts regular(FontWeight::regular);
    for (const char32_t character : std::u32string_view(U"aЖ骑の한")) {
        const std::optional<FontFile> font = regular.with(character);
        REQUIRE(font);
        CHECK(fs::is_regular_file(font->path));
    }
    CHECK(SystemFonts(FontWeight::strong).with(U'a') != regular.with(U'a'));
    CHECK_FALSE(regular.with(0x10FFFF));
}

TEST_CASE("the system's file dialog answers with a whole path, and closes with its chooser") {
    const TempFolder folder;
    FileChooser saving({FileQuestion::Kind::save, "Сохранить", {".w3x"}, folder.path(), "地图.w3x"});
    ::PostMessageW(dialog_titled(L"Сохранить"), WM_COMMAND, IDOK, 0);
    REQUIRE(comes_true([&] { return saving.state() == FileChooser::State::chosen; }));
    CHECK(saving.path() == folder / "地图.w3x");

    FileChooser opening({FileQuestion::Kind::open, "To cancel", {}, folder.path()});
    ::PostMessageW(dialog_titled(L"To cancel"), WM_COMMAND, IDCANCEL, 0);
    CHECK(comes_true([&] { return opening.state() == FileChooser::State::cancelled; }));

    std::optional<FileChooser> dropped(FileQuestion{FileQuestion::Kind::folder, "To drop", {}, folder.path()});
    HWND dialog = dialog_titled(L"To drop");
    dropped.reset();
    CHECK(comes_true([&] { return !::IsWindow(dialog); }));
}

} // namespace
} // namespace farsight::test
