#include "formats/file_aliases.h"

#include "core/error.h"
#include "core/json.h"

namespace farsight {

std::vector<FileAlias> read_file_aliases(ByteView bytes) {
    return in_file("not a list of aliases", [&] {
        const Json json = Json::parse(as_text(bytes));
        if (!json.is_array()) fail("found {}", json.type_name());
        std::vector<FileAlias> aliases;
        for (const Json& entry : json.values()) aliases.push_back({entry["src"].text(), entry["dest"].text()});
        return aliases;
    });
}

} // namespace farsight
