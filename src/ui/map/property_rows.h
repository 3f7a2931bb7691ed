#pragma once

#include "formats/map_info.h"
#include "ui/map/form.h"

namespace farsight::ui {

// The editable part of the Map tab.
class PropertyRows {
public:
    explicit PropertyRows(Workspace& workspace) : workspace_(workspace), form_(workspace) {}

    void update() { form_.update(); }
    // The map must have a war3map.w3i.
    void draw();
    // Opens the section with this label, and scrolls to it.
    void reveal(std::string_view label) { revealed_ = label; }

private:
    void text_row(const char* label, const MapInfo& info, std::string MapInfo::* member, int lines = 1);
    void flag_row(const char* label, const MapInfo& info, u32 flag);
    void atmosphere_rows(const MapInfo& info);
    void player_rows(const MapInfo& info);
    void player_fields(const MapInfo& info, std::size_t index);
    void force_rows(const MapInfo& info);
    void change(const char* name, const std::function<void(MapInfo&)>& change);

    Workspace& workspace_;
    Form form_;
    std::string revealed_;
    int slot_ = -1;
    std::size_t force_ = 0;
};

// A row for choosing among the stock tilesets. With `none`, that is offered too, as the letter 0.
bool tileset_row(const char* label, const Workspace& workspace, char& letter, const char* none = nullptr);

} // namespace farsight::ui
