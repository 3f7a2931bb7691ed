#pragma once

#include "formats/fields.h"
#include "formats/object_data.h"
#include "support/edit_fixtures.h"
#include "support/installs.h"

namespace farsight::test {

// One button, for One.w3x, and Two.w3x besides.
inline Bytes campaign_info_bytes(i32 version) {
    const std::string none;
    FieldWriter out;
    out(version, 7, 6059, std::string("TRIGSTR_001"), none, std::string("Ann"), none);
    out(1, -1, none, none, -1, none, -1, 0.0f, 0.0f, 0.0f, 0, 0);
    for (int word = 0; word < (version == 3 ? 7 : version - 1); ++word) out(0);
    out(1, 1, std::string("Chapter One"), std::string("TRIGSTR_002"), std::string("One.w3x"));
    out(2, none, std::string("Two.w3x"), none, std::string("One.w3x"));
    return out.finish();
}

// The campaign defines the doodad D000 with a model of its own, and One.w3x gives that another name.
inline InstallFiles campaign_files(i32 version = 1) {
    const auto doodads = [](std::vector<ObjectChange> changes) {
        return write_object_data({.custom = {{.base = "LPcr", .id = "D000", .changes = std::move(changes)}}},
                                 ObjectFile::doodads);
    };
    const auto two = new_map_files({.tiles = {32, 32}});
    const auto one = new_map_files({.tiles = {64, 32}});
    one->add("war3map.w3d", doodads({{.field = "dnam", .value = "Own hut"}}));
    one->add_text("Art\\Hut.mdx", "the map's");
    return {{"war3campaign.w3f", campaign_info_bytes(version)},
            {"war3campaign.wts",
             text_bytes("STRING 1\n{\n|cff00ff00Saga|r\n}\nSTRING 2\n{\nLanding\n}\nSTRING 3\n{\nHut\n}\n")},
            {"war3campaign.w3d",
             doodads({{.field = "dnam", .value = "TRIGSTR_003"}, {.field = "dfil", .value = "Art\\Hut.mdl"}})},
            {"Art/Hut.mdx", text_bytes("the campaign's")},
            {"One.w3x", pack_archive(make_map_header("One", 0, 1), *one, one->list())},
            {"Two.w3x", pack_archive({}, *two, two->list())}};
}

} // namespace farsight::test
