
#include "app/commands.h"
#include "app/open.h"
#include "audit/audit.h"
#include "core/json.h"
#include "core/unicode.h"
#include "formats/map_lists.h"
#include "scene/scene.h"

namespace farsight {
namespace {

constexpr std::size_t rows_printed = 10;
// Only their sizes matter here, and those are noted before any level is dropped.
constexpr std::size_t texture_budget = std::size_t{64} << 20;

Json json_of(vec3 point) {
    return Json::array({point.x, point.y, point.z});
}

Json json_of(const DrawCost& cost) {
    return {{"score", std::round(cost.score() * 10) / 10},
            {"objects", cost.objects},
            {"stand_ins", cost.stand_ins},
            {"layers", cost.layers},
            {"triangles", cost.triangles},
            {"particles", cost.particles}};
}

Json position_of(const Document& document, const std::vector<PlacementId>& placements) {
    return placements.empty() ? Json() : json_of(document.find(placements[0])->position);
}

Json json_of(const Audit& audit, const Document& document) {
    Json json{{"hotspots", Json::array()},
              {"models", Json::array()},
              {"textures", Json::array()},
              {"findings", Json::array()},
              {"notes", audit.notes}};
    for (const Hotspot& spot : audit.hotspots) {
        Json entry{{"position", json_of(spot.position)}};
        const Json cost = json_of(spot.cost);
        for (const auto& [key, value] : cost.members()) entry[key] = value;
        entry["costliest_model"] = spot.costliest_model.empty() ? Json() : Json(spot.costliest_model);
        entry["region"] = spot.region.empty() ? Json() : Json(spot.region);
        json["hotspots"].push_back(std::move(entry));
    }
    for (const ModelCost& model : audit.models) {
        json["models"].push_back({{"name", model.name},
                                  {"origin", model.origin},
                                  {"stand_in", model.stand_in},
                                  {"count", model.placements.size()},
                                  {"each", model.stand_in ? Json() : json_of(model.each)},
                                  {"total", model.stand_in ? Json() : json_of(model.total)},
                                  {"position", position_of(document, model.placements)}});
    }
    for (const TextureCost& texture : audit.textures) {
        json["textures"].push_back({{"name", texture.name},
                                    {"origin", texture.origin},
                                    {"width", texture.size.x},
                                    {"height", texture.size.y},
                                    {"format", texture.format},
                                    {"bytes", texture.bytes},
                                    {"count", texture.placements.size()},
                                    {"position", position_of(document, texture.placements)}});
    }
    for (const Finding& finding : audit.findings) {
        json["findings"].push_back({{"kind", name_of(finding.kind)},
                                    {"subject", finding.subject},
                                    {"message", finding.message},
                                    {"stand_in", finding.stand_in},
                                    {"bytes", finding.bytes},
                                    {"files", finding.files},
                                    {"placements", finding.placements},
                                    {"position", position_of(document, finding.placements)}});
    }
    return json;
}

// `row` gives one line for each of the first few items.
template <class Items, class Row>
void print_list(std::string_view title, std::string_view columns, const Items& items, Row&& row) {
    if (items.empty()) return;
    fmt::print("{} ({})\n", title, items.size());
    if (!columns.empty()) fmt::print("  {}\n", columns);
    for (std::size_t i = 0; i < std::min(items.size(), rows_printed); ++i)
        fmt::print("  {}\n", terminal_safe(row(items[i])));
    if (items.size() > rows_printed) fmt::print("  and {} more; --json lists them all\n", items.size() - rows_printed);
    fmt::print("\n");
}

std::string cost_cells(const DrawCost& cost) {
    if (cost.stand_ins == cost.objects)
        return fmt::format("{:>7} {:>9} {:>6} {:>9} {:>9}", cost.objects, cost.stand_ins, "?", "?", "?");
    return fmt::format("{:>7} {:>9} {:>6} {:>9} {:>9}", cost.objects, cost.stand_ins, cost.layers, cost.triangles,
                       cost.particles);
}

void print_findings(const Audit& audit, const Document& document) {
    if (audit.findings.empty())
        fmt::print("No stacked, buried or stray objects, and no faulty imports, were found.\n\n");
    for (auto first = audit.findings.begin(); first != audit.findings.end();) {
        const auto last =
            std::find_if(first, audit.findings.end(), [&](const Finding& other) { return other.kind != first->kind; });
        print_list(title_of(first->kind), "", std::span(first, last), [&](const Finding& finding) {
            std::string line = fmt::format("{}: {}", finding.subject, finding.message);
            if (finding.bytes > 0) line += fmt::format(" ({} KiB)", (finding.bytes + 1023) / 1024);
            if (finding.placements.empty()) return line;
            const vec3 position = document.find(finding.placements[0])->position;
            return fmt::format("{}, at {:.0f}, {:.0f}", line, position.x, position.y);
        });
        first = last;
    }
}

void print_text(const Audit& audit, const Document& document) {
    constexpr std::string_view costs = "objects stand-ins layers triangles particles";
    print_list("Worst spots for the game camera", fmt::format("{:>7} {:>7} {}  costliest model", "x", "y", costs),
               audit.hotspots, [](const Hotspot& spot) {
                   return fmt::format("{:>7.0f} {:>7.0f} {}  {}{}", spot.position.x, spot.position.y,
                                      cost_cells(spot.cost), spot.costliest_model,
                                      spot.region.empty() ? "" : fmt::format(" (in {})", spot.region));
               });
    print_list("Models by total cost", costs, audit.models, [](const ModelCost& model) {
        return fmt::format("{}  {}{}", cost_cells(model.total), model.name, model.stand_in ? " (stand-in)" : "");
    });
    print_list("Textures by memory", "", audit.textures, [](const TextureCost& texture) {
        return fmt::format("{:>7} KiB {:>9} {:<5}  {}", (texture.bytes + 1023) / 1024,
                           fmt::format("{}x{}", texture.size.x, texture.size.y), texture.format, texture.name);
    });
    print_findings(audit, document);
    for (const std::string& note : audit.notes) fmt::print("Note: {}\n", note);
}

} // namespace

void run_audit(const AuditOptions& options) {
    const Document document = open_for_command(options.path, options.common);
    Progress progress;
    const Scene scene(document, options.art, progress, texture_budget);
    Audit audit = audit_scene(scene);
    const bool is_map = document.map() != nullptr;
    add_import_audit(
        audit, scene,
        is_map ? audit_imports(*document.assets, *document.catalogue, document.imports(), progress) : ImportAudit());
    if (options.json) {
        fmt::print("{}\n", json_of(audit, document).dump(2));
    } else {
        print_text(audit, document);
    }
}

} // namespace farsight
