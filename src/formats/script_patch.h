#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/script_style.h"

namespace farsight {

// Changes to a script, gathered in any order and applied at once. Every other byte stays. Spans always refer to the
// script as it was read, which must outlive the patch. What is put in one place keeps the order of the calls.
class ScriptPatch {
public:
    explicit ScriptPatch(const MapScript& script);

    const MapScript& script() const { return script_; }
    const ScriptStyle& style() const { return style_; }
    bool empty() const { return edits_.empty(); }
    // Throws InputError if two changes overlap in part. A change inside something removed or replaced is dropped.
    std::string apply() const;

    void replace(TokenSpan span, std::string text);
    // These take whole statements or functions. One that has its lines to itself takes them along.
    void remove(TokenSpan statement);
    void insert_before(TokenSpan statement, const ScriptLines& lines);
    void insert_after(TokenSpan statement, const ScriptLines& lines);
    // After its last statement that runs.
    void append_to(const ScriptFunction& function, const ScriptLines& lines);
    // JASS knows a function only below its definition, so it goes above `user`.
    void add_function(const ScriptFunction& user, std::string_view name, const ScriptLines& body);

    // How often the script, as read, has the name.
    int mentions(std::string_view name) const;
    // `wanted`, with a number after it if the script or this patch has that name already.
    std::string unused_name(std::string_view wanted);
    // Declares a variable that nothing else uses. Asked again for the same, it gives the same.
    std::string add_local(const ScriptFunction& function, std::string_view type, std::string_view wanted);
    // For a handle, such as a rect, which starts as null.
    void add_global(std::string_view type, std::string_view name);

private:
    // Orders what starts at the same byte.
    enum class Rank { declaration, after, before, change };
    struct Edit {
        std::size_t begin;
        std::size_t end;
        Rank rank;
        std::string text;
    };

    std::optional<std::size_t> line_start(u32 token) const;
    std::optional<std::size_t> next_line(u32 token) const;
    std::string_view margin(u32 token) const;
    void insert_behind(u32 token, Rank rank, const std::string& text);
    void insert_ahead(u32 token, const std::string& text);

    const MapScript& script_;
    ScriptStyle style_;
    std::vector<Edit> edits_;
    mutable std::optional<std::unordered_map<std::string_view, int>> counts_;
    std::set<std::string> new_names_;
    std::map<std::pair<const ScriptFunction*, std::string>, std::string> locals_;
    std::unordered_map<const ScriptFunction*, u32> ends_;
};

} // namespace farsight
