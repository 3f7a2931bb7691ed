#include "formats/script_patch.h"

#include <algorithm>
#include <tuple>

#include "core/error.h"
#include "core/text.h"

namespace farsight {

ScriptPatch::ScriptPatch(const MapScript& script) : script_(script), style_(ScriptStyle::of(script)) {}

std::string ScriptPatch::apply() const {
    std::vector<const Edit*> order;
    for (const Edit& edit : edits_) order.push_back(&edit);
    std::ranges::stable_sort(order, [](const Edit* a, const Edit* b) {
        return std::tie(a->begin, a->rank, b->end) < std::tie(b->begin, b->rank, a->end);
    });
    const std::string& old = script_.text();
    std::string text;
    std::size_t done = 0;
    for (const Edit* edit : order) {
        if (edit->begin < done && edit->end > done) fail("two changes to the script overlap");
        if (edit->begin < done) continue;
        text.append(old, done, edit->begin - done);
        text += edit->text;
        done = edit->end;
    }
    return text.append(old, done);
}

// Empty unless only blanks stand before the token on its line.
std::optional<std::size_t> ScriptPatch::line_start(u32 token) const {
    const std::string& text = script_.text();
    std::size_t at = script_.tokens()[token].begin;
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t')) --at;
    return at == 0 || text[at - 1] == '\r' || text[at - 1] == '\n' ? std::optional(at) : std::nullopt;
}

// Empty unless the token's line ends after it, or after a comment that ends with the line.
std::optional<std::size_t> ScriptPatch::next_line(u32 token) const {
    const std::string_view text = script_.text();
    const std::size_t at = text.find_first_not_of(" \t", script_.tokens()[token].end);
    if (at == std::string_view::npos) return {};
    const std::string_view rest = text.substr(at);
    const bool comment = script_.is_lua() ? rest.starts_with("--") && !rest.starts_with("--[") : rest.starts_with("//");
    if (!comment && rest[0] != '\r' && rest[0] != '\n') return {};
    const std::size_t end = text.find_first_of("\r\n", at);
    if (end == std::string_view::npos) return {};
    return end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
}

std::string_view ScriptPatch::margin(u32 token) const {
    const std::size_t begin = script_.tokens()[token].begin;
    const std::size_t start = line_start(token).value_or(begin);
    return std::string_view(script_.text()).substr(start, begin - start);
}

void ScriptPatch::insert_behind(u32 token, Rank rank, const std::string& text) {
    if (text.empty()) return;
    const std::optional<std::size_t> line = next_line(token);
    const std::size_t at = line.value_or(script_.tokens()[token].end);
    edits_.push_back({at, at, rank, line ? text : style_.line_end + text});
}

void ScriptPatch::insert_ahead(u32 token, const std::string& text) {
    if (text.empty()) return;
    const std::optional<std::size_t> line = line_start(token);
    const std::size_t at = line.value_or(script_.tokens()[token].begin);
    edits_.push_back({at, at, Rank::before, line ? text : style_.line_end + text});
}

void ScriptPatch::replace(TokenSpan span, std::string text) {
    if (script_.text_of(span) == text) return;
    edits_.push_back(
        {script_.tokens()[span.begin].begin, script_.tokens()[span.end - 1].end, Rank::change, std::move(text)});
}

void ScriptPatch::remove(TokenSpan statement) {
    const std::optional<std::size_t> begin = line_start(statement.begin);
    const std::optional<std::size_t> end = next_line(statement.end - 1);
    if (begin && end) return edits_.push_back({*begin, *end, Rank::change, {}});
    replace(statement, " ");
}

void ScriptPatch::insert_before(TokenSpan statement, const ScriptLines& lines) {
    insert_ahead(statement.begin, style_.join(lines, margin(statement.begin)));
}

void ScriptPatch::insert_after(TokenSpan statement, const ScriptLines& lines) {
    insert_behind(statement.end - 1, Rank::after, style_.join(lines, margin(statement.begin)));
}

void ScriptPatch::append_to(const ScriptFunction& function, const ScriptLines& lines) {
    const auto [end, fresh] = ends_.try_emplace(&function, function.body.end);
    if (fresh) {
        for (const ScriptStatement& statement : script_.statements(function)) {
            if (statement.kind == ScriptStatement::Kind::leaving && statement.depth == 0)
                end->second = std::min(end->second, statement.span.begin);
        }
    }
    insert_ahead(end->second, style_.join(lines, style_.indent));
}

void ScriptPatch::add_function(const ScriptFunction& user, std::string_view name, const ScriptLines& body) {
    ScriptLines lines = style_.function(name, body);
    if (user.span.begin == 0) return insert_ahead(0, style_.join(lines));
    // The comments above the user stay with it, so the blank line goes first.
    std::ranges::rotate(lines, lines.end() - 1);
    insert_behind(user.span.begin - 1, Rank::before, style_.join(lines));
}

int ScriptPatch::mentions(std::string_view name) const {
    if (!counts_) counts_ = script_.count_names();
    const auto found = counts_->find(name);
    return found == counts_->end() ? 0 : found->second;
}

std::string ScriptPatch::unused_name(std::string_view wanted) {
    std::string name(wanted);
    for (int number = 2; mentions(name) > 0 || !new_names_.insert(name).second; ++number)
        name = fmt::format("{}{}", wanted, number);
    return name;
}

std::string ScriptPatch::add_local(const ScriptFunction& function, std::string_view type, std::string_view wanted) {
    const auto [entry, fresh] = locals_.try_emplace({&function, std::string(wanted)});
    if (fresh) {
        entry->second = unused_name(wanted);
        const std::string line = style_.join({style_.local(type, entry->second)}, style_.indent);
        insert_behind(function.body.begin - 1, Rank::declaration, line);
    }
    return entry->second;
}

void ScriptPatch::add_global(std::string_view type, std::string_view name) {
    const std::size_t top = script_.text().size() - without_bom(script_.text()).size();
    if (script_.is_lua())
        return edits_.push_back({top, top, Rank::declaration, style_.join({style_.set(name, style_.null())})});
    const std::string line = fmt::format("\t{} {}{}null", type, name, style_.equals);
    for (u32 token = 0; token < script_.tokens().size(); ++token) {
        if (script_.word(token) == "endglobals") return insert_ahead(token, style_.join({line}));
    }
    // The game allows one block of globals, so later ones join the first.
    const auto block = std::ranges::find_if(edits_, [](const Edit& edit) { return edit.text.starts_with("globals"); });
    if (block == edits_.end()) {
        edits_.push_back({top, top, Rank::declaration, style_.join({"globals", line, "endglobals"})});
    } else {
        block->text.insert(block->text.rfind("endglobals"), style_.join({line}));
    }
}

} // namespace farsight
