#pragma once

#include "core/json.h"
#include "core/random.h"
#include "edit/imports.h"
#include "edit/terrain_types.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/mdx.h"
#include "support/edit_steps.h"
#include "support/tiny_map.h"
#include "world/map_types.h"
#include "world/object_schema.h"

namespace farsight::test {

// Writes edit script steps for a map's regions, cameras, properties, lists, size, imports and object data. Most suit
// the map as it is then, and the rest are to be refused.
class RandomMapSteps {
public:
    static constexpr std::array operations{
        "region",        "camera", "properties", "player",  "force",  "ground_type",   "cliff_type",    "tileset",
        "playable_area", "resize", "boundary",   "pathing", "import", "rename_import", "remove_import", "define"};

    // The files that its steps import.
    static void save_art(const TempFolder& folder) {
        mdx::Model model = slab_model(vec2(-50), vec2(50), 100, {"Huts\\Wall.blp"});
        mdx::mend(model);
        save(folder / "Hut.mdx", mdx::write(model));
        save(folder / "Wall.tga", plain_tga({200, 0, 0, 255}));
    }

    RandomMapSteps(const Document& map, u64 seed) : map_(map), random_(seed) {}

    std::string next(std::string_view operation) {
        return fmt::format(R"({{"op": "{}", {}}})", operation, fields_for(operation));
    }
    std::string_view any_operation() {
        // These have the most forms.
        if (random_.chance(0.4f)) return one_of({"region", "camera", "properties", "define", "define"});
        return operations[random_.below(operations.size())];
    }

private:
    const char* one_of(std::initializer_list<const char*> words) { return words.begin()[index_in(words)]; }
    int index_in(const auto& list) { return random_.below(static_cast<int>(std::size(list))); }
    int between(int least, int most) { return least + random_.below(most - least + 1); }
    std::string point() {
        const vec2 share{random_.between(0.3f, 0.7f), random_.between(0.3f, 0.7f)};
        const vec2 at = glm::round(map_.ground.origin + map_.ground.period() * share);
        return fmt::format("{}, {}", at.x, at.y);
    }
    std::string words() {
        const char* stem = one_of({"Camp", "Old mill", "Лагерь", "|cffff0000Red|r", R"(A \"b\" \\ 100%)"});
        return fmt::format("{} {}", stem, ++serial_);
    }
    // The arguments of a call have no order, so each draw has a statement of its own.
    template <class... Draws>
    static std::string joined(const Draws&... draws) {
        std::string text;
        ((text += draws()), ...);
        return text;
    }
    auto number(const char* key, int least, int most) {
        return [=, this] { return fmt::format(R"(, "{}": {})", key, between(least, most)); };
    }
    auto choice(const char* key, std::initializer_list<const char*> choices) {
        return [key, chosen = one_of(choices)] { return fmt::format(R"(, "{}": "{}")", key, chosen); };
    }
    auto text(const char* key) {
        return [=, this] { return fmt::format(R"(, "{}": "{}")", key, words()); };
    }
    auto place(const char* key) {
        return [=, this] { return fmt::format(R"(, "{}": [{}])", key, point()); };
    }

    template <class Place>
    std::string place_step(std::span<const Place> places, const std::string& values) {
        if (places.empty() || random_.chance(0.35f)) return fmt::format(R"("name": "{}"{})", words(), values);
        const std::string name = fmt::format(R"("name": {})", Json(places[index_in(places)].name).dump());
        const int way = random_.below(4);
        return name + (way == 0 ? R"(, "delete": true)" : way == 1 ? text("rename")() : values);
    }

    std::string region() {
        const std::string corner = point();
        const std::string box = fmt::format(R"(, "box": [{}, {}], "colour": [9, 8, 7])", corner, point());
        return place_step(map_.regions(), box + choice("weather", {"", "RAlr", "SNbs"})());
    }

    std::string properties() {
        switch (random_.below(6)) {
            case 0: return joined(text("name"), text("author")).substr(2);
            case 1: return fmt::format(R"("description": "Two\nlines", "loading_text": "{}")", words());
            case 2: return choice("weather", {"", "RLhr", "LRma"})().substr(2);
            case 3: return choice("light", {"", "D", "Y"})().substr(2);
            case 4: return fmt::format(R"("water_tint": {})", one_of({"false", "[10, 200, 30]", "[0, 0, 90]"}));
            default:
                if (random_.chance(0.3f)) return R"("fog": false)";
                return fmt::format(R"("fog": {{"style": "linear"{}}})",
                                   joined(number("start", 0, 900), number("end", 1000, 9000)));
        }
    }

    std::string player() {
        const int slot = random_.below(6);
        const bool plays = std::ranges::count(map_.info()->players, slot, &MapPlayer::slot) > 0;
        std::string step = fmt::format(R"("slot": {})", slot);
        if (plays && random_.chance(0.4f)) return step + R"(, "delete": true)";
        if (!plays) step += place("start")();
        step += choice("race", {"human", "orc", "night_elf"})();
        step += choice("controller", {"user", "computer"})();
        return step + text("name")();
    }

