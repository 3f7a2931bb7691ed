// Edits reach the GPU by rectangle and by object.
#include "edit/selection.h"
#include "render/shared_gl.h"
#include "support/edit_fixtures.h"

using namespace farsight;
using namespace farsight::test;

namespace {

constexpr ivec2 picture_size{320, 200};

// A wood of one tree to every sixteen tiles, with the textures that the edits need already in use.
Document wooded_map(int tiles) {
    Document map = open_files(new_map_files({.tiles = ivec2(tiles)}));
    EditSession session(map);
    session.run("Plant", [&] {
        for (int y = 1; y < tiles; y += 4) {
            for (int x = 1; x < tiles; x += 4)
                place(session, new_placement(map, PlacementKind::doodad, "LTlt", map.ground.position_of({x, y})));
        }
    });
    dab(session, {.kind = BrushKind::ground, .ground = 4}, {-900, 300});
    dab(session, {.kind = BrushKind::blight}, {900, 900});
    dab(session, {.kind = BrushKind::cliff}, {-900, -900});
    return map;
}

// The most bytes that one of the edits sent.
u64 edit_and_compare(Document& document, const Camera& camera, const std::function<void(EditSession&, int)>& edit,
                     int edits) {
    const ViewOptions options{.samples = 1};
    EditSession session(document);
    u64 most = 0;
    Image updated;
    {
        Shown shown(document);
        const Image before = shown.renderer.picture(camera, options, picture_size);
        for (int i = 0; i < edits; ++i) {
            edit(session, i);
            const Changes changes = session.take_changes();
            const u64 sent = shown.renderer.bytes_uploaded();
            shown.renderer.apply(changes, shown.scene.apply(changes));
            most = std::max(most, shown.renderer.bytes_uploaded() - sent);
        }
        updated = shown.renderer.picture(camera, options, picture_size);
        CHECK(share_alike(updated, before) < 0.95);
    }
    const Shown afresh(document);
    CHECK(share_alike(updated, afresh.renderer.picture(camera, options, picture_size)) > 0.999);
    return most;
}

void edit_map(EditSession& session, int step) {
    const std::vector<PlacementId> near = find_objects(session.document(), {.box = Box{vec3(-400), vec3(400)}});
    if (step <= static_cast<int>(BrushKind::water)) {
        const Brush brush{.kind = static_cast<BrushKind>(step), .radius = 3, .amount = 70, .ground = 4};
        return dab(session, brush, {(step - 5) * 128, step % 3 * 256 - 256});
    }
    if (step == 10) put(session, PlacementKind::doodad, "LTlt", {40, -300});
    if (step == 11) session.run("Move", [&] { move_objects(session, near, {60, 20, 0}); });
    if (step == 12) session.run("Delete", [&] { session.remove(near); });
    if (step == 13) session.undo();
}

} // namespace

TEST_CASE("an edit uploads as little on a large map as on a small one, and gives the picture of a fresh load") {
    Document small = wooded_map(64);
    Document large = wooded_map(256);
    const u64 on_small = edit_and_compare(small, Camera(), edit_map, 14);
    const u64 on_large = edit_and_compare(large, Camera(), edit_map, 14);
    CHECK(on_small > 0);
    CHECK(on_large < 2 * on_small);
    CHECK(on_large < large.ground.heights.size() * sizeof(float) / 4);
}

TEST_CASE("strokes across a scene's seam give the picture of a fresh load") {
    const TempFolder folder;
    Document scene = wrapping_scene(folder);
    scene.placements.clear();
    const auto stroke = [](EditSession& session, int step) {
        const BrushKind kind = step % 2 == 0 ? BrushKind::raise : BrushKind::colour;
        dab(session, {.kind = kind, .radius = 7, .amount = 3, .colour = {1, 0, 0}}, {30 + step, 31});
    };
    edit_and_compare(scene, Camera::orbit({32, 32, 50}, 40, 90, 50), stroke, 4);
}
