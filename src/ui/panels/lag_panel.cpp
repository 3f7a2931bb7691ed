#include <fmt/format.h>

#include <algorithm>

#include "audit/fixes.h"
#include "core/text.h"
#include "scene/scene.h"
#include "ui/kit/job.h"
#include "ui/kit/widgets.h"
#include "ui/map/fix_dialog.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

enum Measure { overall, layers, triangles, particles, objects };
constexpr std::array measure_names{"Overall cost", "Layers", "Triangles", "Particles", "Objects"};
enum Page { spots_page, models_page, textures_page, faults_page };
constexpr std::array page_names{"Spots", "Models", "Textures", "Faults"};

double measured(const DrawCost& cost, int measure) {
    const std::array<u64, 4> counts{cost.layers, cost.triangles, cost.particles, cost.objects};
    return measure == overall ? cost.score() : static_cast<double>(counts[measure - layers]);
}

// From clear through blue, purple and orange to yellow, which stays in order for the colour-blind.
vec4 heat_colour(float share) {
    static const std::array stops{vec4(30, 60, 170, 0), vec4(50, 60, 200, 90), vec4(170, 45, 150, 150),
                                  vec4(245, 100, 40, 175), vec4(255, 235, 90, 200)};
    const float along = glm::clamp(share, 0.0f, 1.0f) * (stops.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    return glm::mix(stops[below], stops[below + 1], along - static_cast<float>(below));
}

std::string cost_text(const DrawCost& cost) {
    if (cost.objects == cost.stand_ins) return "Stand-in art: the cost in the game is unknown.";
    return fmt::format("{} layers, {} triangles, {} particles", count_text(cost.layers), count_text(cost.triangles),
                       count_text(cost.particles));
}

class LagPanel final : public Panel {
public:
    void update(Workspace& workspace, bool in_front) override {
        if (in_front && !audit_) start(workspace);
        if (reading_.done()) {
            imports_ = reading_.take();
            run(workspace);
        }
        if (reading_.under_way()) workspace.host.stay_awake();
        if (in_front && show_heat_ && heat_.image) workspace.view.overlays.ground.push_back(heat_);
    }

    void draw(Workspace& workspace) override {
        if (!audit_) return;
        // The button is always there, so that an edit does not move the list from under the pointer.
        const bool stale = revision_ != workspace.open.revision();
        ImGui::BeginDisabled(!stale);
        if (toggle_button(stale ? "The map has changed: check again" : "Up to date", stale, -1)) start(workspace);
        mark("Check again");
        ImGui::EndDisabled();
        if (heat_.image) draw_heat_controls(workspace);
        if (segments(page_, page_names)) chosen_ = nullptr;
        begin_list("results",
                   std::max(ImGui::GetContentRegionAvail().y - px(page_ == faults_page ? 185 : 150), px(120)));
        if (page_ == spots_page) draw_spots(workspace);
        if (page_ == models_page) draw_models(workspace);
        if (page_ == textures_page) draw_textures(workspace);
        if (page_ == faults_page) draw_faults(workspace);
        ImGui::EndChild();
        if (page_ == faults_page) draw_fix_buttons(workspace, stale);
        draw_details();
    }

private:
    void start(Workspace& workspace) {
        const Document& document = workspace.document;
        gains_.clear();
        const std::pair sources(document.assets, document.catalogue);
        if (document.map() && std::exchange(sources_read_, sources) != sources) {
            imports_ = {};
            reading_.start(import_audit_of(document));
        }
        run(workspace);
    }

    void run(Workspace& workspace) {
        audit_ = audit_scene(workspace.scene());
        add_import_audit(*audit_, workspace.scene(), imports_);
        revision_ = workspace.open.revision();
        chosen_ = nullptr;
        paint_heat();
    }

    void paint_heat() {
        const HeatMap& heat = audit_->heat;
        if (heat.cells.empty()) return;
        peak_ = 0;
        for (const DrawCost& cost : heat.cells) peak_ = std::max(peak_, measured(cost, measure_));
        Image image = Image::filled(heat.size.x, heat.size.y);
        for (int y = 0; y < heat.size.y; ++y) {
            for (int x = 0; x < heat.size.x; ++x) {
                // By the root, so that one extreme spot does not leave the rest of the map blank.
                const double share = std::sqrt(measured(heat.at({x, y}), measure_) / std::max(peak_, 1.0));
                image.at(x, heat.size.y - 1 - y) = Rgba(heat_colour(static_cast<float>(share)));
            }
        }
        heat_ = {.image = std::make_shared<Image>(std::move(image)),
                 .min = heat.origin,
                 .max = heat.origin + vec2(heat.size) * heat.spacing,
                 .smooth = true,
                 .on_minimap = true};
    }

    void draw_heat_controls(const Workspace& workspace) {
        checkbox("Heat map", show_heat_);
        tooltip("What the game camera would draw when aimed at each spot");
        if (combo("Measure", measure_, measure_names)) paint_heat();

        constexpr int steps = 4;
        const vec2 corner = vec(ImGui::GetCursorScreenPos());
        const vec2 step(ImGui::GetContentRegionAvail().x / steps, px(8));
        for (int i = 0; i < steps; ++i) {
            const auto colour = [](int stop) {
                return packed(Rgba(vec3(heat_colour(static_cast<float>(stop) / steps)), stop == 0 ? 40 : 255));
            };
            const vec2 left = corner + vec2(step.x * static_cast<float>(i), 0);
            ImGui::GetWindowDrawList()->AddRectFilledMultiColor(im(left), im(left + step), colour(i), colour(i + 1),
                                                                colour(i + 1), colour(i));
        }
        ImGui::Dummy({step.x * steps, step.y});

        const HeatMap& heat = audit_->heat;
        const vec2 cell = (vec2(workspace.view.camera.target) - heat.origin) / heat.spacing;
        const DrawCost& here = heat.at(glm::clamp(cell, vec2(0), vec2(heat.size - 1)));
        field("Here", count_text(static_cast<u64>(measured(here, measure_))));
        field("Worst", count_text(static_cast<u64>(peak_)));
    }

    // A row of a list. Clicking it again visits the next of its objects.
    template <class Item>
    bool choose(const Item& item, std::string_view name, std::string_view detail) {
        if (!list_row(name, detail, chosen_ == &item)) return false;
        if (chosen_ != &item) visited_ = 0;
        chosen_ = &item;
        return true;
    }

    // Objects that have been deleted since the results are passed over.
    void visit(Workspace& workspace, std::vector<PlacementId> placements) {
        if (placements.empty()) return;
        const auto is_gone = [&workspace](PlacementId id) { return !workspace.document.find(id); };
        const auto last = std::ranges::find(placements, visited_);
        const auto next = std::find_if_not(last == placements.end() ? last : last + 1, placements.end(), is_gone);
        visited_ = next == placements.end() ? 0 : *next;
        std::erase_if(placements, is_gone);
        if (placements.empty()) return details_.push_back("These objects have been deleted.");
        if (visited_ == 0) visited_ = placements.front();
        const auto index = std::ranges::find(placements, visited_) - placements.begin();
        workspace.jump_to(visited_);
        if (placements.size() > 1)
            details_.push_back(
                fmt::format("Object {} of {}. Click again for the next.", index + 1, count_text(placements.size())));
    }

    void draw_spots(Workspace& workspace) {
        if (audit_->hotspots.empty()) note("No spots to rank.");
        visible_rows(audit_->hotspots.size(), [&](int i) {
            const Hotspot& spot = audit_->hotspots[i];
            const std::string name =
                spot.region.empty()
                    ? fmt::format("Spot {} at {}, {}", i + 1, whole_text(spot.position.x), whole_text(spot.position.y))
                    : fmt::format("Spot {} in {}", i + 1, spot.region);
            if (!choose(spot, name, count_text(static_cast<u64>(spot.cost.score())))) return;
            details_ = {fmt::format("{} objects, {} of them stand-ins", count_text(spot.cost.objects),
                                    count_text(spot.cost.stand_ins)),
                        cost_text(spot.cost)};
            if (!spot.costliest_model.empty()) details_.push_back("Costliest: " + spot.costliest_model);
            workspace.view.camera = game_camera(spot.position);
        });
    }

    void draw_models(Workspace& workspace) {
        if (audit_->models.empty()) note("Nothing is placed.");
        visible_rows(audit_->models.size(), [&](int i) {
            const ModelCost& model = audit_->models[i];
            const std::string detail = model.stand_in ? "stand-in" : count_text(static_cast<u64>(model.total.score()));
            if (!choose(model, file_name_of(model.name), detail)) return;
            details_ = {without_colour_codes(model.name), (model.stand_in ? "" : "Each: ") + cost_text(model.each)};
            visit(workspace, model.placements);
        });
    }

    void draw_textures(Workspace& workspace) {
        if (audit_->textures.empty()) note("The placed models use only stand-in textures.");
        visible_rows(audit_->textures.size(), [&](int i) {
            const TextureCost& texture = audit_->textures[i];
            if (!choose(texture, file_name_of(texture.name), bytes_text(texture.bytes))) return;
            details_ = {texture.name, fmt::format("{} x {}, {}, from {}", texture.size.x, texture.size.y,
                                                  texture.format, texture.origin)};
            visit(workspace, texture.placements);
        });
    }

    void draw_faults(Workspace& workspace) {
        const std::vector<Finding>& findings = audit_->findings;
        if (reading_.under_way())
            note(fmt::format("Reading the map's files: {:.0f}%", 100 * reading_.progress().fraction()));
        report("findings", std::to_string(findings.size()));
        if (!reading_.under_way() && findings.empty()) note("No faults were found.", Tone::good);
        for (auto first = findings.begin(); first != findings.end();) {
            const std::span group(first, std::ranges::upper_bound(findings, first->kind, {}, &Finding::kind));
            first += std::ssize(group);
            const std::string label = fmt::format("{} ({})", title_of(group[0].kind), count_text(group.size()));
            if (!section(label.c_str(), false)) continue;
            ImGui::PushID(label.c_str());
            visible_rows(group.size(), [&](int i) { draw_finding(workspace, group[i]); });
            ImGui::PopID();
        }
    }

    void draw_finding(Workspace& workspace, const Finding& finding) {
        std::string detail = finding.stand_in ? "stand-in" : "";
        if (finding.bytes > 0) detail = bytes_text(finding.bytes);
        if (finding.kind == FindingKind::stacked) detail = fmt::format("x{}", finding.placements.size());
        if (!choose(finding, finding.files.empty() ? std::string_view(finding.subject) : file_name_of(finding.subject),
                    detail))
            return;
        details_ = {fmt::format("{}: {}", finding.subject, finding.message)};
        visit(workspace, finding.placements);
    }

    void draw_fix_buttons(Workspace& workspace, bool stale) {
        const std::vector<Finding>& findings = audit_->findings;
        const auto chosen =
            std::ranges::find(findings, chosen_, [](const Finding& finding) -> const void* { return &finding; });
        const Fix one = chosen == findings.end() ? Fix() : fix_for(workspace.document, *chosen);
        const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
        ImGui::BeginDisabled(stale || one.empty());
        const bool this_one = button("Remove this", width);
        ImGui::EndDisabled();
        ImGui::SameLine();
        ImGui::BeginDisabled(stale || findings.empty() || reading_.under_way());
        const bool several = button("Remove all…", width);
        ImGui::EndDisabled();
        if (this_one) mend(workspace, {&one, 1});
        if (several)
            show_fix_dialog(workspace, findings,
                            [this, &workspace](std::span<const Fix> fixes) { mend(workspace, fixes); });
    }

    void mend(Workspace& workspace, std::span<const Fix> fixes) {
        const MapWeight before = weight_of(workspace.document, *audit_);
        if (!workspace.open.edit("Remove faults", [&](EditSession& session) { apply_fixes(session, fixes); })) return;
        start(workspace);
        const MapWeight after = weight_of(workspace.document, *audit_);
        const auto counts = [](auto was, auto is) {
            return fmt::format("{} to {}", count_text(static_cast<u64>(was)), count_text(static_cast<u64>(is)));
        };
        gains_ = {
            {"Objects", counts(before.total.objects, after.total.objects)},
            {"Total cost", counts(before.total.score(), after.total.score())},
            {"Worst spot", counts(before.worst_spot, after.worst_spot)},
            {"Import size", fmt::format("{} to {}", bytes_text(before.import_bytes), bytes_text(after.import_bytes))}};
    }

    void draw_details() const {
        ImGui::BeginChild("details");
        for (const auto& [label, change] : gains_) {
            if (!chosen_) field(label, change, Tone::good);
        }
        if (chosen_) {
            for (const std::string& line : details_) note(line, Tone::normal);
        }
        // The notes on imports come last, and concern only the faults.
        const std::span<const std::string> notes = audit_->notes;
        for (const std::string& line : notes.first(notes.size() - (page_ == faults_page ? 0 : imports_.notes.size())))
            note(line);
        ImGui::EndChild();
    }

    std::optional<Audit> audit_;
    u64 revision_ = 0;
    ImportAudit imports_;
    Job<ImportAudit> reading_;
    std::pair<std::shared_ptr<const Assets>, std::shared_ptr<const Catalogue>> sources_read_;
    std::vector<std::pair<const char*, std::string>> gains_; // of the last fix, until the next check

    GroundOverlay heat_;
    double peak_ = 0;
    bool show_heat_ = true;
    int measure_ = overall;
    int page_ = spots_page;

    const void* chosen_ = nullptr; // an item of audit_
    PlacementId visited_ = 0;
    std::vector<std::string> details_;
};

} // namespace

std::unique_ptr<Panel> make_lag_panel(Workspace&) {
    return std::make_unique<LagPanel>();
}

} // namespace farsight::ui
