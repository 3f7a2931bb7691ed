#include "platform/fonts.h"

#include <dwrite.h>
#include <wrl/client.h>

#include <string>
#include <vector>

namespace farsight {
namespace {

using Microsoft::WRL::ComPtr;

// The interface is laid out for Roboto. The rest are what Windows itself uses.
std::vector<const wchar_t*> preferred_families() {
    std::vector<const wchar_t*> names{L"Roboto", L"Segoe UI"};
    // These languages share characters, and draw them differently.
    const LANGID language = ::GetUserDefaultUILanguage();
    if (PRIMARYLANGID(language) == LANG_JAPANESE) names.push_back(L"Yu Gothic UI");
    if (PRIMARYLANGID(language) == LANG_KOREAN) names.push_back(L"Malgun Gothic");
    if (language == MAKELANGID(LANG_CHINESE, SUBLANG_CHINESE_TRADITIONAL)) names.push_back(L"Microsoft JhengHei UI");
    names.insert(names.end(), {L"Microsoft YaHei UI", L"Yu Gothic UI", L"Malgun Gothic", L"Segoe UI Symbol"});
    return names;
}

// Nothing for a font that is no file on this machine.
std::optional<FontFile> file_of_font(IDWriteFont& font) {
    ComPtr<IDWriteFontFace> face;
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFileLoader> loader;
    ComPtr<IDWriteLocalFontFileLoader> local;
    const void* key = nullptr;
    UINT32 files = 1;
    UINT32 key_size = 0;
    UINT32 length = 0;
    if (FAILED(font.CreateFontFace(&face)) || FAILED(face->GetFiles(&files, &file)) ||
        FAILED(file->GetReferenceKey(&key, &key_size)) || FAILED(file->GetLoader(&loader)) ||
        FAILED(loader.As(&local)) || FAILED(local->GetFilePathLengthFromKey(key, key_size, &length)))
        return std::nullopt;
    std::wstring path(length, 0);
    if (FAILED(local->GetFilePathFromKey(key, key_size, path.data(), length + 1))) return std::nullopt;
    return FontFile{path, static_cast<int>(face->GetIndex())};
}

} // namespace

struct SystemFonts::List {
    std::vector<ComPtr<IDWriteFont>> fonts;
};

SystemFonts::SystemFonts(FontWeight weight) : list_(std::make_unique<List>()) {
    ComPtr<IDWriteFactory> factory;
    ComPtr<IDWriteFontCollection> installed;
    if (FAILED(::DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                     reinterpret_cast<IUnknown**>(factory.GetAddressOf()))) ||
        FAILED(factory->GetSystemFontCollection(&installed)))
        return;
    const auto wanted = weight == FontWeight::strong ? DWRITE_FONT_WEIGHT_SEMI_BOLD : DWRITE_FONT_WEIGHT_NORMAL;
    const auto add_family = [&](UINT32 index) {
        ComPtr<IDWriteFontFamily> family;
        ComPtr<IDWriteFont> font;
        if (SUCCEEDED(installed->GetFontFamily(index, &family)) &&
            SUCCEEDED(
                family->GetFirstMatchingFont(wanted, DWRITE_FONT_STRETCH_NORMAL, DWRITE_FONT_STYLE_NORMAL, &font)) &&
            !font->IsSymbolFont())
            list_->fonts.push_back(font);
    };
    for (const wchar_t* name : preferred_families()) {
        UINT32 index = 0;
        BOOL exists = FALSE;
        if (SUCCEEDED(installed->FindFamilyName(name, &index, &exists)) && exists) add_family(index);
    }
    for (UINT32 index = 0; index < installed->GetFontFamilyCount(); ++index) add_family(index);
}

SystemFonts::~SystemFonts() = default;

std::optional<FontFile> SystemFonts::with(char32_t character) const {
    for (const ComPtr<IDWriteFont>& font : list_->fonts) {
        BOOL has = FALSE;
        if (FAILED(font->HasCharacter(character, &has)) || !has) continue;
        if (std::optional<FontFile> file = file_of_font(*font.Get())) return file;
    }
    return std::nullopt;
}

} // namespace farsight
