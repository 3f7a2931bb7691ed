#include "storage/archive.h"

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "core/text.h"
#include "platform/paths.h"
#include "storage/languages.h"
#include "storage/map_names.h"

namespace farsight {
namespace {

constexpr u32 longest_listfile = 16 << 20;
constexpr std::string_view languages_folder = "(languages)";
constexpr std::string_view bookkeeping_names[] = {"(listfile)", "(attributes)", "(signature)", locales_file};

std::string with_slash(std::string_view name, char slash) {
    std::string spelled(name);
    std::ranges::replace(spelled, slash == '/' ? '\\' : '/', slash);
    return spelled;
}

} // namespace

bool is_bookkeeping(std::string_view name) {
    return name.starts_with('(') && std::ranges::count(bookkeeping_names, lower(name)) > 0;
}

bool is_bookkeeping(const mpq::Entry& entry) {
    return std::ranges::count(bookkeeping_names, entry.name_hash, mpq::name_hash) > 0;
}

LocalName without_language(std::string_view name) {
    const std::size_t digits = languages_folder.size() + 1;
    if (!name.starts_with(languages_folder) || name.find_first_of("/\\") != digits - 1) return {name};
    const std::size_t slash = name.find_first_of("/\\", digits);
    if (slash == std::string_view::npos) return {name};
    u32 language = 0;
    const auto [end, error] = std::from_chars(&name[digits], &name[slash], language, 16);
    return error == std::errc() && end == &name[slash] ? LocalName{name.substr(slash + 1), language} : LocalName{name};
}

std::string name_in_language(std::string_view name, u32 language) {
    return fmt::format("{}\\{:04X}\\{}", languages_folder, language, name);
}

Archive::Archive(Blob blob, std::string description, std::shared_ptr<const Source> campaign)
    : reader_(std::move(blob)),
      description_(std::move(description)),
      provenance_{.archive = this, .campaign = std::move(campaign)} {}

std::optional<Bytes> Archive::read(std::string_view name) const {
    const std::optional<Member> member = find(name);
    if (!member) return std::nullopt;
    return mpq::unpack(reader_.sectors_of(*member->entry, member->name));
}

std::optional<u64> Archive::size_of(std::string_view name) const {
    const std::optional<Member> member = find(name);
    if (!member) return std::nullopt;
    return member->entry->block.size;
}

std::size_t Archive::file_count() const {
    std::size_t count = reader_.lost_slots();
    const mpq::Entry* last = nullptr;
    for (const mpq::Entry& entry : reader_.entries()) {
        const bool repeats = last && last->name_hash == entry.name_hash && last->language == entry.language;
        if (!repeats && !is_bookkeeping(entry)) ++count;
        last = &entry;
    }
    return count;
}

// The two slashes hash differently, and some packers store the forward one.
std::optional<Archive::Member> Archive::find_by_hash(std::string_view name) const {
    const LocalName local = without_language(name);
    const auto as_spelled = [&](std::string spelling) -> std::optional<Member> {
        for (const mpq::Entry* entry : reader_.copies_of(spelling)) {
            if (entry->language == local.language.value_or(entry->language)) return Member{entry, std::move(spelling)};
        }
        return std::nullopt;
    };
    std::optional<Member> member = as_spelled(std::string(local.name));
    if (!member && local.name.find('/') != std::string_view::npos) member = as_spelled(with_slash(local.name, '\\'));
    if (!member && local.name.find('\\') != std::string_view::npos) member = as_spelled(with_slash(local.name, '/'));
    return member;
}

std::optional<Archive::Member> Archive::find(std::string_view name) const {
    if (std::optional<Member> member = find_by_hash(name)) return member;
    const auto& mixed = listing().with_both_slashes;
    const auto stored = mixed.empty() ? mixed.end() : mixed.find(fold_name(name));
    return stored == mixed.end() ? std::nullopt : find_by_hash(stored->second);
}

const Archive::Listing& Archive::listing() const {
    std::call_once(listed_, [this] { read_listing(); });
    return listing_;
}

void Archive::read_listing() const {
    std::unordered_set<const mpq::Entry*> seen;
    const auto add = [&](std::string_view name) {
        const std::optional<Member> member = name.empty() || is_bookkeeping(name) ? std::nullopt : find_by_hash(name);
        if (!member) return false;
        const std::vector<const mpq::Entry*> copies = reader_.copies_of(member->name);
        if (!seen.insert(copies.front()).second) return true;
        listing_.names.push_back(member->name);
        for (const mpq::Entry* copy : std::span(copies).subspan(1))
            listing_.names.push_back(name_in_language(member->name, copy->language));
        if (member->name.find('/') != std::string::npos && member->name.find('\\') != std::string::npos)
            listing_.with_both_slashes.emplace(fold_name(member->name), member->name);
        return true;
    };

    Bytes listfile;
    try {
        const std::optional<Member> member = find_by_hash("(listfile)");
        if (member && member->entry->block.size > longest_listfile)
            fail("it is past the limit of {} MiB", longest_listfile >> 20);
        if (member) listfile = mpq::unpack(reader_.sectors_of(*member->entry, member->name));
    } catch (const InputError& error) {
        listing_.damage = error.what();
    }
    // A semicolon or a bare CR may part two names, or be part of one.
    for (std::string_view text = without_bom(as_text(listfile)); !text.empty();) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (line.ends_with('\r')) line.remove_suffix(1);
        if (add(line)) continue;
        while (!line.empty()) {
            const std::string_view name = line.substr(0, line.find_first_of(std::string_view(";\r\0", 3)));
            line.remove_prefix(std::min(name.size() + 1, line.size()));
            if (!add(name)) add(trim(name));
        }
    }
    // A name that is found without the list stands for one language only, so those with several are listed here.
    for (const std::string& name : standard_names()) {
        if (reader_.copies_of(name).size() > 1) add(name);
    }
    std::ranges::sort(listing_.names);
}

std::shared_ptr<Source> open_archive(const std::filesystem::path& path) {
    return std::make_shared<Archive>(copy_of_file(path), to_utf8(path.filename()));
}

std::shared_ptr<Source> open_archive(ByteView bytes, std::string description) {
    return std::make_shared<Archive>(Blob(Bytes(bytes.begin(), bytes.end())), std::move(description));
}

std::shared_ptr<Source> open_archive_in_place(const std::filesystem::path& path) {
    return std::make_shared<Archive>(Blob::on_disk(path), to_utf8(path.filename()));
}

} // namespace farsight
