#include "compare/script_merge.h"

#include <algorithm>
#include <map>
#include <set>

#include "compare/generated_script.h"
#include "compare/hand_edits.h"
#include "compare/renaming.h"
#include "core/text.h"
#include "formats/lines.h"
#include "formats/map_script.h"
#include "formats/script_patch.h"

namespace farsight {
namespace {

// One version of the script, from which pieces are cut.
class CutScript {
public:
    CutScript(std::string_view text, ScriptLanguage language, const std::set<std::string_view>& main_calls)
        : script_(with_line_feeds(text), language), pieces_(generated_pieces(script_, main_calls)) {
        for (const ScriptPiece& piece : pieces_) texts_.insert(text_of(piece));
    }

    // What all versions share stays, so that the lines around it keep their order.
    void keep_pieces_of(const CutScript& a, const CutScript& b) {
        std::erase_if(pieces_, [&](const ScriptPiece& piece) {
            return a.texts_.contains(text_of(piece)) && b.texts_.contains(text_of(piece));
        });
    }

    const MapScript& script() const { return script_; }

    struct Parts {
        std::string rest;
        std::vector<LoosePiece> pieces; // by the lines of `rest`
    };
    Parts parts() {
        std::ranges::sort(pieces_, {}, &ScriptPiece::begin);
        Parts parts;
        std::size_t at = 0;
        std::size_t lines = 0;
        for (const ScriptPiece& piece : pieces_) {
            if (piece.begin < at) continue;
            const std::string_view kept = text_of({at, piece.begin});
            parts.rest += kept;
            lines += std::ranges::count(kept, '\n');
            parts.pieces.push_back({lines, text_of(piece), piece.inside ? piece.inside->name : "", piece.is_local});
            at = piece.end;
        }
        parts.rest.append(script_.text(), at);
        return parts;
    }

private:
    std::string_view text_of(const ScriptPiece& piece) const {
        return std::string_view(script_.text()).substr(piece.begin, piece.end - piece.begin);
    }

    MapScript script_;
    std::vector<ScriptPiece> pieces_;
    std::set<std::string_view> texts_;
};

// Declares the globals of theirs that are new, or that the text names.
std::string with_globals(std::string text, const MapScript& base, const MapScript& theirs) {
    const MapScript script(std::move(text), base.language());
    const auto old = placed_globals(base);
    const auto declared = placed_globals(script);
    ScriptPatch patch(script);
    for (const auto& [name, span] : placed_globals(theirs)) {
        if (!declared.contains(name) && (!old.contains(name) || patch.mentions(name) > 0))
            patch.add_global(theirs.word(span.begin), name);
    }
    return patch.apply();
}

// Without comments and spacing, and with a space at each end.
std::string bare_words(std::string_view text, ScriptLanguage language) {
    const MapScript script(std::string(text), language);
    std::string words = " ";
    for (u32 token = 0; token < script.tokens().size(); ++token) words.append(script.word(token)) += ' ';
    return words;
}

std::string edits_missing_from(std::string_view script, ScriptLanguage language, const HandEdits& edits) {
    if (edits.written.empty() && edits.removed.empty()) return "";
    const std::string words = bare_words(script, language);
    std::string missing;
    for (const bool written : {true, false}) {
        for (const std::string& statement : written ? edits.written : edits.removed) {
            if ((words.find(bare_words(statement, language)) != std::string::npos) == written) continue;
            missing += fmt::format("{}{}{}", missing.empty() ? "" : "\n",
                                   written ? "" : "removed: ", with_line_feeds(statement));
        }
    }
    return missing;
}

} // namespace

bool is_script_file(std::string_view folded_name) {
    if (folded_name.starts_with("scripts/")) folded_name.remove_prefix(folded_name.find('/') + 1);
    return folded_name == "war3map.j" || folded_name == "war3map.lua";
}

std::string without_date(std::string_view script) {
    std::string text;
    text.reserve(script.size());
    while (!script.empty()) {
        const TextLine line = take_line(script);
        if (line.text.starts_with("//   Date: ")) continue;
        text += line.text;
        if (!line.end.empty()) text += '\n';
    }
    return text;
}

// The generated parts are cut from all three, the rest is merged, and those of ours are put back.
ScriptMerge merge_script(std::string_view name, const std::array<std::string_view, 3>& texts, const Document& base,
                         const Document& theirs, std::span<const PlaceVariable> variables, bool prefer_theirs) {
    const ScriptLanguage language = extension_of(name) == ".lua" ? ScriptLanguage::lua : ScriptLanguage::jass;
    const std::set<std::string_view> main_calls =
        base.info() && theirs.info() ? calls_that_follow(*base.info(), *theirs.info()) : std::set<std::string_view>();
    CutScript in_ours(texts[1], language, main_calls);
    // The other two take the names of ours. A rename by theirs is made when the merged map is saved.
    const auto our_globals = placed_globals(in_ours.script());
    std::unordered_map<std::string, std::string> base_names;
    std::unordered_map<std::string, std::string> their_names;
    for (const PlaceVariable& variable : variables) {
        const std::string& name = our_globals.contains(variable.ours) ? variable.ours : variable.base;
        if (variable.base != name) base_names[variable.base] = name;
        if (variable.theirs != name && !variable.theirs.empty()) their_names[variable.theirs] = name;
    }
    CutScript in_base(with_words_replaced(texts[0], base_names), language, main_calls);
    CutScript in_theirs(with_words_replaced(texts[2], their_names), language, main_calls);
    in_base.keep_pieces_of(in_ours, in_theirs);
    in_ours.keep_pieces_of(in_base, in_theirs);
    in_theirs.keep_pieces_of(in_base, in_ours);

    ScriptMerge merge{{std::string(texts[1])}};
    const std::string base_rest = without_date(in_base.parts().rest);
    if (const std::string their_rest = without_date(in_theirs.parts().rest); their_rest != base_rest) {
        auto [our_rest, our_pieces] = in_ours.parts();
        merge = {merge_text(base_rest, our_rest, their_rest, prefer_theirs)};
        const std::vector<LineChange> changes = line_changes(our_rest, merge.text);
        for (LoosePiece& piece : our_pieces) piece.line = line_after(changes, piece.line);
        merge.text = with_line_ends_of(texts[1], with_pieces(merge.text, language, our_pieces));
    }
    merge.text = with_globals(std::move(merge.text), in_base.script(), in_theirs.script());
    merge.left_out = edits_missing_from(merge.text, language, hand_edits_between(base, theirs));
    return merge;
}

} // namespace farsight
