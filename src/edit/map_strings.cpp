#include "edit/map_strings.h"

#include "core/error.h"

namespace farsight {
namespace {

constexpr std::size_t longest_inline_text = 255;
constexpr std::size_t longest_map_text = 16384;

} // namespace

std::string editable_text(const Document& map, std::string_view stored) {
    const auto* table = map.part<StringTable>();
    return table ? table->resolve(stored) : std::string(stored);
}

void check_text(std::string_view field, std::string_view text) {
    if (text.size() > longest_map_text)
        fail("{} must be at most {} bytes long, not {}", field, longest_map_text, text.size());
    if (text.find('\0') != std::string_view::npos) fail("{} cannot hold a NUL character", field);
}

StringTable& StringEdits::table() {
    const auto* current = session_.document().part<StringTable>();
    if (!table_) table_ = current ? *current : StringTable();
    return *table_;
}

std::string StringEdits::replace(std::string_view stored, std::string_view text) {
    if (editable_text(session_.document(), stored) == text) return std::string(stored);
    if (const std::optional<u32> number = string_number(stored)) {
        table().set(*number, text);
        return std::string(stored);
    }
    return !stored.empty() && text.size() <= longest_inline_text ? std::string(text) : add(text);
}

std::string StringEdits::add(std::string_view text) {
    if (text.empty() || (text.size() <= longest_inline_text && !session_.document().part<StringTable>()))
        return std::string(text);
    return string_reference(table().add(text));
}

void StringEdits::store() {
    if (table_) session_.set_part(*std::exchange(table_, std::nullopt));
}

} // namespace farsight
