#include "ui/kit/fonts.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <cmath>
#include <cstdlib>
#include <map>

#include "core/text.h"
#include "platform/paths.h"
#include "storage/source.h"
#include "ui/kit/compat.h"

namespace farsight::ui {
namespace {

namespace fs = std::filesystem;
using FontFiles = std::map<std::string, fs::path, std::less<>>;

float size_of(Face face, float scale) {
    return std::round((face == Face::title ? 19.0f : 15.0f) * scale);
}

FontFiles installed_fonts() {
    const char* given = std::getenv("XDG_DATA_DIRS");
    const std::string folders = fmt::format("{}:/usr/local/share:/usr/share", given ? given : "");
    FontFiles files;
    for (const std::string_view folder : split(folders, ':')) {
        if (folder.empty()) continue;
        std::error_code error;
        fs::recursive_directory_iterator entry(fs::path(folder) / "fonts",
                                               fs::directory_options::skip_permission_denied, error);
        for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error))
            files.emplace(to_utf8(entry->path().filename()), entry->path());
    }
    return files;
}

Bytes first_of(const FontFiles& files, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        const auto found = files.find(name);
        std::error_code error;
        if (found != files.end() && fs::is_regular_file(found->second, error))
            return in_file(to_utf8(found->second), [&] { return read_file(found->second); });
    }
    return {};
}

} // namespace

Fonts::Fonts() {
    const FontFiles files = installed_fonts();
    regular_ = first_of(files, {"Roboto-Regular.ttf", "NotoSans-Regular.ttf", "DejaVuSans.ttf"});
    strong_ = first_of(files, {"Roboto-Medium.ttf", "NotoSans-Bold.ttf", "DejaVuSans-Bold.ttf"});
    fallbacks_.push_back(first_of(files, {"DejaVuSans.ttf"}));
    fallbacks_.push_back(first_of(files, {"wqy-microhei.ttc", "NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf"}));
    std::erase(fallbacks_, Bytes());

    // Latin, Cyrillic, punctuation and the replacement character.
    constexpr std::array<ImWchar, 9> usual{0x20, 0x17F, 0x400, 0x45F, 0x2013, 0x2026, 0xFFFD, 0xFFFD, 0};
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
    stale_ = !compat::loads_glyphs_itself;
}

bool Fonts::update(float scale) {
    if (!stale_ && scale == scale_) return false;
    const bool first = scale_ == 0;
    stale_ = false;
    scale_ = scale;
    compat::set_text_size(size_of(Face::regular, scale));
    if (compat::loads_glyphs_itself && !first) return true;

    ImGui::GetIO().Fonts->Clear();
    ranges_.clear();
    wanted_.BuildRanges(&ranges_);
    for (const Face face : {Face::regular, Face::strong, Face::title})
        faces_[static_cast<int>(face)] = add(face == Face::regular ? regular_ : strong_, size_of(face, scale));
    compat::upload_font_atlas();
    return true;
}

ImFont* Fonts::add(Bytes& main, float pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    if (main.empty()) return atlas.AddFontDefault(&config);

    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    const auto add_file = [&](Bytes& file) {
        return atlas.AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()), pixels, &config, ranges_.Data);
    };
    ImFont* font = add_file(main);
    config.MergeMode = true;
    for (Bytes& fallback : fallbacks_) add_file(fallback);
    return font;
}

void Fonts::push(Face face) const {
    compat::push_font(faces_[static_cast<int>(face)], size_of(face, scale_));
}

} // namespace farsight::ui
