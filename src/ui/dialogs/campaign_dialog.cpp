#include "ui/dialogs/campaign_dialog.h"

#include <algorithm>

#include "core/error.h"
#include "platform/paths.h"
#include "storage/campaign.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

std::string campaign_row_text(const CampaignMap& map) {
    if (map.title.empty()) return map.chapter.empty() ? map.file : map.chapter;
    return map.chapter.empty() ? map.title : map.chapter + "|r: " + map.title;
}

struct CampaignDialog {
    bool operator()() {
        const int count = static_cast<int>(campaign.maps.size());
        if (!campaign.name.empty()) game_text(campaign.name);
        if (!campaign.author.empty()) game_text("By " + campaign.author);
        bool confirmed = pressed_in_dialog(Key::enter);
        begin_list("maps", ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(std::min(count, 12)) + px(10));
        visible_rows(count, [&](int i) {
            const CampaignMap& map = campaign.maps[i];
            const std::string words = campaign_row_text(map);
            if (list_row(words, words == map.file ? "" : map.file, i == chosen)) chosen = i;
            mark(map.file);
            if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) confirmed = true;
        });
        ImGui::EndChild();
        const DialogAnswer answer = dialog_buttons("Open");
        confirmed = confirmed || answer == DialogAnswer::accept;
        if (confirmed) host->open(to_utf8(campaign.maps[chosen].path));
        return confirmed || answer == DialogAnswer::cancel;
    }

    Host* host;
    Campaign campaign;
    int chosen = 0;
};

} // namespace

void show_campaign(Host& host, const std::filesystem::path& path) {
    Warnings warnings;
    Campaign campaign = in_file(to_utf8(path), [&] { return read_campaign(path, warnings); });
    if (campaign.maps.empty()) fail("{}: the campaign holds no map", to_utf8(path));
    for (std::string& warning : warnings.messages()) host.notify(std::move(warning), Tone::warning);
    host.show_dialog({"Choose a map of the campaign", CampaignDialog{&host, std::move(campaign)}, 560});
}

bool is_in_campaign(const Workspace& workspace) {
    return split_campaign_path(workspace.document.path).has_value();
}

void show_own_campaign(Workspace& workspace) {
    if (const auto place = split_campaign_path(workspace.document.path)) show_campaign(workspace.host, place->archive);
}

} // namespace farsight::ui
