#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "ui/kit/theme.h"
#include "ui/kit/widgets.h"

// The fixed parts that surround the view.
namespace farsight::ui {

struct Area {
    vec2 min{0};
    vec2 max{0};

    vec2 size() const { return max - min; }
    bool contains(vec2 point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
    // Each cuts a strip off and returns it.
    Area take_top(float height);
    Area take_bottom(float height);
    Area take_left(float width);
    Area take_right(float width);
};

inline constexpr float bar_height = 38;

// A window that fills `area`. Always finish with ImGui::End().
void begin_area(const char* id, const Area& area, ImU32 background, ImVec2 padding, bool scrolls = false);
// A floating box that fits its contents, whose `pivot` lies at `position`. Always finish with ImGui::End().
void begin_card(const char* id, vec2 position, vec2 pivot, float width, bool takes_input = true);

// Takes as many rows off the top of `room` as the tabs need. Returns true if the user clicked one.
bool tab_strip(const char* id, Area& room, std::span<const std::string_view> titles, std::size_t& current);

// A handle along one side of a sidebar. Returns where the user has dragged it to.
std::optional<float> splitter(const char* id, float x, float top, float bottom);

// Moves on along the row to leave just `width` before its end. False if that much is not left.
bool align_right(float width);

} // namespace farsight::ui
