#include "formats/script_style.h"

#include <cmath>

#include "core/error.h"

namespace farsight {

ScriptStyle ScriptStyle::of_editor(ScriptLanguage language) {
    return {.language = language, .padding = language == ScriptLanguage::lua ? "" : " "};
}

ScriptStyle ScriptStyle::of(const MapScript& script) {
    ScriptStyle style = of_editor(script.language());
    const ScriptFunction* main = script.function("main");
    if (!main) return style;
    const std::vector<ScriptToken>& tokens = script.tokens();
    const auto gap_before = [&](u32 token) {
        return std::string_view(script.text())
            .substr(tokens[token - 1].end, tokens[token].begin - tokens[token - 1].end);
    };
    const std::string_view first = gap_before(main->body.begin);
    if (const std::size_t end = first.find_last_of("\r\n"); end != std::string_view::npos) {
        style.line_end = first[end] == '\r' ? "\r" : end > 0 && first[end - 1] == '\r' ? "\r\n" : "\n";
        const std::string_view margin = first.substr(end + 1);
        style.indent = margin.substr(0, margin.find_first_not_of(" \t"));
    }
    for (const ScriptStatement& statement : script.statements(*main)) {
        const std::optional<ScriptCall> made = script.call(statement.value);
        if (!made || made->arguments.size() < 2) continue;
        style.padding = gap_before(made->arguments[0].begin) == " " ? " " : "";
        style.comma = gap_before(made->arguments[1].begin).empty() ? "," : ", ";
        const bool tight = style.is_lua() ? style.comma == "," : style.padding.empty();
        style.equals = tight ? "=" : " = ";
        break;
    }
    return style;
}

std::string ScriptStyle::call(std::string_view name, const std::vector<std::string>& arguments) const {
    std::string list;
    for (const std::string& argument : arguments) list += (list.empty() ? "" : comma) + argument;
    return fmt::format("{0}({1}{2}{1})", name, padding, list);
}

std::string ScriptStyle::type_id(FourCC id) const {
    u32 code = 0;
    bool plain = true;
    for (int i = 0; i < 4; ++i) {
        code = code << 8 | static_cast<u8>(id[i]);
        plain &= id[i] >= ' ' && id[i] <= '~' && std::string_view("\\\"'%").find(id[i]) == std::string_view::npos;
    }
    if (!plain) return fmt::format("0x{:08X}", code);
    return is_lua() ? fmt::format("FourCC(\"{}\")", id.text()) : fmt::format("'{}'", id.text());
}

std::string ScriptStyle::string(std::string_view text) const {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '\\' || c == '"' || c == '\n' || c == '\r') quoted += '\\';
        if (c != '\0') quoted += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
    }
    return quoted + '"';
}

std::string ScriptStyle::function_value(std::string_view name) const {
    return fmt::format("{}{}", is_lua() ? "" : "function ", name);
}

std::string ScriptStyle::differs(std::string_view a, std::string_view b) const {
    return fmt::format("{} {} {}", a, is_lua() ? "~=" : "!=", b);
}

std::string ScriptStyle::real(double value, int decimals) {
    return fmt::format("{:.{}f}", std::isfinite(value) ? value : 0.0, decimals);
}

std::string ScriptStyle::run(std::string_view name, const std::vector<std::string>& arguments) const {
    return discard(call(name, arguments));
}

std::string ScriptStyle::discard(std::string_view call) const {
    return fmt::format("{}{}", is_lua() ? "" : "call ", call);
}

std::string ScriptStyle::set(std::string_view variable, std::string_view value) const {
    return fmt::format("{}{}{}{}", is_lua() ? "" : "set ", variable, equals, value);
}

std::string ScriptStyle::local(std::string_view type, std::string_view name, std::string_view value) const {
    const std::string declared = is_lua() ? fmt::format("local {}", name) : fmt::format("local {} {}", type, name);
    return value.empty() ? declared : fmt::format("{}{}{}", declared, equals, value);
}

std::string ScriptStyle::open_if(std::string_view condition) const {
    return fmt::format("if ({}) then", condition);
}

ScriptLines ScriptStyle::when(std::string_view condition, const ScriptLines& then, const ScriptLines& otherwise) const {
    ScriptLines lines{open_if(condition)};
    append_lines(lines, then, 1);
    if (!otherwise.empty()) lines.emplace_back("else");
    append_lines(lines, otherwise, 1);
    lines.push_back(close_if());
    return lines;
}

ScriptLines ScriptStyle::function(std::string_view name, const ScriptLines& body) const {
    ScriptLines lines{fmt::format("function {}{}", name, is_lua() ? "()" : " takes nothing returns nothing")};
    append_lines(lines, body, 1);
    append_lines(lines, {is_lua() ? "end" : "endfunction", ""});
    return lines;
}

std::string ScriptStyle::join(const ScriptLines& lines, std::string_view margin) const {
    std::string text;
    for (const std::string& line : lines) {
        if (const std::size_t depth = line.find_first_not_of('\t'); depth != std::string::npos) {
            text += margin;
            for (std::size_t i = 0; i < depth; ++i) text += indent;
            text.append(line, depth);
        }
        text += line_end;
    }
    return text;
}

void append_lines(ScriptLines& lines, const ScriptLines& more, int deeper) {
    for (const std::string& line : more) lines.push_back(std::string(deeper, '\t') + line);
}

} // namespace farsight
