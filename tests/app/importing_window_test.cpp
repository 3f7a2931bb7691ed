#include "app/window_driver.h"
#include "support/edit_fixtures.h"

namespace farsight::test {

TEST_CASE("in the window: a real model is dropped in, placed, saved and there after reopening", "[corpus]") {
    const TempFolder folder;
    Document blank = blank_map();
    save_to(blank, folder / "map.w3x");
    WindowDriver window({folder / "map.w3x"});

    window.desktop().drop_file(corpus("models/v1000_hd_agedmale/agedmale.mdx"));
    window.wait_for("unsaved", "yes");
    window.click_at(window.point_in("view", {0.7f, 0.6f}));
    window.press("ctrl+s");
    CHECK(window.quit() == 0);

    const Document map = open_plain(folder / "map.w3x");
    CHECK(map.count(PlacementKind::doodad) == 1);
    CHECK((map.files->read("war3mapImported\\agedmale.mdx") == load(corpus("models/v1000_hd_agedmale/agedmale.mdx"))));
    window.restart({folder / "map.w3x"});
    window.click("tab/Imports");
    window.click("agedmale.mdx  war3mapImported\\");
    CHECK(window.value("Used by") == "doodad agedmale (D000)");
}

} // namespace farsight::test
