#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "edit/selection.h"
#include "ui/view/thumbnails.h"

namespace farsight::ui {

bool is_same_type(const PaletteItem& a, const PaletteItem& b);

// The types that a document can place, as a grid of thumbnails with a search and filters above it.
class TypePicker {
public:
    // With `only`, it offers no other kind.
    explicit TypePicker(OpenDocument& open, std::optional<PlacementKind> only = {});

    // Leaves `rest` pixels of the panel for what follows, or takes `height` if that is given. Returns true when the
    // user has clicked a type, which is then `chosen`.
    bool draw(Workspace& workspace, std::optional<PaletteItem>& chosen, float rest, float height = 0);
    // One row of small thumbnails.
    bool draw_strip(std::span<const PaletteItem> items, std::optional<PaletteItem>& chosen);

    bool empty();
    // The type of that object.
    std::optional<PaletteItem> find(const Placement& like);
    // True once after types may have been deleted or changed. Whoever keeps some should then find() them again.
    bool take_type_change() { return std::exchange(types_changed_, false); }

private:
    struct Entry {
        PaletteItem item;
        std::string group;
        bool usual = true; // the World Editor offers it
        bool suits_tileset = true;
    };

    void load();
    void filter();
    void draw_filters(const Document& document);
    bool draw_cell(const PaletteItem& item, vec2 picture_size, bool with_name, std::optional<PaletteItem>& chosen);

    OpenDocument& open_;
    std::optional<PlacementKind> only_;
    Subscription subscription_;
    Thumbnails thumbnails_;
    std::optional<std::vector<Entry>> entries_; // made when first needed
    std::vector<const Entry*> shown_;
    std::vector<std::string> groups_; // of the chosen category
    std::string search_;
    int category_ = 0;
    int group_ = 0;
    bool this_tileset_ = true;
    bool scroll_to_top_ = false;
    bool types_changed_ = false;
};

} // namespace farsight::ui
