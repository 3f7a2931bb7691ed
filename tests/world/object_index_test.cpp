#include "world/object_index.h"

#include "core/random.h"
#include "support/test.h"
#include "world/document.h"

namespace farsight::test {

TEST_CASE("the object index finds what a pass over all objects finds") {
    Random random(5);
    const auto anywhere = [&] {
        const float x = random.between(-60, 60);
        return vec2(x, random.between(-60, 60));
    };
    Document document;
    document.add({.position = vec3(std::nanf(""))});
    document.add({.position = vec3(1e30f)});
    for (int i = 0; i < 200; ++i)
        document.add({.type = i % 3 == 0 ? FourCC("LTlt") : FourCC("LRrk"), .position = {anywhere(), 0}});
    ObjectIndex index(document);
    for (int turn = 0; turn < 100; ++turn) {
        const auto object = document.placements.begin() + random.below(static_cast<int>(document.placements.size()));
        object->position = {anywhere(), 0};
        const bool goes = random.chance(0.4f);
        index.update(object->id, goes ? nullptr : &*object);
        if (goes) document.placements.erase(object);

        const vec2 min = anywhere();
        const vec2 max = min + random.between(0, turn % 2 == 0 ? 15 : 100);
        std::vector<PlacementId> expected;
        for (const Placement& one : document.placements) {
            const vec2 at = one.position;
            if (glm::all(glm::greaterThanEqual(at, min)) && glm::all(glm::lessThanEqual(at, max)))
                expected.push_back(one.id);
        }
        std::vector<PlacementId> found;
        index.collect(min, max, found);
        std::ranges::sort(found);
        REQUIRE(found == expected);
    }
    CHECK(std::ssize(index.of_type("LTlt")) ==
          std::ranges::count(document.placements, FourCC("LTlt"), &Placement::type));
}

} // namespace farsight::test
