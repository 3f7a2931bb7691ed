#include "platform/fonts.h"

#include <fontconfig/fontconfig.h>

#include <span>
#include <string_view>

namespace farsight {
namespace {

std::string_view font_property(const FcPattern* font, const char* name) {
    FcChar8* text = nullptr;
    return FcPatternGetString(font, name, 0, &text) == FcResultMatch ? reinterpret_cast<const char*>(text) : "";
}

bool font_flag(const FcPattern* font, const char* name) {
    FcBool value = FcFalse;
    return FcPatternGetBool(font, name, 0, &value) == FcResultMatch && value == FcTrue;
}

int font_index(const FcPattern* font) {
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    return index;
}

// Web fonts are compressed, and the upper half of an index names an instance of a variable font.
bool is_plain_outline_font(const FcPattern* font) {
    const std::string_view format = font_property(font, FC_FONTFORMAT);
    const std::string_view file = font_property(font, FC_FILE);
    const bool known_format = format == "TrueType" || (format == "CFF" && !font_flag(font, FC_VARIABLE));
    return known_format && font_flag(font, FC_OUTLINE) && !font_flag(font, FC_COLOR) && font_index(font) >> 16 == 0 &&
           !file.ends_with(".woff") && !file.ends_with(".woff2");
}

} // namespace

struct SystemFonts::List {
    std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts;
};

SystemFonts::SystemFonts(FontWeight weight) {
    // The interface is laid out for Roboto, so that comes before the desktop's choice.
    const char* wish = weight == FontWeight::strong ? "Roboto:medium" : "Roboto:regular";
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> pattern(FcNameParse(reinterpret_cast<const FcChar8*>(wish)),
                                                                   FcPatternDestroy);
    FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>("sans-serif"));
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result = FcResultNoMatch;
    FcFontSet* sorted = FcFontSort(nullptr, pattern.get(), FcFalse, nullptr, &result);
    if (sorted) list_ = std::make_unique<List>(List{{sorted, FcFontSetDestroy}});
}

SystemFonts::~SystemFonts() = default;

std::optional<FontFile> SystemFonts::with(char32_t character) const {
    if (!list_) return std::nullopt;
    for (const FcPattern* font : std::span(list_->fonts->fonts, list_->fonts->nfont)) {
        FcCharSet* characters = nullptr;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, character) && is_plain_outline_font(font))
            return FontFile{font_property(font, FC_FILE), font_index(font)};
    }
    return std::nullopt;
}

} // namespace farsight
