#pragma once

#include <map>
#include <set>
#include <string>

#include "formats/map_info.h"
#include "formats/map_script.h"

// The parts of a script that follow from a map's other files.
namespace farsight {

// The names of the calls in `main` that follow from a property in which the two differ.
std::set<std::string_view> calls_that_follow(const MapInfo& before, const MapInfo& after);

// By name, the statements that declare a global for a placed thing, as "rect gg_rct_Camp = null" does.
std::map<std::string_view, TokenSpan> placed_globals(const MapScript& script);

// Whole lines of a script.
struct ScriptPiece {
    std::size_t begin = 0;
    std::size_t end = 0;
    const ScriptFunction* inside = nullptr;
    bool is_local = false;
};

// The placed globals; the generated functions, each with the comments above it; and the calls of those, of the lobby
// and of `main_calls`.
std::vector<ScriptPiece> generated_pieces(const MapScript& script, const std::set<std::string_view>& main_calls);

// `text` with other pieces in it, each at the start of the given line or as near as its function allows.
struct LoosePiece {
    std::size_t line = 0;
    std::string_view text;
    std::string_view function; // empty for one that stands outside them
    bool is_local = false;
};
std::string with_pieces(const std::string& text, ScriptLanguage language, const std::vector<LoosePiece>& pieces);

} // namespace farsight
