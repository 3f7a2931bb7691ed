#include "formats/minimap_icons.h"

#include "core/error.h"
#include "formats/fields.h"

namespace farsight {

std::vector<MinimapIcon> read_minimap_icons(ByteView bytes) {
    FieldReader in(bytes);
    if (const auto version = in.read<i32>(); version != 0) fail("version {} is not known", version);
    std::vector<MinimapIcon> icons;
    for (auto left = in.read<u32>(); left > 0; --left) {
        MinimapIcon& icon = icons.emplace_back();
        in(icon.kind, icon.pixel.x, icon.pixel.y, icon.colour.b, icon.colour.g, icon.colour.r, icon.colour.a);
    }
    return icons;
}

Bytes write_minimap_icons(const std::vector<MinimapIcon>& icons) {
    FieldWriter out;
    out(i32{0}, static_cast<u32>(icons.size()));
    for (const MinimapIcon& icon : icons)
        out(icon.kind, icon.pixel.x, icon.pixel.y, icon.colour.b, icon.colour.g, icon.colour.r, icon.colour.a);
    return out.finish();
}

} // namespace farsight
