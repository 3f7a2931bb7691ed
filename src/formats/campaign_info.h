#pragma once

#include <string>
#include <vector>

#include "core/bytes.h"

namespace farsight {

struct CampaignButton {
    std::string chapter;
    std::string title;
    std::string map;
};

// What war3campaign.w3f says of the campaign and its maps. Texts may be TRIGSTR_ references to war3campaign.wts.
struct CampaignInfo {
    std::string name;
    std::string author;
    std::vector<CampaignButton> buttons;
    std::vector<std::string> maps;
};

// Versions 1 to 3. Throws InputError.
CampaignInfo read_campaign_info(ByteView bytes);

} // namespace farsight
