#include "ui/map/field_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.h"
#include "core/unicode.h"
#include "core/word_search.h"
#include "edit/imports.h"
#include "edit/object_types.h"
#include "storage/file_kind.h"
#include "ui/kit/widgets.h"
#include "ui/map/search_list.h"
#include "ui/shell/workspace.h"

namespace farsight::ui {
namespace {

constexpr int most_level_columns = 20;

int whole_in(std::string_view value) {
    return static_cast<int>(std::clamp(cell_number(value).value_or(0), 0.0f, 1e7f));
}

// A flag's choice is the number of its bit.
int bit_of(const FieldChoice& choice) {
    return 1 << std::min(whole_in(choice.value), 23);
}

std::string shown_value(const FieldInfo& field, std::string value) {
    const auto choice = std::ranges::find(field.choices, value, &FieldChoice::value);
    if (choice != field.choices.end() && !field.is_flags()) return choice->name;
    std::ranges::replace(value, '\n', ' ');
    return value;
}

bool takes_lines(const FieldInfo& field) {
    return field.column.ends_with("ubertip") || field.column == "description";
}

bool needs_tall_editor(const FieldInfo& field) {
    return takes_lines(field) || (!field.choices.empty() && (field.is_flags() || field.is_list()));
}

// One line of a table, cut off at the cell's edge.
bool table_cell(const std::string& name, std::string_view words, Tone tone, bool selected) {
    const vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float right = corner.x + ImGui::GetContentRegionAvail().x;
    const bool clicked = ImGui::Selectable(("##" + name).c_str(), selected);
    mark(name);
    report(name, words);
    draw_game_text(corner, right, words, selected ? Tone::normal : tone, selected);
    return clicked;
}

} // namespace

void FieldTable::gather() {
    type_ = find_map_type(workspace_.document, schema_->kind(), id_).value_or(MapType{id_, id_});
    changes_.clear();
    for (const ObjectChange* change : type_.changes) changes_.push_back(*change);
    for (std::size_t i = 0; i < changes_.size(); ++i) type_.changes[i] = &changes_[i];

    rows_.clear();
    for (const FieldInfo* field : schema_->fields_of(type_.base)) rows_.push_back({*field});
    const FieldInfo* count = schema_->field(schema_->level_count_field());
    levels_ = count ? whole_in(cell_of(*count, 0).value.value_or("1")) : 1;
    for (const ObjectChange& change : changes_) {
        levels_ = std::max(levels_, change.level);
        const auto row = std::ranges::find_if(rows_, [&](const Row& other) {
            return other.field.id == change.field && other.field.per_level == (change.level > 0);
        });
        if (row != rows_.end()) {
            row->changed = true;
            continue;
        }
        rows_.push_back({schema_->field(change.field) ? *schema_->field(change.field) : field_like(change), true});
        rows_.back().field.per_level = change.level > 0;
    }
    levels_ = std::clamp(levels_, 1, most_levels);
    const WordSearch search(search_);
    std::erase_if(rows_, [&](const Row& row) {
        const std::string key = fmt::format("{} {} {}", row.field.name, row.field.id.text(), row.field.category);
        return (only_changed_ && !row.changed) || !search.matches(searchable(key));
    });
}

FieldTable::Cell FieldTable::cell_of(const FieldInfo& field, int level) const {
    if (const ObjectChange* change = type_.change(field.id, level))
        return {text_of_value(workspace_.document, *change), true};
    return {schema_->stock_value(type_.base, field, level)};
}

const FieldInfo* FieldTable::chosen() const {
    const auto found = std::ranges::find_if(rows_, [&](const Row& row) {
        return row.field.id == chosen_field_ && row.field.per_level == (chosen_level_ > 0);
    });
    return found != rows_.end() && chosen_level_ <= levels_ ? &found->field : nullptr;
}

void FieldTable::draw(const ObjectSchema& schema, FourCC id) {
    bool stale = std::exchange(revision_, workspace_.open.revision()) != workspace_.open.revision();
    stale |= std::exchange(schema_, &schema) != &schema;
    stale |= std::exchange(id_, id) != id;
    stale |= checkbox("Changed", only_changed_);
    tooltip("Only the fields that this map changes");
    ImGui::SameLine();
    stale |= search_box("Search fields", search_);
    if (stale) gather();
    report("fields", std::to_string(rows_.size()));

    const int columns = std::min(levels_, most_level_columns);
    if (levels_ > columns) slider("First level", first_level_, 1, levels_ - columns + 1);
    first_level_ = std::clamp(first_level_, 1, levels_ - columns + 1);
    const bool tall = chosen() && needs_tall_editor(*chosen());
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize - px(10);
    const float height = std::max(ImGui::GetContentRegionAvail().y - px(tall ? 140 : 90), px(100));
    const ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_ScrollX | ImGuiTableFlags_RowBg |
                                  ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_NoSavedSettings;
    if (ImGui::BeginTable(fmt::format("fields {}", columns).c_str(), columns + 1, flags, {0, height})) {
        const bool variations = schema.kind() == ObjectFile::doodads;
        const float name_share = schema.has_metadata() && columns == 1 ? 0.56f : columns > 3 ? 0.33f : 0.4f;
        ImGui::TableSetupScrollFreeze(1, 1);
        ImGui::TableSetupColumn("Field", ImGuiTableColumnFlags_WidthFixed, width * name_share);
        for (int i = 0; i < columns; ++i) {
            const std::string title =
                levels_ == 1 ? "Value" : fmt::format("{} {}", variations ? "Variation" : "Level", first_level_ + i);
            ImGui::TableSetupColumn(
                title.c_str(), ImGuiTableColumnFlags_WidthFixed,
                std::max(width * (1 - name_share) / static_cast<float>(columns) - px(9), px(variations ? 84 : 52)));
        }
        ImGui::TableHeadersRow();
        visible_rows(rows_.size(), [&](int i) { draw_row(rows_[i], first_level_, columns); });
        ImGui::EndTable();
    }
    ImGui::BeginChild("editor");
    if (const FieldInfo* field = chosen()) {
        draw_editor(*field);
    } else {
        note(schema.has_metadata()
                 ? "Click a value to change it. Changed fields are blue."
                 : "Click a value to change it. Changed fields are blue. Without the game's files, only "
                   "the usual fields and those that the type stores are listed.");
    }
    ImGui::EndChild();
}

void FieldTable::draw_row(const Row& row, int first_level, int columns) {
    const FieldInfo& field = row.field;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const auto choose = [&](int level) {
        chosen_field_ = field.id;
        chosen_level_ = level;
        focus_editor_ = true;
    };
    if (table_cell(field.id.text(), field.name, row.changed ? Tone::accent : Tone::normal, false))
        choose(field.per_level ? first_level : 0);
    tooltip(fmt::format("{} ({}), {}", field.name, field.id.text(), field.category));
    for (int i = 0; i < (field.per_level ? columns : 1); ++i) {
        if (!ImGui::TableNextColumn()) continue;
        const int level = field.per_level ? first_level + i : 0;
        const Cell cell = cell_of(field, level);
        const std::string words = cell.value ? shown_value(field, *cell.value) : "default";
        if (table_cell(fmt::format("{}/{}", field.id.text(), level), words,
                       cell.changed ? Tone::accent
                       : cell.value ? Tone::normal
                                    : Tone::dim,
                       field.id == chosen_field_ && level == chosen_level_))
            choose(level);
        if (words.size() > 8) tooltip(words);
    }
}

Form::Apply<std::optional<std::string>> FieldTable::setter(const FieldInfo& field) const {
    return [schema = schema_, id = id_, edit = FieldEdit{field, chosen_level_, {}, past_limits_}](
               EditSession& session, std::optional<std::string> value) mutable {
        edit.value = std::move(value);
        edit_type(session, *schema, id, {&edit, 1});
    };
}

void FieldTable::set(const FieldInfo& field, std::optional<std::string> value) {
    workspace_.open.edit(fmt::format("{} {}", value ? "Change" : "Reset", field.name),
                         [&](EditSession& session) { setter(field)(session, std::move(value)); });
}

void FieldTable::draw_editor(const FieldInfo& field) {
    const Cell cell = cell_of(field, chosen_level_);
    const std::string value = cell.value.value_or("");
    ImGui::PushID(fmt::format("{} {} {}", id_.value, field.id.value, chosen_level_).c_str());
    ImGui::BeginDisabled(!cell.changed);
    if (button("Reset field")) set(field, std::nullopt);
    ImGui::EndDisabled();
    const std::optional<std::string> stock = schema_->stock_value(type_.base, field, chosen_level_);
    tooltip(stock ? "Back to " + shown_value(field, *stock) : "Back to the game's value");
    ImGui::SameLine();
    text(chosen_level_ > 0 ? fmt::format("{}, {}", field.name, chosen_level_) : field.name);

    const bool focus = std::exchange(focus_editor_, false);
    if (field.choices.empty()) {
        const bool is_long = value.find('\n') != std::string::npos || takes_lines(field);
        if (focus) ImGui::SetKeyboardFocusHere();
        form_.text("Value", value, setter(field), is_long ? 3 : 1);
    } else {
        draw_choices(field, value);
    }
    if (field.form.starts_with("model") || field.form == "icon" || field.form.ends_with("exture")) draw_imports(field);
    if (field.least && field.most && field.choices.empty()) {
        checkbox(fmt::format("Allow values outside {:.7g} to {:.7g}", *field.least, *field.most).c_str(), past_limits_);
    }
    ImGui::PopID();
}

void FieldTable::draw_choices(const FieldInfo& field, const std::string& value) {
    if (!field.is_flags() && !field.is_list()) {
        std::vector<std::string> names;
        for (const FieldChoice& choice : field.choices) names.push_back(choice.name);
        int index =
            static_cast<int>(std::ranges::find(field.choices, value, &FieldChoice::value) - field.choices.begin());
        if (combo("Value", index, names)) set(field, field.choices[index].value);
        return;
    }
    std::vector<std::string_view> items = split(value, ',');
    std::erase_if(items, is_blank_cell);
    const float column = ImGui::GetContentRegionAvail().x / 3;
    for (std::size_t i = 0; i < field.choices.size(); ++i) {
        const FieldChoice& choice = field.choices[i];
        const auto is_choice = [&](std::string_view item) { return lower(item) == lower(choice.value); };
        bool on = field.is_flags() ? (whole_in(value) & bit_of(choice)) != 0 : std::ranges::any_of(items, is_choice);
        if (i % 3 != 0) ImGui::SameLine(column * static_cast<float>(i % 3));
        if (!checkbox(fmt::format("{}##{}", choice.name, i).c_str(), on)) continue;
        std::erase_if(items, is_choice);
        if (on) items.push_back(choice.value);
        set(field, field.is_flags() ? std::to_string(whole_in(value) ^ bit_of(choice))
                                    : fmt::format("{}", fmt::join(items, ",")));
    }
}

void FieldTable::draw_imports(const FieldInfo& field) {
    if (!button("Choose an import…", -1)) return;
    const FileKind kind = field.form.starts_with("model") ? FileKind::model : FileKind::texture;
    std::vector<ImportedFile> files = imported_files(workspace_.document);
    std::erase_if(files, [kind](const ImportedFile& file) { return file_kind_of(file.name) != kind; });
    std::vector<SearchList::Row> rows;
    for (const ImportedFile& file : files)
        rows.push_back({static_cast<u32>(rows.size()), file.name, bytes_text(file.size)});
    SearchList list;
    list.set_rows(std::move(rows));
    workspace_.host.show_dialog({"Choose an import", [this, field, files, list]() mutable {
                                     const std::optional<u32> index =
                                         list.draw("Search imports", px(260), std::nullopt);
                                     if (index) set(field, files[*index].name);
                                     return dialog_buttons(nullptr) != DialogAnswer::none || index;
                                 }});
}

} // namespace farsight::ui