    std::string force() {
        const MapInfo& info = *map_.info();
        const std::string step = fmt::format(R"("index": {})", between(0, static_cast<int>(info.forces.size())));
        if (random_.chance(0.25f)) return step + R"(, "delete": true)";
        const int slot = info.players[index_in(info.players)].slot;
        return fmt::format(R"({}, "players": [{}], "allied": true{})", step, slot, text("name")());
    }

    std::string terrain_type(TerrainList list, std::initializer_list<const char*> foreign) {
        const std::vector<FourCC> ids = types_in(map_.map()->terrain, list);
        const std::string own = ids[index_in(ids)].text();
        switch (random_.below(4)) {
            case 0: return fmt::format(R"("id": "{}")", one_of(foreign));
            case 1: return fmt::format(R"("id": "{}", "replaces": "{}")", one_of(foreign), own);
            case 2: return fmt::format(R"("id": "{}", "place": {})", own, index_in(ids));
            default: return fmt::format(R"("id": "{}", "delete": true)", own);
        }
    }

    std::string resize() {
        std::string step = fmt::format(R"("keep_playable": {})", random_.chance(0.5f));
        for (const char* side : {"west", "east", "south", "north"})
            step += fmt::format(R"(, "{}": {})", side, 4 * between(-1, 1));
        return step;
    }

    std::string any_import() {
        const std::vector<ImportedFile> files = imported_files(map_);
        return fmt::format(R"("name": {})", Json(files.empty() ? "none" : files[index_in(files)].name).dump());
    }

    std::string define() {
        struct Kind {
            const char* base;
            const char* name_field;
            const char* values[2];
        };
        constexpr Kind kinds[] = {
            {"hfoo", "unam", {R"("uhpm": 77, "usca": 1.25)", R"("uhpm": null, "umdl": "Art\\0.mdl")"}},
            {"phea", "unam", {R"("igol": 5)", R"("igol": null, "isca": 2)"}},
            {"LTcr", "bnam", {R"("bhps": 12.5)", R"("bvcr": 30)"}},
            {"LRrk", "dnam", {R"("dvr1": [10, 20])", R"("dptx": "PathTextures\\4x4Default.tga")"}},
            {"AHbz", "anam", {R"("alev": 5, "acdn": {"5": 2.5})", R"("amcs": [1, 2, null])"}},
            {"Bblo", "ftip", {R"("fart": "Art\\1.tga")", R"("fart": null)"}},
            {"Rhme", "gnam", {R"("glvl": 2)", R"("gglb": 250)"}},
        };
        const int index = index_in(kinds);
        const Kind& kind = kinds[index];
        const std::vector<MapType> types = map_types(map_, static_cast<ObjectFile>(index));
        const std::string own = Json(types.empty() ? kind.base : types[index_in(types)].id.text()).dump();
        const std::string fresh = counted_type_id(kind.base[0], 40000 + ++serial_).text();
        const char* values = kind.values[random_.below(2)];
        const std::string fields = fmt::format(R"("fields": {{{}, "{}": "{}"}})", values, kind.name_field, words());
        const std::string step = fmt::format(R"("kind": "{}", )", object_kind_names[index]);
        switch (random_.below(6)) {
            case 0: return step + fmt::format(R"("id": {}, "delete": true)", own);
            case 1: return step + fmt::format(R"("id": {}, "reset": true)", own);
            case 2: return step + fmt::format(R"("id": "{}", "base": {})", fresh, own);
            case 3: return step + fmt::format(R"("id": {}, {})", own, fields);
            default: return step + fmt::format(R"("id": "{}", "base": "{}", {})", fresh, kind.base, fields);
        }
    }

    std::string fields_for(std::string_view op) {
        if (op == "region") return region();
        if (op == "camera") {
            return place_step(map_.cameras(), joined(place("target"), number("rotation", 0, 359),
                                                     number("distance", 300, 4000), number("field_of_view", 20, 120)));
        }
        if (op == "properties") return properties();
        if (op == "player") return player();
        if (op == "force") return force();
        if (op == "ground_type") return terrain_type(TerrainList::ground, {"Zsan", "Wsnw", "Bdrt", "Ygsb"});
        if (op == "cliff_type") return terrain_type(TerrainList::cliff, {"CWgr", "CBde"});
        if (op == "tileset") return choice("letter", {"A", "B", "L", "W"})().substr(2);
        if (op == "playable_area") return joined(number("west", 0, 6), number("north", 0, 8)).substr(2);
        if (op == "resize") return resize();
        if (op == "boundary" || op == "pathing") return fmt::format(R"("at": [{}], "radius": 1)", point());
        if (op == "import") {
            const bool model = random_.chance(0.5f);
            return fmt::format(R"("file": "{}", "as": "Art\\{}.{}")", model ? "Hut.mdx" : "Wall.tga", random_.below(3),
                               model ? "mdx" : "tga");
        }
        if (op == "rename_import") return any_import() + fmt::format(R"(, "to": "Moved\\{}.mdx")", ++serial_);
        return op == "remove_import" ? any_import() : define();
    }

    const Document& map_;
    Random random_;
    int serial_ = 0;
};

} // namespace farsight::test
