#include "support/fake_programs.h"
#include "ui/shell_rig.h"

namespace farsight::ui {

TEST_CASE("the desktop's file dialog saves under a full name, and ours takes over where it cannot") {
    ShellRig rig;
    const test::FakePrograms programs;
    rig.shell.settings.system_file_dialog = true;
    const auto save_as = [&](const std::function<bool()>& done) {
        rig.press(Key::s, ctrl | shift);
        rig.run_until(done);
        rig.settle();
    };
    const auto ours_is_open = [&] { return rig.has("Name or path"); };

    programs.add("zenity", "echo '" + (rig.folder / "isle").string() + "'");
    save_as([&] { return rig.value("notice").starts_with("Saved"); });
    CHECK(rig.workspace().document.path == rig.folder / "isle.w3x");

    // The desktop's dialog saw no "isle", so it asked nothing.
    save_as(ours_is_open);
    rig.press(Key::enter);
    CHECK(rig.value("file problem") == "isle.w3x exists already. Replace it?");
    rig.press(Key::escape);

    programs.add("zenity", "exit 255");
    save_as(ours_is_open);
    CHECK(rig.value("dialog") == "Save as");
}

} // namespace farsight::ui
