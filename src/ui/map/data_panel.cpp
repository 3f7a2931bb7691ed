#include <fmt/format.h>

#include <unordered_set>

#include "edit/object_types.h"
#include "edit/script_steps.h"
#include "edit/type_uses.h"
#include "ui/kit/widgets.h"
#include "ui/map/field_table.h"
#include "ui/map/search_list.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/tools/place_tool.h"
#include "world/appearance.h"

namespace farsight::ui {
namespace {

constexpr std::array kind_titles{"Units", "Items", "Destructibles", "Doodads", "Abilities", "Buffs", "Upgrades"};
constexpr std::size_t most_uses_shown = 10;

FourCC type_of_row(u32 row) {
    FourCC id;
    id.value = row;
    return id;
}

std::vector<SearchList::Row> stock_type_rows(const ObjectSchema& schema) {
    std::vector<SearchList::Row> rows;
    for (const FourCC id : schema.stock_types()) rows.push_back({id.value, schema.stock_name(id), id.text()});
    std::ranges::stable_sort(rows, {}, &SearchList::Row::name);
    return rows;
}

class DataPanel final : public Panel {
public:
    explicit DataPanel(Workspace& workspace)
        : workspace_(workspace), schemas_(workspace.document.assets), table_(workspace) {}

    void update(Workspace&, bool) override { table_.update(); }

    void draw(Workspace& workspace) override {
        if (bare_combo("Kind", kind_, kind_titles, px(124))) {
            stock_rows_.reset();
            chosen_ = {};
        }
        if (std::exchange(catalogue_, workspace.document.catalogue) != workspace.document.catalogue || !stock_rows_)
            gather();
        ImGui::SameLine();
        const float height = std::max(std::floor(ImGui::GetContentRegionAvail().y * 0.24f), px(96));
        if (const auto row = list_.draw("Search types", height, chosen_.value)) chosen_ = type_of_row(*row);
        draw_buttons();
        if (chosen_) return table_.draw(schema(), chosen_);
        note(stock_rows_->empty() ? "The game's own types of this kind are listed when its files are in use."
                                  : "The map's own types come first, then the game's.");
    }

    void show(ObjectFile kind, FourCC id) {
        if (std::exchange(kind_, static_cast<int>(kind)) != static_cast<int>(kind)) stock_rows_.reset();
        chosen_ = id;
    }

    // It waits for the tab to be drawn, which lists the bases.
    void want_new() { new_wanted_ = true; }

private:
    ObjectFile kind() const { return static_cast<ObjectFile>(kind_); }
    const ObjectSchema& schema() { return schemas_.of(kind()); }

    void gather() {
        const Document& map = workspace_.document;
        if (!stock_rows_) stock_rows_ = stock_type_rows(schema());
        const FourCC name_field = schema().name_field();
        std::vector<SearchList::Row> rows;
        std::unordered_set<u32> listed;
        for (const MapType& type : map_types(map, kind())) {
            const ObjectChange* name = type.change(name_field, kind() == ObjectFile::upgrades ? 1 : 0);
            rows.push_back({type.id.value, name ? text_of_value(map, *name) : schema().stock_name(type.base),
                            type.custom ? fmt::format("{} from {}", type.id.text(), type.base.text())
                                        : type.id.text() + ", changed"});
            listed.insert(type.id.value);
        }
        if (!listed.contains(chosen_.value) && !schema().is_stock(chosen_)) chosen_ = {};
        for (const SearchList::Row& row : *stock_rows_) {
            if (!listed.contains(row.id)) rows.push_back(row);
        }
        list_.set_rows(std::move(rows));
    }

    void draw_buttons() {
        const std::string_view clicked = button_row({"New…", "Copy", "Reset", "Delete", "Place"});
        if (std::exchange(new_wanted_, false) || clicked == "New…") return ask_for_new();
        if (clicked.empty()) return;
        if (!chosen_) return workspace_.host.notify("Choose a type first");
        const FourCC id = chosen_;
        if (clicked == "Copy") {
            workspace_.open.edit("Copy type", [&](EditSession& session) {
                const std::optional<MapType> type = find_map_type(session.document(), kind(), id);
                const FourCC copy = free_type_id(session.document(), schemas_, kind(), type ? type->base : id);
                add_type(session, schemas_, kind(), copy, id, true);
                chosen_ = copy;
            });
        }
        if (clicked == "Reset")
            workspace_.open.edit("Reset type", [&](EditSession& session) { reset_type(session, kind(), id); });
        if (clicked == "Delete") ask_to_delete(id);
        if (clicked == "Place" && kind() > ObjectFile::doodads)
            workspace_.host.notify("Only units, items, destructibles and doodads are placed");
        if (clicked == "Place" && kind() <= ObjectFile::doodads)
            start_placing(workspace_, kind() <= ObjectFile::items ? PlacementKind::unit : PlacementKind::doodad, id);
    }

