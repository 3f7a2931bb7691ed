#include <map>

#include "compare/corners.h"
#include "compare/diff_picture.h"
#include "ui/changes/change_marks.h"
#include "ui/changes/other_map.h"
#include "ui/changes/review.h"
#include "ui/kit/job.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {
namespace {

// The differences of one place, or of one section that has no places.
struct ChangeGroup {
    std::string title;
    std::optional<vec2> place;
    std::vector<std::size_t> members;
};

std::vector<ChangeGroup> groups_of(const std::vector<Difference>& differences) {
    std::map<std::pair<int, int>, std::vector<std::size_t>> by_tile;
    std::vector<ivec2> tiles;
    std::map<Section, std::vector<std::size_t>> placeless;
    for (std::size_t i = 0; i < differences.size(); ++i) {
        const Difference& difference = differences[i];
        if (!difference.place || !(glm::length(*difference.place) < 1e7f)) {
            placeless[difference.section].push_back(i);
            continue;
        }
        const ivec2 tile(glm::round(*difference.place / tile_size));
        by_tile[{tile.x, tile.y}].push_back(i);
        tiles.push_back(tile);
        tiles.insert(tiles.end(), difference.corners.begin(), difference.corners.end());
    }
    std::vector<ChangeGroup> groups;
    for (const std::vector<ivec2>& place : places_of(tiles)) {
        const vec2 middle = vec2(middle_of(place)) * tile_size;
        ChangeGroup group{fmt::format("Around {}, {}", whole_text(middle.x), whole_text(middle.y)), middle};
        for (const ivec2 tile : place) {
            if (const auto here = by_tile.extract({tile.x, tile.y}))
                group.members.insert(group.members.end(), here.mapped().begin(), here.mapped().end());
        }
        std::sort(group.members.begin(), group.members.end());
        groups.push_back(std::move(group));
    }
    std::ranges::sort(groups, std::greater(), [](const ChangeGroup& group) { return group.members.size(); });
    for (auto& [section, members] : placeless) groups.push_back({title_of(section), {}, std::move(members)});
    return groups;
}

class Comparison final : public Review {
public:
    Comparison(Workspace& workspace, const std::filesystem::path& old_map) {
        loading_.start(OtherMap::loader(workspace, old_map));
    }

    bool update(Workspace& workspace) override {
        if (loading_.done()) old_ = loading_.take();
        if (comparing_.done()) adopt(workspace, comparing_.take());
        if (old_ && !comparing_.under_way() && !is_current(workspace) && !workspace.open.in_step()) {
            comparing_.start(
                [old = old_, now = workspace.document](Progress&) { return diff_maps(old->document(), now); });
            comparing_revision_ = workspace.open.revision();
        }
        if (loading_.under_way() || comparing_.under_way()) workspace.host.stay_awake();
        if (revision_ && !(glm::distance(focus_, vec2(workspace.view.camera.target)) < 8 * tile_size)) mark(workspace);
        return true;
    }

    void draw(Workspace& workspace) override {
        if (!revision_) return note("Comparing…");
        field("Changes", differences_.empty() ? "None: the maps are the same" : count_text(differences_.size()));
        ImGui::BeginDisabled(chosen_members().empty() || !is_current(workspace));
        if (button(chosen_ && !rows_[*chosen_].member ? "Take back all of these" : "Take back", -1))
            take_chosen_back(workspace);
        ImGui::EndDisabled();
        begin_list("changes", -px(90));
        visible_rows(rows_.size(), [&](int index) { draw_row(workspace, index); });
        ImGui::EndChild();
        if (!chosen_ || !rows_[*chosen_].member) return;
        for (const auto& [name, before, after] : differences_[*rows_[*chosen_].member].fields)
            note(Difference{.fields = {{name, before, after}}}.details(), Tone::normal);
    }

    OtherMap* other() const override { return old_.get(); }
    const char* name_of_other() const override { return "the old map"; }
    const Overlays& overlays(bool flipped) const override { return flipped ? on_old_ : on_new_; }

private:
    struct Row {
        std::size_t group;
        std::optional<std::size_t> member; // empty for the group's heading
    };

    bool is_current(const Workspace& workspace) const { return revision_ == workspace.open.revision(); }

    void adopt(const Workspace& workspace, std::vector<Difference> differences) {
        differences_ = std::move(differences);
        revision_ = comparing_revision_;
        groups_ = groups_of(differences_);
        chosen_.reset();
        rows_.clear();
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            rows_.push_back({group});
            for (const std::size_t member : groups_[group].members) rows_.push_back({group, member});
        }
        CornerTint tint(workspace.document);
        for (const Difference& difference : differences_) {
            const Rgba colour(glm::u8vec3(farsight::colour_of(difference)), 120);
            tint.add(difference.corners, colour);
            if (difference.section == Section::objects) tint.add(*difference.place, colour);
        }
        tint_ = tint.overlay();
        mark(workspace);
    }

    void mark(const Workspace& workspace) {
        focus_ = workspace.view.camera.target;
        on_old_ = {.ground = {tint_}};
        add_rings(on_old_, workspace.document, differences_, focus_);
        on_new_ = on_old_;
        add_ghosts(on_new_, old_->scene(), differences_, focus_);
    }

    void draw_row(Workspace& workspace, std::size_t index) {
        const ChangeGroup& group = groups_[rows_[index].group];
        const Difference* difference = rows_[index].member ? &differences_[*rows_[index].member] : nullptr;
        const Rgba colour = difference ? farsight::colour_of(*difference) : Rgba();
        const bool clicked = difference ? list_row(fmt::format("|cff{:02x}{:02x}{:02x}  •|r {}", colour.r, colour.g,
                                                               colour.b, difference->subject),
                                                   name_of(difference->verb), chosen_ == index)
                                        : list_row(group.title, count_text(group.members.size()), chosen_ == index);
        if (!clicked) return;
        chosen_ = index;
        if (const std::optional<vec2> place = difference ? difference->place : group.place; place && group.place)
            workspace.jump_to({*place, ground_height(workspace.document.ground, *place)}, difference ? 500 : 1000);
        if (difference && difference->new_object != 0) workspace.open.select({difference->new_object});
    }

    std::span<const std::size_t> chosen_members() const {
        if (!chosen_) return {};
        const Row& row = rows_[*chosen_];
        return row.member ? std::span(&*row.member, 1) : std::span(groups_[row.group].members);
    }

    void take_chosen_back(Workspace& workspace) const {
        std::vector<Difference> chosen;
        for (const std::size_t member : chosen_members()) chosen.push_back(differences_[member]);
        workspace.open.edit("Take back", [&](EditSession& session) { take_back(session, old_->document(), chosen); });
    }

    std::shared_ptr<OtherMap> old_;
    Job<std::shared_ptr<OtherMap>> loading_;
    Job<std::vector<Difference>> comparing_; // after old_, so that old_ is never freed on its thread
    u64 comparing_revision_ = 0;

    std::optional<u64> revision_; // that the rest is of
    std::vector<Difference> differences_;
    std::vector<ChangeGroup> groups_;
    std::vector<Row> rows_;
    std::optional<std::size_t> chosen_;
    GroundOverlay tint_;
    vec2 focus_{0};
    Overlays on_old_;
    Overlays on_new_;
};

} // namespace

std::unique_ptr<Review> start_comparison(Workspace& workspace, const std::filesystem::path& old_map) {
    return std::make_unique<Comparison>(workspace, old_map);
}

} // namespace farsight::ui
