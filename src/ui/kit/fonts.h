#pragma once

#include <imgui.h>

#include <array>
#include <deque>
#include <string_view>

#include "core/bytes.h"
#include "platform/fonts.h"

namespace farsight::ui {

enum class Face { regular, strong, title };

// The interface's typefaces, from the system's fonts. All of CJK would make a huge atlas, so it holds only the
// glyphs that have been asked for, and a font for another script is read when that script is first shown.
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
    struct Font {
        FontFile file;
        Bytes bytes; // empty if it could not be read
    };

    static Font read(const std::optional<FontFile>& file);
    ImFont* add(Font& main, float pixels);

    SystemFonts system_{FontWeight::regular};
    Font regular_;
    Font strong_;
    std::deque<Font> fallbacks_; // the atlas points into them
    ImFontGlyphRangesBuilder wanted_;
    ImVector<ImWchar> ranges_;
    std::array<ImFont*, 3> faces_{};
    float scale_ = 0;
    bool stale_ = false;
};

} // namespace farsight::ui