    void ask_for_new() {
        const std::optional<MapType> type = find_map_type(workspace_.document, kind(), chosen_);
        SearchList bases;
        bases.set_rows(*stock_rows_);
        workspace_.host.show_dialog(
            {fmt::format("New {}", object_kind_names[kind_]), [this, bases, base = (type ? type->base : chosen_).text(),
                                                               id = std::string(), name = std::string()]() mutable {
                 if (stock_rows_->empty()) {
                     note(
                         "Type the id of one of the game's types, or of the map's. With the game's files, they are "
                         "listed here.");
                 } else if (const auto row = bases.draw("Search bases", px(200), FourCC(base).value)) {
                     base = type_of_row(*row).text();
                 }
                 text_input("Base", base);
                 text_input("Name", name);
                 text_input("Id", id);
                 note("Leave the id empty for the next free one.");
                 const DialogAnswer answer = dialog_buttons("Create");
                 return answer == DialogAnswer::cancel || (answer == DialogAnswer::accept && create(base, id, name));
             }});
    }

    bool create(const std::string& base, const std::string& typed_id, const std::string& name) {
        return workspace_.open.edit("New type", [&](EditSession& session) {
            const FourCC from = in_file("the base", [&] { return type_id(base); });
            const FourCC id =
                typed_id.empty() ? free_type_id(session.document(), schemas_, kind(), from) : type_id(typed_id);
            add_type(session, schemas_, kind(), id, from);
            if (const FieldInfo* field = schema().field(schema().name_field()); field && !name.empty())
                edit_type(session, schema(), id, std::array{FieldEdit{*field, field->per_level ? 1 : 0, name}});
            chosen_ = id;
        });
    }

    void ask_to_delete(FourCC id) {
        const auto remove = [this, id] {
            workspace_.open.edit("Delete type", [&](EditSession& session) { remove_type(session, kind(), id); });
        };
        const std::optional<MapType> type = find_map_type(workspace_.document, kind(), id);
        const std::vector<std::string> uses = uses_of_type(workspace_.document, kind(), id);
        if (uses.empty() || !type || !type->custom) return remove();
        workspace_.host.show_dialog(
            {id.text() + " is in use", [uses, remove] {
                 note("It is named by:", Tone::normal);
                 for (std::size_t i = 0; i < std::min(uses.size(), most_uses_shown); ++i) note(uses[i], Tone::warning);
                 if (uses.size() > most_uses_shown) note(fmt::format("and {} more", uses.size() - most_uses_shown));
                 report("uses", uses.front());
                 note("Placed objects of this type are deleted with it. The other uses stay, and will name nothing.");
                 const DialogAnswer answer = dialog_buttons("Delete it");
                 if (answer == DialogAnswer::accept) remove();
                 return answer != DialogAnswer::none;
             }});
    }

    Workspace& workspace_;
    ObjectSchemas schemas_;
    FieldTable table_;
    SearchList list_;
    int kind_ = 0;
    FourCC chosen_;
    bool new_wanted_ = false;
    std::optional<std::vector<SearchList::Row>> stock_rows_;
    std::shared_ptr<const Catalogue> catalogue_; // it is made anew whenever object data or strings change
};

} // namespace

std::unique_ptr<Panel> make_data_panel(Workspace& workspace) {
    return std::make_unique<DataPanel>(workspace);
}

void show_selected_type(Workspace& workspace) {
    const Placement& placement = *workspace.document.find(workspace.open.selection().front());
    const Category category = appearance_of(workspace.document, placement, ArtMode::sd).category;
    const ObjectFile kind = category == Category::doodad         ? ObjectFile::doodads
                            : category == Category::destructible ? ObjectFile::destructibles
                            : category == Category::item         ? ObjectFile::items
                                                                 : ObjectFile::units;
    if (auto* panel = dynamic_cast<DataPanel*>(workspace.panel("Data"))) panel->show(kind, placement.type);
}

void show_types(Workspace& workspace, ObjectFile kind) {
    if (auto* panel = dynamic_cast<DataPanel*>(workspace.panel("Data"))) panel->show(kind, {});
}

void ask_for_new_type(Workspace& workspace) {
    if (auto* panel = dynamic_cast<DataPanel*>(workspace.panel("Data"))) panel->want_new();
}

} // namespace farsight::ui
