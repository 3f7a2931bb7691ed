#pragma once

#include <functional>
#include <set>
#include <string>

namespace farsight::ui {

class OpenDocument;

// Names, before a save, the edits that the map's script cannot be made to follow.
class MissedEdits {
public:
    // False if there are none that the user has not accepted yet. Otherwise it asks, and calls `save` on a yes.
    bool ask(OpenDocument& open, std::function<void()> save);

private:
    std::set<std::string> accepted_;
};

} // namespace farsight::ui
