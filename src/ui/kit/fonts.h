#pragma once

#include <imgui.h>

#include <array>
#include <string_view>
#include <vector>

#include "core/bytes.h"

namespace farsight::ui {

enum class Face { regular, strong, title };

// The interface's typefaces, from the system's font folders, with fallbacks for other scripts. All of CJK would make
// a huge atlas, so it holds only the glyphs that have been asked for.
class Fonts {
public:
    Fonts();

    void need(std::string_view text);
    void need(unsigned character);
    // Call between frames. Returns true if it rebuilt the atlas.
    bool update(float scale);
    // Some text is waiting for its glyphs.
    bool stale() const { return stale_; }
    // Finish with ImGui::PopFont().
    void push(Face face) const;

private:
    ImFont* add(Bytes& main, float pixels);

    Bytes regular_;
    Bytes strong_;
    std::vector<Bytes> fallbacks_;
    ImFontGlyphRangesBuilder wanted_;
    ImVector<ImWchar> ranges_;
    std::array<ImFont*, 3> faces_{};
    float scale_ = 0;
    bool stale_ = false;
};

} // namespace farsight::ui
