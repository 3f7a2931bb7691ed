#include "ui/map/art_watch.h"

#include <fmt/format.h>

#include "edit/imports.h"
#include "storage/safe_write.h"
#include "storage/source.h"
#include "ui/shell/open_document.h"

namespace farsight::ui {
namespace {

constexpr double seconds_between_art_looks = 1;

std::vector<std::string> restamped_files(const FolderStamps& before, const FolderStamps& now) {
    std::vector<std::string> names;
    for (const auto& [name, stamp] : now) {
        if (const auto old = before.find(name); old == before.end() || old->second != stamp) names.push_back(name);
    }
    for (const auto& [name, stamp] : before) {
        if (!now.contains(name)) names.push_back(name);
    }
    return names;
}

bool holds_the_same(const Source& a, const Source& b, const std::string& name) {
    try {
        return a.size_of(name) == b.size_of(name) && a.read(name) == b.read(name);
    } catch (const InputError&) {
        return false; // a file too large to have been copied cannot be read once it has changed
    }
}

} // namespace

void ArtWatch::update(OpenDocument& open) {
    const Document& map = open.document();
    if (open.locked() || open.in_step()) return;
    if (job_.done()) {
        Look look = job_.take();
        if (look.compared_with != map.files) return;
        stamps_ = std::move(look.stamps);
        if (!look.stored) return;
        open.edit("Reload art",
                  [&](EditSession& session) { session.reload_art(look.stored, look.changed, look.disk_stamp); });
        open.host().notify(look.changed.size() == 1 ? "Reloaded " + look.changed.front()
                                                    : fmt::format("Reloaded {} files", look.changed.size()));
    }
    if (job_.under_way() || open.host().now() < next_look_) return;
    next_look_ = open.host().now() + seconds_between_art_looks;
    if (std::error_code error; !std::filesystem::is_directory(map.path, error)) return;
    job_.start([path = map.path, files = map.files, before = stamps_](Progress&) {
        Look look{.stamps = stamps_below(path), .compared_with = files, .disk_stamp = disk_stamp_of(path)};
        if (before == look.stamps) return look;
        Warnings seen_at_opening;
        std::shared_ptr<const Source> stored;
        try {
            stored = open_map_source(path, seen_at_opening);
        } catch (const InputError&) {
            return look; // it is no map just now, which saving will report
        }
        look.changed = restamped_files(before, look.stamps);
        std::erase_if(look.changed, [&](const std::string& name) { return holds_the_same(*files, *stored, name); });
        // If the map itself has changed, now or earlier, taking over the folder would hide that from the user.
        const bool map_is_as_known = std::ranges::all_of(look.stamps, [&](const auto& file) {
            return is_import_name(file.first) || holds_the_same(*files, *stored, file.first);
        });
        if (!look.changed.empty() && map_is_as_known && std::ranges::all_of(look.changed, is_import_name))
            look.stored = stored;
        return look;
    });
}

} // namespace farsight::ui
