#include "ui/kit/fonts.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "platform/paths.h"
#include "storage/source.h"
#include "ui/kit/compat.h"

namespace farsight::ui {
namespace {

float size_of(Face face, float scale) {
    return std::round((face == Face::title ? 19.0f : 15.0f) * scale);
}

} // namespace

Fonts::Font Fonts::read(const std::optional<FontFile>& file) {
    try {
        return file ? Font{*file, read_file(file->path)} : Font();
    } catch (const InputError&) {
        return {*file};
    }
}

Fonts::Fonts() : regular_(read(system_.with('a'))), strong_(read(SystemFonts(FontWeight::strong).with('a'))) {
    // Latin, Cyrillic, punctuation and the replacement character.
    constexpr std::array<ImWchar, 9> usual{0x20, 0x17F, 0x400, 0x45F, 0x2013, 0x2026, 0xFFFD, 0xFFFD, 0};
    for (const char32_t sample : std::u32string_view(U"žЖ…\uFFFD")) need(sample);
    wanted_.AddRanges(usual.data());
}

void Fonts::need(std::string_view text) {
    const char* end = text.data() + text.size();
    for (const char* next = text.data(); next < end;) {
        unsigned character = static_cast<u8>(*next);
        next += character < 0x80 ? 1 : std::max(1, ImTextCharFromUtf8(&character, next, end));
        need(character);
    }
}

void Fonts::need(unsigned character) {
    if (character < 0x80 || character > IM_UNICODE_CODEPOINT_MAX || wanted_.GetBit(character)) return;
    wanted_.SetBit(character);
    const std::optional<FontFile> file = system_.with(character);
    if (!file) return;
    const bool is_new = file != regular_.file && std::ranges::count(fallbacks_, *file, &Font::file) == 0;
    if (is_new) fallbacks_.push_back(read(file));
    stale_ = stale_ || is_new || !compat::loads_glyphs_itself;
}

bool Fonts::update(float scale) {
    if (!stale_ && scale == scale_) return false;
    const bool same_fonts = !std::exchange(stale_, false) && scale_ != 0;
    scale_ = scale;
    compat::set_text_size(size_of(Face::regular, scale));
    if (compat::loads_glyphs_itself && same_fonts) return true;

    ImGui::GetIO().Fonts->Clear();
    ranges_.clear();
    wanted_.BuildRanges(&ranges_);
    for (const Face face : {Face::regular, Face::strong, Face::title})
        faces_[static_cast<int>(face)] = add(face == Face::regular ? regular_ : strong_, size_of(face, scale));
    compat::upload_font_atlas();
    return true;
}

ImFont* Fonts::add(Font& main, float pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    if (main.bytes.empty()) return atlas.AddFontDefault(&config);

    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    const auto add_file = [&](Font& source) {
        config.FontNo = source.file.index;
        return atlas.AddFontFromMemoryTTF(source.bytes.data(), static_cast<int>(source.bytes.size()), pixels, &config,
                                          ranges_.Data);
    };
    ImFont* font = add_file(main);
    config.MergeMode = true;
    if (&main != &regular_ && !regular_.bytes.empty()) add_file(regular_);
    for (Font& fallback : fallbacks_) {
        if (!fallback.bytes.empty()) add_file(fallback);
    }
    return font;
}

void Fonts::push(Face face) const {
    compat::push_font(faces_[static_cast<int>(face)], size_of(face, scale_));
}

} // namespace farsight::ui
