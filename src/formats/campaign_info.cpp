#include "formats/campaign_info.h"

#include "core/error.h"

namespace farsight {

CampaignInfo read_campaign_info(ByteView bytes) {
    constexpr std::size_t word = 4;
    ByteReader in(bytes);
    const auto version = in.read<i32>();
    if (version < 1 || version > 3) fail("version {} is unknown (1 to 3 are read)", version);
    CampaignInfo info;
    in.skip(2 * word); // times saved, editor version
    info.name = in.read_cstring();
    in.read_cstring(); // difficulty
    info.author = in.read_cstring();
    in.read_cstring(); // description
    in.skip(2 * word); // flags, stock background
    in.read_cstring(); // background
    in.read_cstring(); // minimap
    in.skip(word);     // stock sound
    in.read_cstring(); // sound
    in.skip(6 * word); // fog, race
    in.skip(version == 3 ? 7 * word : version == 2 ? word : 0);
    for (std::size_t left = in.read_count(word + 3); left > 0; --left) {
        in.skip(word); // whether it shows from the start
        info.buttons.push_back({in.read_cstring(), in.read_cstring(), in.read_cstring()});
    }
    for (std::size_t left = in.read_count(2); left > 0; --left) {
        in.read_cstring(); // always empty
        info.maps.push_back(in.read_cstring());
    }
    return info;
}

} // namespace farsight
