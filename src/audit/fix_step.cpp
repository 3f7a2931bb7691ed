#include "audit/fix_step.h"

#include "audit/fixes.h"
#include "edit/script_steps.h"
#include "scene/scene.h"

namespace farsight {
namespace {

// Only the models' shapes matter here.
constexpr std::size_t fixing_texture_budget = std::size_t{16} << 20;

void remove_faults_step(ScriptRun& run, JsonFields& fields) {
    std::vector<FindingKind> kinds;
    const auto ask = [&](const char* key, FindingKind kind, bool usually) {
        if (fields.flag(key).value_or(usually)) kinds.push_back(kind);
    };
    ask("stacked", FindingKind::stacked, true);
    ask("buried", FindingKind::buried, true);
    ask("off_map", FindingKind::off_map, true);
    ask("unreferenced", FindingKind::unreferenced, false);
    const bool doubtful_too = fields.flag("doubtful").value_or(false);
    const ArtMode art = fields.flag("hd").value_or(true) ? ArtMode::hd : ArtMode::sd;
    fields.refuse_others();

    Progress unwatched;
    Scene scene(run.document, art, unwatched, fixing_texture_budget);
    Audit audit = audit_scene(scene);
    if (run.document.map() && std::ranges::count(kinds, FindingKind::unreferenced) > 0)
        add_import_audit(audit, scene, import_audit_of(run.document)(unwatched));
    std::vector<Fix> fixes;
    for (const Finding& finding : audit.findings) {
        if (std::ranges::count(kinds, finding.kind) > 0 && (doubtful_too || is_certain(finding)))
            fixes.push_back(fix_for(run.document, finding));
    }

    const MapWeight before = weight_of(run.document, audit);
    scene.apply({.placements = apply_fixes(run.session, fixes)});
    const MapWeight after = weight_of(run.document, audit_scene(scene));
    run.session.notice_once(
        fmt::format("Removing faults: objects {} to {}, total cost {:.0f} to {:.0f}, worst spot {:.0f} to {:.0f}, "
                    "import bytes {} to {}.",
                    before.total.objects, after.total.objects, before.total.score(), after.total.score(),
                    before.worst_spot, after.worst_spot, before.import_bytes, after.import_bytes));
}

} // namespace

std::span<const ScriptOperation> audit_steps() {
    static constexpr ScriptOperation steps[] = {{"remove_faults", remove_faults_step}};
    return steps;
}

} // namespace farsight
