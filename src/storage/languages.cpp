#include "storage/languages.h"

#include <charconv>

#include "core/text.h"
#include "storage/archive.h"

namespace farsight {

PlainLanguages::PlainLanguages(const Source& files) : files_(files) {
    const Bytes bytes = in_file(locales_file, [&] { return files.read(locales_file); }).value_or(Bytes());
    for (std::string_view line : split(without_bom(as_text(bytes)), '\n')) {
        if (line.ends_with('\r')) line.remove_suffix(1);
        u16 language = 0;
        const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), language, 16);
        line.remove_prefix(end - line.data());
        if (error == std::errc() && line.starts_with(' ')) set(line.substr(1), language);
    }
}

u32 PlainLanguages::of(std::string_view name) const {
    if (without_language(name).language) return 0;
    const Archive* archive = provenance_of(files_).archive;
    if (const auto member = archive ? archive->find(name) : std::nullopt) return member->entry->language;
    const auto noted = noted_.find(fold_name(name));
    // A copy that has since been added for that language takes it over.
    return noted == noted_.end() || files_.contains(name_in_language(name, noted->second)) ? 0 : noted->second;
}

void PlainLanguages::set(std::string_view name, u32 language) {
    noted_[fold_name(name)] = language;
}

Bytes PlainLanguages::file_for(const std::vector<std::string>& names) const {
    std::string text;
    for (const std::string& name : names) {
        if (const u32 language = of(name)) text += fmt::format("{:04X} {}\n", language, name);
    }
    return {text.begin(), text.end()};
}

} // namespace farsight
