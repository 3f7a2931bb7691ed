#include "ui/lag_panel.h"

#include <algorithm>
#include <future>

#include "audit/audit.h"
#include "core/text.h"
#include "formats/map_lists.h"
#include "scene/scene.h"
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

template <class Row>
void draw_rows(std::size_t count, Row&& row) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            row(i);
            ImGui::PopID();
        }
    }
}

class LagPanel final : public Panel {
public:
    ~LagPanel() override { progress_.cancel(); }

    void update(Workspace& workspace, bool in_front) override {
        if (in_front && !audit_) start(workspace);
        if (reading_.valid() && reading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            imports_ = reading_.get();
            run(workspace);
        }
        workspace.busy |= reading_.valid();
        if (in_front && show_heat_ && heat_.image) workspace.overlays.ground.push_back(heat_);
    }

    void draw(Workspace& workspace) override {
        if (!audit_) return;
        if (revision_ != workspace.revision) {
            note("The map has changed since these results.", Tone::warning);
            if (primary_button("Check again", -1)) run(workspace);
        }
        if (heat_.image) draw_heat_controls(workspace);
        if (segments(page_, page_names)) chosen_ = nullptr;
        begin_list("results", std::max(ImGui::GetContentRegionAvail().y - px(150), px(120)));
        if (page_ == spots_page) draw_spots(workspace);
        if (page_ == models_page) draw_models(workspace);
        if (page_ == textures_page) draw_textures(workspace);
        if (page_ == faults_page) draw_faults(workspace);
        ImGui::EndChild();
        draw_details();
    }

private:
    void start(Workspace& workspace) {
        const Document& document = workspace.document;
        if (document.map() != nullptr) {
            reading_ = std::async(std::launch::async,
                                  [this, assets = document.assets, catalogue = document.catalogue,
                                   listed = std::vector(document.imports().begin(), document.imports().end())] {
                                      return audit_imports(*assets, *catalogue, listed, progress_);
                                  });
        }
        run(workspace);
    }

    void run(Workspace& workspace) {
        audit_ = audit_scene(*workspace.scene);
        add_import_audit(*audit_, *workspace.scene, imports_);
        revision_ = workspace.revision;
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
        const vec2 cell = (vec2(workspace.camera.target) - heat.origin) / heat.spacing;
        const DrawCost& here = heat.at(glm::clamp(cell, vec2(0), vec2(heat.size - 1)));
        field("Here", count_text(static_cast<u64>(measured(here, measure_))));
        field("Worst", count_text(static_cast<u64>(peak_)));
    }

    // A row of a list. Clicking it again visits the next of its objects.
    template <class Item>
    bool choose(const Item& item, std::string_view name, std::string_view detail) {
        if (!list_row(name, detail, chosen_ == &item)) return false;
        visits_ = chosen_ == &item ? visits_ + 1 : 0;
        chosen_ = &item;
        return true;
    }

    void visit(Workspace& workspace, const std::vector<PlacementId>& placements) {
        if (placements.empty()) return;
        const std::size_t index = visits_ % placements.size();
        if (workspace.document.find(placements[index])) workspace.jump_to(placements[index]);
        if (placements.size() > 1)
            details_.push_back(
                fmt::format("Object {} of {}. Click again for the next.", index + 1, count_text(placements.size())));
    }

    void draw_spots(Workspace& workspace) {
        if (audit_->hotspots.empty()) note("No spots to rank.");
        draw_rows(audit_->hotspots.size(), [&](int i) {
            const Hotspot& spot = audit_->hotspots[i];
            const std::string name = fmt::format("Spot {} at {:.0f}, {:.0f}", i + 1, spot.position.x, spot.position.y);
            if (!choose(spot, name, count_text(static_cast<u64>(spot.cost.score())))) return;
            details_ = {fmt::format("{} objects, {} of them stand-ins", count_text(spot.cost.objects),
                                    count_text(spot.cost.stand_ins)),
                        cost_text(spot.cost)};
            if (!spot.costliest_model.empty()) details_.push_back("Costliest: " + spot.costliest_model);
            workspace.camera = game_camera(spot.position);
        });
    }

    void draw_models(Workspace& workspace) {
        if (audit_->models.empty()) note("Nothing is placed.");
        draw_rows(audit_->models.size(), [&](int i) {
            const ModelCost& model = audit_->models[i];
            const std::string detail = model.stand_in ? "stand-in" : count_text(static_cast<u64>(model.total.score()));
            if (!choose(model, file_name_of(model.name), detail)) return;
            details_ = {without_colour_codes(model.name), (model.stand_in ? "" : "Each: ") + cost_text(model.each)};
            visit(workspace, model.placements);
        });
    }

    void draw_textures(Workspace& workspace) {
        if (audit_->textures.empty()) note("The placed models use only stand-in textures.");
        draw_rows(audit_->textures.size(), [&](int i) {
            const TextureCost& texture = audit_->textures[i];
            if (!choose(texture, file_name_of(texture.name), bytes_text(texture.bytes))) return;
            details_ = {texture.name, fmt::format("{} x {}, {}, from {}", texture.size.x, texture.size.y,
                                                  texture.format, texture.origin)};
            visit(workspace, texture.placements);
        });
    }

    void draw_faults(Workspace& workspace) {
        const std::vector<Finding>& findings = audit_->findings;
        if (reading_.valid()) note(fmt::format("Reading the map's files: {:.0f}%", 100 * progress_.fraction()));
        report("findings", std::to_string(findings.size()));
        if (!reading_.valid() && findings.empty()) note("No faults were found.", Tone::good);
        for (auto first = findings.begin(); first != findings.end();) {
            const std::span group(first, std::ranges::upper_bound(findings, first->kind, {}, &Finding::kind));
            first += std::ssize(group);
            const std::string label = fmt::format("{} ({})", title_of(group[0].kind), count_text(group.size()));
            if (!section(label.c_str(), false)) continue;
            ImGui::PushID(label.c_str());
            draw_rows(group.size(), [&](int i) { draw_finding(workspace, group[i]); });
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

    void draw_details() const {
        ImGui::BeginChild("details");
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
    Progress progress_;
    std::future<ImportAudit> reading_; // after progress_, which its thread uses

    GroundOverlay heat_;
    double peak_ = 0;
    bool show_heat_ = true;
    int measure_ = overall;
    int page_ = spots_page;

    const void* chosen_ = nullptr; // an item of audit_
    std::size_t visits_ = 0;
    std::vector<std::string> details_;
};

} // namespace

std::unique_ptr<Panel> make_lag_panel(Workspace&) {
    return std::make_unique<LagPanel>();
}

} // namespace farsight::ui
