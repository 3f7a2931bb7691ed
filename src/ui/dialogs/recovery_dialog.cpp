#include "ui/dialogs/recovery_dialog.h"

#include <algorithm>
#include <utility>

#include "platform/paths.h"
#include "save/recovery.h"
#include "ui/kit/widgets.h"
#include "ui/shell/autosave.h"
#include "ui/shell/host.h"

namespace farsight::ui {
namespace {

struct RecoveryDialog {
    bool operator()() {
        note("Farsight was stopped before these changes were saved. Recovering them changes no file until you save.",
             Tone::normal);
        begin_list("copies", ImGui::GetTextLineHeightWithSpacing() * std::min<float>(offered.size(), 6) + px(10));
        visible_rows(offered.size(), [this](int i) {
            if (list_row(offered[i].name, age_text(offered[i].written), i == chosen)) chosen = i;
        });
        ImGui::EndChild();
        const Recovery recovery = offered[chosen];
        note(recovery.original.empty() ? "Never saved" : to_utf8(recovery.original));
        const DialogAnswer answer = dialog_buttons("Recover", "Later");
        if (third_button("Discard")) {
            discard_recovery(recovery);
            offered.erase(offered.begin() + std::exchange(chosen, 0));
        }
        if (answer == DialogAnswer::accept) {
            const auto make = [recovery](const auto& game, Warnings& warnings, Progress& progress) {
                return open_recovery(recovery, game, warnings, progress);
            };
            host->open({.name = recovery.name, .make = make, .unsaved = true, .recovery = recovery.folder});
        }
        return answer != DialogAnswer::none || offered.empty();
    }

    Host* host;
    std::vector<Recovery> offered;
    int chosen = 0;
};

} // namespace

bool offer_recovery(Host& host) {
    std::vector<Recovery> found = find_recoveries(recovery_root(host));
    if (found.empty()) return false;
    host.show_dialog({"Recover unsaved work?", RecoveryDialog{&host, std::move(found)}, 480});
    return true;
}

} // namespace farsight::ui
