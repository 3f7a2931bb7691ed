#pragma once

#include <optional>
#include <string>

#include "edit/session.h"
#include "formats/wts.h"

namespace farsight {

// The map's string for a TRIGSTR_ reference, or else `stored`, with its colour codes: the form in which text is edited.
std::string editable_text(const Document& map, std::string_view stored);

// Throws InputError, naming `field`, for text that a map's files cannot hold.
void check_text(std::string_view field, std::string_view text);

// Gathers one command's changes to war3map.wts. No entry is ever renumbered or dropped, since scripts name them too.
class StringEdits {
public:
    explicit StringEdits(EditSession& session) : session_(session) {}

    // What to store for `text` in a field that holds `stored`. A reference stays, and its entry changes.
    std::string replace(std::string_view stored, std::string_view text);
    // A reference to a new entry, or the text itself where it is short and the map has no table.
    std::string add(std::string_view text);
    void store();

private:
    StringTable& table();

    EditSession& session_;
    std::optional<StringTable> table_;
};

} // namespace farsight
