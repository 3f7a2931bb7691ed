#include "formats/file_aliases.h"

#include "core/error.h"
#include "core/json.h"

namespace farsight {
namespace {

// Other readers of this file allow a comma before a closing bracket, which JSON does not.
std::string without_trailing_commas(std::string text) {
    std::size_t comma = std::string::npos;
    for (std::size_t at = text.find_first_not_of(" \t\r\n"); at < text.size();) {
        std::size_t last = at;
        if (text.compare(at, 2, "//") == 0) {
            last = text.find('\n', at);
        } else {
            if (comma != std::string::npos && (text[at] == ']' || text[at] == '}')) text[comma] = ' ';
            comma = text[at] == ',' ? at : std::string::npos;
        }
        if (text[at] == '"') {
            for (++last; last < text.size() && text[last] != '"';) last += text[last] == '\\' ? 2 : 1;
        }
        at = last >= text.size() ? last : text.find_first_not_of(" \t\r\n", last + 1);
    }
    return text;
}

} // namespace

std::vector<FileAlias> read_file_aliases(ByteView bytes) {
    return in_file("not a list of aliases", [&] {
        const Json json = Json::parse(without_trailing_commas(std::string(as_text(bytes))));
        if (!json.is_array()) fail("found {}", json.type_name());
        std::vector<FileAlias> aliases;
        for (const Json& entry : json.values()) {
            if (entry["src"].is_string() && entry["dest"].is_string())
                aliases.push_back({entry["src"].text(), entry["dest"].text()});
        }
        return aliases;
    });
}

} // namespace farsight
