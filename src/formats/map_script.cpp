#include "formats/map_script.h"

#include <algorithm>
#include <initializer_list>
#include <unordered_set>

#include "core/error.h"

namespace farsight {
namespace {

bool is_word_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

// What ends the bracket or the Lua block that `word` opens; empty if it opens none.
std::string_view closer_of(std::string_view word, bool lua) {
    if (word.size() == 1) return word[0] == '(' ? ")" : word[0] == '[' ? "]" : word[0] == '{' ? "}" : "";
    if (!lua) return {};
    if (word == "function" || word == "do" || word == "if") return "end";
    return word == "repeat" ? "until" : "";
}

bool is_closer(std::string_view word, bool lua) {
    if (word.size() == 1) return word[0] == ')' || word[0] == ']' || word[0] == '}';
    return lua && (word == "end" || word == "until");
}

} // namespace

MapScript::MapScript(std::string text, ScriptLanguage language)
    : text_(std::make_shared<const std::string>(std::move(text))), language_(language) {
    if (text_->size() > most_bytes) fail("a script of over {} MiB is not read", most_bytes >> 20);
    ScriptTokens read = tokenise_script(*text_, language);
    tokens_ = std::move(read.list);
    if (read.cut_short) damage_ = "a string or a comment never ends";
    pair_tokens();
    is_lua() ? find_lua_functions() : find_jass_functions();
}

void MapScript::note_damage(u32 token, std::string_view what) {
    if (!damage_.empty()) return;
    const std::string_view before = std::string_view(*text_).substr(0, tokens_[token].begin);
    const auto line = std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r')) + 1;
    damage_ = fmt::format("line {}: \"{}\" {}", line, word(token), what);
}

void MapScript::pair_tokens() {
    partners_.resize(tokens_.size());
    std::vector<u32> open;
    for (u32 i = 0; i < tokens_.size(); ++i) {
        partners_[i] = i;
        const std::string_view here = word(i);
        if (!closer_of(here, is_lua()).empty()) {
            open.push_back(i);
        } else if (is_closer(here, is_lua())) {
            if (open.empty() || closer_of(word(open.back()), is_lua()) != here) {
                note_damage(i, "closes nothing");
                continue;
            }
            partners_[open.back()] = i;
            open.pop_back();
        }
    }
    if (!open.empty()) note_damage(open.back(), "is never closed");
}

void MapScript::find_jass_functions() {
    std::optional<ScriptFunction> open;
    for (u32 i = 0; i < tokens_.size(); ++i) {
        if (!tokens_[i].starts_line) continue;
        if (open && open->body.begin == 0) open->body.begin = i;
        const u32 keyword = word(i) == "constant" ? i + 1 : i;
        if (word(keyword) == "function") {
            if (open) note_damage(open->span.begin, "is never closed");
            open = ScriptFunction{.name = word(keyword + 1), .span = {i, i}};
        } else if (open && word(i) == "endfunction") {
            open->body.end = i;
            open->span.end = i + 1;
            function_index_[open->name] = functions_.size();
            functions_.push_back(*open);
            open.reset();
        } else if (!open && is_word_among(word(i), {"library", "library_once", "scope", "struct"})) {
            note_damage(i, "is vJass, which must be compiled before the game can load it");
        }
    }
    if (open) note_damage(open->span.begin, "is never closed");
}

void MapScript::find_lua_functions() {
    for (u32 i = 0; i < tokens_.size(); ++i) {
        if (word(i) != "function" || partners_[i] == i) continue;
        const u32 last = partners_[i];
        if (tokens_[i + 1].kind == ScriptToken::Kind::name && word(i + 2) == "(") {
            const u32 first = i > 0 && word(i - 1) == "local" ? i - 1 : i;
            function_index_[word(i + 1)] = functions_.size();
            functions_.push_back({word(i + 1), {first, last + 1}, {std::min(step_over(i + 2), last), last}});
        }
        i = last;
    }
}

std::string_view MapScript::word(u32 token) const {
    if (token >= tokens_.size()) return {};
    return {text_->data() + tokens_[token].begin, tokens_[token].end - tokens_[token].begin};
}

std::string_view MapScript::text_of(TokenSpan span) const {
    if (span.empty()) return {};
    return {text_->data() + tokens_[span.begin].begin, tokens_[span.end - 1].end - tokens_[span.begin].begin};
}

std::unordered_map<std::string_view, int> MapScript::count_names() const {
    std::unordered_map<std::string_view, int> counts;
    for (u32 i = 0; i < tokens_.size(); ++i) {
        if (tokens_[i].kind == ScriptToken::Kind::name) ++counts[word(i)];
    }
    return counts;
}

bool MapScript::mentions(TokenSpan span, std::string_view name) const {
    for (u32 i = span.begin; i < span.end; ++i) {
        if (word(i) == name) return true;
    }
    return false;
}

const ScriptFunction* MapScript::function(std::string_view name) const {
    const auto found = function_index_.find(name);
    return found == function_index_.end() ? nullptr : &functions_[found->second];
}

ScriptStatement MapScript::jass_statement(u32 at, u32 end) const {
    using enum ScriptStatement::Kind;
    u32 past = at + 1;
    while (past < end && !tokens_[past].starts_line) ++past;
    ScriptStatement statement{.span = {at, past}};
    const std::string_view first = word(at);
    if (first == "call") {
        statement.kind = call;
        statement.value = {at + 1, past};
    } else if ((first == "set" && past > at + 3) || (first == "local" && past > at + 2)) {
        const u32 target = first == "set" ? at + 1 : at + 2;
        statement.kind = first == "set" ? assignment : local;
        if (first == "local") statement.type = word(at + 1);
        u32 sign = target;
        while (sign < past && word(sign) != "=") ++sign;
        if (sign == target + 1) statement.target = word(target);
        if (sign < past) statement.value = {sign + 1, past};
    } else if (first == "if" || first == "loop") {
        statement.kind = opening;
        if (past > at + 2) statement.value = {at + 1, past - 1};
    } else if (first == "else" || first == "elseif") {
        statement.kind = middle;
    } else if (first == "endif" || first == "endloop") {
        statement.kind = closing;
    } else if (first == "return") {
        statement.kind = leaving;
    }
    return statement;
}

u32 MapScript::past_lua_expression(u32 at, u32 end) const {
    while (at < end) {
        while (at < end && is_word_among(word(at), {"-", "not", "#", "~"})) ++at;
        if (at == end) break;
        const bool takes_suffix = word(at) == "(" || (tokens_[at].kind == ScriptToken::Kind::name &&
                                                      !is_word_among(word(at), {"function", "nil", "true", "false"}));
        at = step_over(at);
        while (takes_suffix && at < end) {
            if (is_word_among(word(at), {".", ":"})) {
                at += 2;
            } else if (is_word_among(word(at), {"(", "[", "{"}) || tokens_[at].kind == ScriptToken::Kind::string) {
                at = step_over(at);
            } else {
                break;
            }
        }
        if (!is_word_among(word(at), {"+",  "-", "*",  "/", "//", "%", "^",  "..", "==",  "~=", "<",
                                      "<=", ">", ">=", "&", "|",  "~", "<<", ">>", "and", "or"})) {
            break;
        }
        ++at;
    }
    return std::min(at, end);
}

u32 MapScript::past_lua_expressions(u32 at, u32 end) const {
    at = past_lua_expression(at, end);
    while (at < end && word(at) == ",") at = past_lua_expression(at + 1, end);
    return at;
}

ScriptStatement MapScript::lua_statement(u32 at, u32 end) const {
    using enum ScriptStatement::Kind;
    ScriptStatement statement;
    const std::string_view first = word(at);
    u32 past = at + 1;
    if (first == "if" || first == "elseif") {
        statement.kind = first == "if" ? opening : middle;
        statement.value = {at + 1, past_lua_expression(at + 1, end)};
        past = statement.value.end + 1;
    } else if (first == "while" || first == "for") {
        statement.kind = opening;
        while (past < end && word(past) != "do") past = step_over(past);
        ++past;
    } else if (first == "do" || first == "repeat") {
        statement.kind = opening;
    } else if (first == "else") {
        statement.kind = middle;
    } else if (first == "end" || first == "until") {
        statement.kind = closing;
        if (first == "until") past = past_lua_expression(past, end);
    } else if (first == "return") {
        statement.kind = leaving;
        if (!is_word_among(word(past), {"end", "else", "elseif", "until", ";"})) past = past_lua_expressions(past, end);
    } else if (first == "function" || (first == "local" && word(at + 1) == "function" && at + 1 < end)) {
        past = step_over(first == "local" ? at + 1 : at);
    } else if (first == "goto" || first == "::") {
        past += first == "goto" ? 1 : 2;
    } else if (first != ";" && first != "break") {
        const u32 target = first == "local" ? at + 1 : at;
        past = target + 1;
        while (first == "local" && word(past) == ",") past += 2;
        if (first != "local") past = past_lua_expressions(at, end);
        const bool assigns = past < end && word(past) == "=";
        statement.kind = first == "local" ? local : assigns ? assignment : call;
        if (statement.kind == call) statement.value = {at, past};
        if (statement.kind != call && past == target + 1) statement.target = word(target);
        if (assigns) {
            statement.value = {past + 1, past_lua_expressions(past + 1, end)};
            past = statement.value.end;
        }
    }
    if (past < end && word(past) == ";") ++past;
    statement.span = {at, std::clamp(past, at + 1, end)};
    return statement;
}

std::vector<ScriptStatement> MapScript::statements(const ScriptFunction& function) const {
    using enum ScriptStatement::Kind;
    std::vector<ScriptStatement> list;
    int depth = 0;
    for (u32 at = function.body.begin; at < function.body.end; at = list.back().span.end) {
        ScriptStatement statement =
            is_lua() ? lua_statement(at, function.body.end) : jass_statement(at, function.body.end);
        if (statement.kind == closing || statement.kind == middle) depth = std::max(depth - 1, 0);
        statement.depth = depth;
        statement.function = &function;
        if (statement.kind == opening || statement.kind == middle) ++depth;
        list.push_back(statement);
    }
    return list;
}

const ScriptFunction* MapScript::followed(const ScriptStatement& statement) const {
    if (statement.kind != ScriptStatement::Kind::call || statement.depth > 0) return nullptr;
    const std::optional<ScriptCall> made = call(statement.value);
    if (!made) return nullptr;
    // Compilers and protectors start parts of `main` this way, to stay under the game's limit on one thread's work.
    if (made->name == "ExecuteFunc" && made->arguments.size() == 1)
        return function(string(made->arguments[0]).value_or(""));
    return made->arguments.empty() ? function(made->name) : nullptr;
}

ScriptReach MapScript::reach(std::string_view entry) const {
    ScriptReach found;
    std::unordered_set<const ScriptFunction*> seen;
    std::vector<ScriptStatement> waiting; // the next to run is last
    const auto enter = [&](const ScriptFunction* callee) {
        if (!callee || !seen.insert(callee).second) return;
        found.functions.push_back(callee);
        const std::vector<ScriptStatement> body = statements(*callee);
        const auto leaves = std::ranges::find_if(body, [](const ScriptStatement& statement) {
            return statement.kind == ScriptStatement::Kind::leaving && statement.depth == 0;
        });
        waiting.insert(waiting.end(), std::make_reverse_iterator(leaves), body.rend());
    };
    // A Lua script that defines its entry again does so to wrap it, and calls the earlier one under another name.
    for (const ScriptFunction& candidate : functions_) {
        if (candidate.name == entry) enter(&candidate);
        while (!waiting.empty()) {
            found.statements.push_back(waiting.back());
            waiting.pop_back();
            enter(followed(found.statements.back()));
        }
    }
    return found;
}

std::vector<ScriptCall> MapScript::calls_in(const ScriptReach& reach, std::string_view name) const {
    std::vector<ScriptCall> calls;
    for (const ScriptStatement& statement : reach.statements) {
        if (statement.depth > 0) continue;
        for (u32 i = statement.value.begin; i + 1 < statement.value.end; ++i) {
            if (word(i) == "function") i = partners_[i];
            if (word(i) != name || word(i + 1) != "(") continue;
            if (std::optional<ScriptCall> made = call({i, step_over(i + 1)})) calls.push_back(std::move(*made));
        }
    }
    return calls;
}

} // namespace farsight
