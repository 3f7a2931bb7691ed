#include <fmt/format.h>

#include <algorithm>

#include "platform/paths.h"
#include "save/restore.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "world/open.h"

namespace farsight::ui {
namespace {

namespace fs = std::filesystem;

// Saving the open document first, as the user is offered to, moves every backup one place on.
KeptVersion find_version_again(const fs::path& path, const KeptVersion& chosen) {
    for (const KeptVersion& version : backups_of(path)) {
        if (version.made == chosen.made && version.bytes == chosen.bytes) return version;
    }
    fail("{}: that backup is no longer kept", to_utf8(path));
}

Origin restored_version(const fs::path& path, const KeptVersion& chosen) {
    const auto make = [path, chosen](const auto& game, Warnings& warnings, Progress& progress) {
        progress.begin("Restoring the backup");
        restore_backup(path, find_version_again(path, chosen), warnings);
        return open_document(path, game, warnings, progress);
    };
    return {to_utf8(path.filename()), make};
}

Origin version_to_look_at(const fs::path& path, const KeptVersion& chosen) {
    const auto make = [path, chosen](const auto& game, Warnings& warnings, Progress& progress) {
        Document document =
            open_document(path_to_open(path, find_version_again(path, chosen)), game, warnings, progress);
        document.name += " (backup)";
        // So that saving asks for a name, and leaves the backup as it is.
        if (document.map()) document.path.clear();
        return document;
    };
    return {to_utf8(path.filename()), make};
}

struct BackupsDialog {
    bool operator()() {
        note(fmt::format("Earlier versions of {}, newest first.", to_utf8(path.filename())), Tone::normal);
        begin_list("versions", ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(versions.size()) + px(10));
        visible_rows(versions.size(), [this](int i) {
            const std::string words = fmt::format("{}. Saved {}", i + 1, age_text(versions[i].made));
            if (list_row(words, bytes_text(versions[i].bytes), i == chosen)) chosen = i;
            mark(fmt::format("version {}", i + 1));
        });
        ImGui::EndChild();
        note("Restoring makes the present version the newest backup, so it can be taken back.");
        const DialogAnswer answer = dialog_buttons("Restore");
        const bool look = third_button("Only look");
        if (look) host->open(version_to_look_at(path, versions[chosen]));
        if (answer == DialogAnswer::accept) host->open(restored_version(path, versions[chosen]));
        return look || answer != DialogAnswer::none;
    }

    Host* host;
    fs::path path;
    std::vector<KeptVersion> versions;
    int chosen = 0;
};

} // namespace

void show_backups(Workspace& workspace) {
    const fs::path& path = workspace.document.path;
    std::vector<KeptVersion> versions = path.empty() ? std::vector<KeptVersion>() : backups_of(path);
    if (versions.empty())
        return workspace.host.notify("There is no backup yet. Each save keeps the version that it replaces.");
    workspace.host.show_dialog({"Restore a backup", BackupsDialog{&workspace.host, path, std::move(versions)}, 480});
}

} // namespace farsight::ui
