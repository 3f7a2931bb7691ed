#include "audit/fixes.h"

#include <set>

#include "edit/imports.h"
#include "edit/symmetry.h"
#include "world/map_files.h"
#include "world/script_link.h"

namespace farsight {
namespace {

bool matters_in_play(const Document& document, const Placement& placement) {
    const ScriptLink* link = script_link(document);
    const LinkedObject* linked = link ? link->find(placement.id) : nullptr;
    return is_start_location(placement) || has_drops(placement) ||
           (linked && linked->creation && linked->creation->used_elsewhere);
}

} // namespace

Fix fix_for(const Document& document, const Finding& finding) {
    Fix fix;
    if (finding.kind == FindingKind::unreferenced) {
        const std::shared_ptr<const Source> files = current_files(document);
        for (const std::string& file : finding.files) {
            if (is_import_name(file) && files->contains(file)) fix.files.push_back(file);
        }
    }
    if (finding.kind > FindingKind::off_map) return fix;
    bool one_stays = false;
    for (const PlacementId id : finding.placements) {
        const Placement* placement = document.find(id);
        if (placement && matters_in_play(document, *placement)) {
            one_stays = true;
        } else if (placement) {
            fix.objects.push_back(id);
        }
    }
    if (finding.kind == FindingKind::stacked && !one_stays && !fix.objects.empty())
        fix.objects.erase(fix.objects.begin());
    return fix;
}

std::vector<PlacementId> apply_fixes(EditSession& session, std::span<const Fix> fixes) {
    const SymmetryPause pause(session);
    std::set<PlacementId> objects;
    std::vector<std::string> files;
    for (const Fix& fix : fixes) {
        objects.insert(fix.objects.begin(), fix.objects.end());
        files.insert(files.end(), fix.files.begin(), fix.files.end());
    }
    std::vector<PlacementId> ids(objects.begin(), objects.end());
    session.remove(ids);
    if (!files.empty()) remove_imports(session, files);
    return ids;
}

MapWeight weight_of(const Document& document, const Audit& audit) {
    MapWeight weight{.worst_spot = audit.hotspots.empty() ? 0 : audit.hotspots.front().cost.score()};
    for (const ModelCost& model : audit.models) weight.total += model.total;
    if (!document.map()) return weight;
    for (const ImportedFile& file : imported_files(document)) weight.import_bytes += file.size;
    return weight;
}

} // namespace farsight
