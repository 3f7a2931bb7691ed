#include "ui/map/fix_dialog.h"

#include <fmt/format.h>

#include "ui/kit/widgets.h"
#include "ui/map/search_list.h"
#include "ui/shell/workspace.h"

namespace farsight::ui {
namespace {

struct OfferedFix {
    Fix fix;
    std::string words;
    std::string reason;
    u64 bytes = 0;
    bool ticked = false;
};

struct FixDialog {
    std::vector<OfferedFix> offers;
    std::function<void(std::span<const Fix>)> apply;

    bool operator()() {
        if (const std::string_view clicked = button_row({"Tick all", "Tick none"}); !clicked.empty()) {
            for (OfferedFix& offer : offers) offer.ticked = clicked == "Tick all";
        }
        begin_list("fixes", px(280));
        visible_rows(offers.size(), [&](int i) {
            checkbox("##ticked", offers[i].ticked);
            ImGui::SameLine();
            text(offers[i].words);
            tooltip(offers[i].reason);
        });
        ImGui::EndChild();
        std::size_t objects = 0;
        std::size_t files = 0;
        u64 bytes = 0;
        for (const OfferedFix& offer : offers) {
            if (!offer.ticked) continue;
            objects += offer.fix.objects.size();
            files += offer.fix.files.size();
            bytes += offer.bytes;
        }
        std::string removed = counted(objects, "object");
        if (files > 0) removed += fmt::format(" and {} of {}", counted(files, "file"), bytes_text(bytes));
        field("Removes", removed);
        note(
            "What was judged by a stand-in, and files that may be in use after all, start unticked. Objects that "
            "triggers "
            "name or that drop items always stay.");
        const DialogAnswer answer = dialog_buttons("Remove");
        if (answer != DialogAnswer::accept) return answer == DialogAnswer::cancel;
        std::vector<Fix> chosen;
        for (const OfferedFix& offer : offers) {
            if (offer.ticked) chosen.push_back(offer.fix);
        }
        apply(chosen);
        return true;
    }
};

} // namespace

void show_fix_dialog(Workspace& workspace, std::span<const Finding> findings,
                     std::function<void(std::span<const Fix>)> apply) {
    FixDialog dialog{.apply = std::move(apply)};
    for (const Finding& finding : findings) {
        Fix fix = fix_for(workspace.document, finding);
        if (fix.empty()) continue;
        dialog.offers.push_back({std::move(fix), fmt::format("{}: {}", title_of(finding.kind), finding.subject),
                                 finding.message, finding.bytes, is_certain(finding)});
    }
    if (dialog.offers.empty()) return workspace.host.notify("Nothing that was found can be mended by removing it");
    workspace.host.show_dialog({"Remove what was found", std::move(dialog), 560});
}

} // namespace farsight::ui
