#pragma once

#include <span>
#include <string>
#include <vector>

#include "audit/audit.h"

// Mending what the lag finder finds.
namespace farsight {

class EditSession;
struct Document;

struct Fix {
    std::vector<PlacementId> objects;
    std::vector<std::string> files;

    bool empty() const { return objects.empty() && files.empty(); }
};

// What to remove; empty for a finding that removing does not mend. One object of a stack stays. So do start locations,
// objects that drop items, and those that the script's triggers name.
Fix fix_for(const Document& document, const Finding& finding);
// False for what was judged by a stand-in's shape, and for a file that may be in use after all.
inline bool is_certain(const Finding& finding) {
    return !finding.stand_in && !finding.doubtful;
}
// Inside one step. Returns the objects that went, ascending.
std::vector<PlacementId> apply_fixes(EditSession& session, std::span<const Fix> fixes);

// For comparing before and after.
struct MapWeight {
    DrawCost total;
    double worst_spot = 0;
    u64 import_bytes = 0;
};
MapWeight weight_of(const Document& document, const Audit& audit);

} // namespace farsight
