#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "formats/object_data.h"

namespace farsight {

class Assets;

// A campaign's object data, which lies between the game's and that of each of its maps. Its texts stand in place of
// their TRIGSTR_ references, since a map's strings have the same numbers.
struct CampaignObjects {
    std::map<ObjectFile, std::vector<ObjectData>> files; // later ones win
};

// Null for a map on its own. Damage is a warning.
std::shared_ptr<const CampaignObjects> read_campaign_objects(const Assets& assets, Warnings& warnings);

// A type that the map's campaign defines, with the changes of all its files. Empty if there is none.
std::optional<ObjectDefinition> find_campaign_type(const Assets& assets, ObjectFile kind, FourCC id);
// The ids of all that it defines, of any kind.
std::vector<FourCC> campaign_type_ids(const Assets& assets);

} // namespace farsight
