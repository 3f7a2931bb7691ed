#include "ui/dialogs/missed_edits.h"

#include <fmt/format.h>

#include <algorithm>

#include "save/script/patcher.h"
#include "ui/kit/widgets.h"
#include "ui/shell/open_document.h"
#include "world/script_link.h"

namespace farsight::ui {

bool MissedEdits::ask(OpenDocument& open, std::function<void()> save) {
    const ScriptLink* link = script_link(open.document());
    // Where the script as a whole is out of reach, saying so once is enough.
    if (!link || (!link->script->obstacle.empty() && !accepted_.empty())) return false;
    std::vector<std::string> missed = edits_the_game_will_miss(open.document());
    std::erase_if(missed, [&](const std::string& edit) { return accepted_.contains(edit); });
    if (missed.empty()) return false;
    const auto draw = [this, missed = std::move(missed), save = std::move(save)] {
        constexpr std::size_t most_shown = 8;
        for (std::size_t i = 0; i < std::min(missed.size(), most_shown); ++i) note(missed[i], Tone::warning);
        if (missed.size() > most_shown)
            note(fmt::format("And {} more, which the Problems tab lists.", missed.size() - most_shown));
        note("The rest of your work is saved as usual.");
        report("missed edits", missed.front());
        const DialogAnswer answer = dialog_buttons("Save anyway");
        if (answer == DialogAnswer::accept) {
            accepted_.insert(missed.begin(), missed.end());
            save();
        }
        return answer != DialogAnswer::none;
    };
    open.host().show_dialog({"Some edits will not reach the game", draw, 520});
    return true;
}

} // namespace farsight::ui
