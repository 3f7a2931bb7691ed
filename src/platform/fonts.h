#pragma once

#include <filesystem>
#include <memory>
#include <optional>

namespace farsight {

struct FontFile {
    std::filesystem::path path;
    int index = 0; // within a collection

    bool operator==(const FontFile&) const = default;
};

enum class FontWeight { regular, strong };

// The installed sans-serif fonts, best first. Only plain outline fonts count: no bitmaps and no colour.
class SystemFonts {
public:
    explicit SystemFonts(FontWeight weight);
    ~SystemFonts();

    // The best one that has the character.
    std::optional<FontFile> with(char32_t character) const;

private:
    struct List;
    std::unique_ptr<List> list_;
};

} // namespace farsight
