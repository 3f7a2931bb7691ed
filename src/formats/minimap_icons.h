#pragma once

#include <vector>

#include "core/bytes.h"
#include "core/geometry.h"

// war3map.mmp
namespace farsight {

struct MinimapIcon {
    enum Kind : i32 { gold_mine, neutral_building, start };

    i32 kind = gold_mine;
    ivec2 pixel{0}; // on a picture of 256 x 256, from its top left
    Rgba colour{255};
    bool operator==(const MinimapIcon&) const = default;
};

std::vector<MinimapIcon> read_minimap_icons(ByteView bytes);
Bytes write_minimap_icons(const std::vector<MinimapIcon>& icons);

} // namespace farsight
