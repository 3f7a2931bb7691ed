#pragma once

#include <vector>

#include "ui/map/form.h"
#include "world/map_types.h"
#include "world/object_schema.h"

namespace farsight::ui {

// The fields of one type, with levels in columns, and below them an editor for the chosen cell.
class FieldTable {
public:
    explicit FieldTable(Workspace& workspace) : workspace_(workspace), form_(workspace) {}

    void update() { form_.update(); }
    // `schema` must outlive the table.
    void draw(const ObjectSchema& schema, FourCC id);

private:
    struct Row {
        FieldInfo field;
        bool changed = false;
    };
    struct Cell {
        std::optional<std::string> value; // empty where the stock value is unknown
        bool changed = false;
    };

    void gather();
    const FieldInfo* chosen() const;
    Cell cell_of(const FieldInfo& field, int level) const;
    void draw_row(const Row& row, int first_level, int columns);
    void draw_editor(const FieldInfo& field);
    void draw_choices(const FieldInfo& field, const std::string& value);
    void draw_imports(const FieldInfo& field);
    Form::Apply<std::optional<std::string>> setter(const FieldInfo& field) const;
    void set(const FieldInfo& field, std::optional<std::string> value);

    Workspace& workspace_;
    Form form_;
    const ObjectSchema* schema_ = nullptr;
    FourCC id_;
    u64 revision_ = 0;
    MapType type_;
    std::vector<ObjectChange> changes_; // that `type_` points to
    std::vector<Row> rows_;
    int levels_ = 1;
    int first_level_ = 1;

    std::string search_;
    bool only_changed_ = false;
    FourCC chosen_field_;
    int chosen_level_ = 0;
    bool focus_editor_ = false;
    bool past_limits_ = false;
};

} // namespace farsight::ui
