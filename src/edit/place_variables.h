#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

#include "formats/map_lists.h"
#include "formats/map_script.h"

// The variables through which a map's script and triggers know its regions and cameras.
namespace farsight {

struct Document;

// gg_rct_Name and gg_cam_Name, as the World Editor derives them.
std::string variable_of(const Region& region);
std::string variable_of(const MapCamera& camera);

// Whether a call of this function only finishes the region or camera that is its first argument.
bool sets_up_place(std::string_view function);
// The names that a script does more with than declare, assign and set up.
std::unordered_set<std::string_view> names_in_use(const MapScript& script);

class TriggerUses {
public:
    explicit TriggerUses(const Document& map);

    bool has(const std::string& variable) const { return variables_.contains(variable); }

private:
    std::unordered_set<std::string> variables_;
};

} // namespace farsight
