#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/map_script.h"

namespace farsight {

// Statements, one to a line, without line ends. Each leading tab is one more level of indentation.
using ScriptLines = std::vector<std::string>;

// Writes JASS or Lua with one script's spacing. The defaults are the World Editor's JASS.
struct ScriptStyle {
    ScriptLanguage language = ScriptLanguage::jass;
    std::string line_end = "\r\n";
    std::string indent = "    ";
    std::string padding = " "; // inside the brackets of a call
    std::string comma = ", ";
    std::string equals = " = ";

    static ScriptStyle of_editor(ScriptLanguage language);
    static ScriptStyle of(const MapScript& script);

    bool is_lua() const { return language == ScriptLanguage::lua; }

    // --- Expressions.
    std::string call(std::string_view name, const std::vector<std::string>& arguments = {}) const;
    std::string type_id(FourCC id) const;
    // Quoted and escaped, so that any text stays text.
    std::string string(std::string_view text) const;
    std::string function_value(std::string_view name) const;
    std::string null() const { return is_lua() ? "nil" : "null"; }
    std::string differs(std::string_view a, std::string_view b) const;
    static std::string real(double value, int decimals = 1);

    // --- Statements.
    std::string run(std::string_view name, const std::vector<std::string>& arguments = {}) const;
    // Makes a statement of a call.
    std::string discard(std::string_view call) const;
    std::string set(std::string_view variable, std::string_view value) const;
    std::string local(std::string_view type, std::string_view name, std::string_view value = {}) const;
    std::string open_if(std::string_view condition) const;
    std::string close_if() const { return is_lua() ? "end" : "endif"; }
    ScriptLines when(std::string_view condition, const ScriptLines& then, const ScriptLines& otherwise = {}) const;
    // One that takes and returns nothing, with a blank line after it.
    ScriptLines function(std::string_view name, const ScriptLines& body) const;

    // Each line behind `margin`, and ended.
    std::string join(const ScriptLines& lines, std::string_view margin = {}) const;
};

void append_lines(ScriptLines& lines, const ScriptLines& more, int deeper = 0);

} // namespace farsight
