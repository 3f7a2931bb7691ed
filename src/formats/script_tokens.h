#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"

// The words of war3map.j and war3map.lua, each with its place in the text.
namespace farsight {

enum class ScriptLanguage : u8 { jass, lua };

struct ScriptToken {
    enum class Kind : u8 { name, number, string, character_code, symbol }; // a character code is JASS's 'hfoo'

    u32 begin = 0; // bytes
    u32 end = 0;
    Kind kind = Kind::symbol;
    bool starts_line = false;
};

struct ScriptTokens {
    std::vector<ScriptToken> list; // without comments; keywords count as names
    bool cut_short = false;        // a string or a comment never ends, and `list` stops before it
};

// Lines may end in CR LF, LF or a bare CR. The text must be under 4 GiB.
ScriptTokens tokenise_script(std::string_view text, ScriptLanguage language);

} // namespace farsight
