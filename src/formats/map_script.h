#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/script_tokens.h"

// A map's script as functions, statements and calls. It is read, never run: only literal values are known.
namespace farsight {

// Tokens from `begin` up to, but not including, `end`.
struct TokenSpan {
    u32 begin = 0;
    u32 end = 0;

    u32 size() const { return end - begin; }
    bool empty() const { return begin >= end; }
    bool operator==(const TokenSpan&) const = default;
};

struct ScriptFunction {
    std::string_view name;
    TokenSpan span; // from its first keyword to its last
    TokenSpan body;
};

struct ScriptStatement {
    // `opening` is the head of a condition or a loop, `middle` an else or elseif, and `closing` the end of either.
    enum class Kind : u8 { call, assignment, local, opening, middle, closing, leaving, other };

    Kind kind = Kind::other;
    int depth = 0; // conditions and loops around it
    const ScriptFunction* function = nullptr;
    TokenSpan span;
    std::string_view target; // the one plain variable that is set or declared, if any
    std::string_view type;   // of a JASS local
    TokenSpan value;         // the call, what is assigned, or the condition of an `if`
};

struct ScriptCall {
    std::string_view name;
    TokenSpan span;
    std::vector<TokenSpan> arguments;
};

// What runs for certain once a function does: its calls without arguments are followed, outside conditions and loops.
struct ScriptReach {
    std::vector<const ScriptFunction*> functions; // each once, the entry first
    std::vector<ScriptStatement> statements;      // all of theirs, at any depth, in the order of running
};

// Views and pointers from it live as long as it does.
class MapScript {
public:
    static constexpr std::size_t most_bytes = std::size_t{64} << 20;

    // Throws InputError only past `most_bytes`.
    MapScript(std::string text, ScriptLanguage language);

    ScriptLanguage language() const { return language_; }
    bool is_lua() const { return language_ == ScriptLanguage::lua; }
    const std::string& text() const { return *text_; }
    const std::vector<ScriptToken>& tokens() const { return tokens_; }
    // Why the game could not load it, as far as reading shows; empty if there is no such sign.
    const std::string& damage() const { return damage_; }

    // Empty past the last token.
    std::string_view word(u32 token) const;
    std::string_view text_of(TokenSpan span) const;
    // How often each name occurs.
    std::unordered_map<std::string_view, int> count_names() const;
    bool mentions(TokenSpan span, std::string_view name) const;

    // In Lua, those with a plain name that are not inside another function.
    const std::vector<ScriptFunction>& functions() const { return functions_; }
    // The last of that name, or null.
    const ScriptFunction* function(std::string_view name) const;
    std::vector<ScriptStatement> statements(const ScriptFunction& function) const;
    // From "main" or "config". Empty if there is no such function.
    ScriptReach reach(std::string_view entry) const;
    // The calls of `name` that are certain to run, in order, those inside other calls' arguments included.
    std::vector<ScriptCall> calls_in(const ScriptReach& reach, std::string_view name) const;

    // Each of these is empty unless the whole span is one such thing, with or without brackets around it.
    std::optional<ScriptCall> call(TokenSpan span) const;
    std::optional<double> number(TokenSpan span) const;
    // These also refuse a number beyond what the game's own can hold, and whole() drops any fraction.
    std::optional<float> real(TokenSpan span) const;
    std::optional<int> whole(TokenSpan span) const;
    // 'hfoo', FourCC("hfoo"), or the same as a decimal or hexadecimal number.
    std::optional<FourCC> type_id(TokenSpan span) const;
    std::optional<std::string> string(TokenSpan span) const;
    std::string_view name(TokenSpan span) const;
    TokenSpan without_brackets(TokenSpan span) const;

private:
    void pair_tokens();
    void find_jass_functions();
    void find_lua_functions();
    void note_damage(u32 token, std::string_view what);
    // Past a token, or past all that it opens.
    u32 step_over(u32 token) const { return partners_[token] + 1; }
    u32 past_lua_expression(u32 at, u32 end) const;
    u32 past_lua_expressions(u32 at, u32 end) const;
    ScriptStatement jass_statement(u32 at, u32 end) const;
    ScriptStatement lua_statement(u32 at, u32 end) const;
    const ScriptFunction* followed(const ScriptStatement& statement) const;

    std::shared_ptr<const std::string> text_; // shared, so that views survive a move
    ScriptLanguage language_;
    std::vector<ScriptToken> tokens_;
    std::vector<u32> partners_; // for each token the one that closes it, or else itself
    std::vector<ScriptFunction> functions_;
    std::unordered_map<std::string_view, std::size_t> function_index_;
    std::string damage_;
};

} // namespace farsight
