#pragma once

#include "edit/script.h"
#include "support/edit_fixtures.h"

namespace farsight::test {

// `steps` is the inside of an edit script's list.
inline void run_steps(EditSession& session, std::string_view steps, const std::filesystem::path& folder = {}) {
    run_script(session, as_bytes(fmt::format(R"({{"version": 1, "edits": [{}]}})", steps)), folder);
}

// Every file of the map as it is now, before the script and the derived files follow.
inline Contents files_now(const Document& map) {
    return contents_of(*layered(encode_map(map), map.files));
}

inline std::string notices_of(EditSession& session) {
    std::string all;
    for (const std::string& notice : session.take_notices()) all += notice + "\n";
    return all;
}

} // namespace farsight::test
