#include <fmt/format.h>

#include "platform/paths.h"
#include "storage/archive.h"
#include "storage/campaign.h"
#include "storage/folder_snapshot.h"
#include "storage/outputs.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

std::string maps_on_offer(const fs::path& campaign) {
    Warnings ignored;
    std::vector<std::string> paths;
    for (const CampaignMap& map : read_campaign(campaign, ignored).maps) paths.push_back(to_utf8(map.path));
    return paths.empty() ? "it holds no maps" : fmt::format("open one of its maps: {}", fmt::join(paths, ", "));
}

std::shared_ptr<const Source> unpacked_campaign_around(const fs::path& map) {
    // A campaign that was unpacked into a home folder must not claim every map below it.
    constexpr int most_folders_up = 4;
    std::error_code error;
    fs::path folder = fs::canonical(map, error);
    for (int up = 0; up < most_folders_up && folder.has_relative_path(); ++up) {
        folder = folder.parent_path();
        if (is_campaign(folder)) return snapshot_folder(folder);
    }
    return nullptr;
}

std::shared_ptr<Archive> open_in_campaign(const CampaignPath& path) {
    InputLog::note(path.archive);
    const std::shared_ptr<const Source> campaign = open_archive(path.archive);
    std::optional<Bytes> bytes = campaign->read(path.file);
    if (!bytes) fail("the campaign has no map of that name; {}", maps_on_offer(path.archive));
    return std::make_shared<Archive>(Blob(std::move(*bytes)), path.file, campaign);
}

std::shared_ptr<Source> open_map_folder(const fs::path& path, Warnings& warnings) {
    // Any folder at all may be named by mistake, so only a map's is walked and copied.
    std::shared_ptr<Source> files = open_folder(path);
    if (!files->contains("war3map.w3e")) return files;
    files = snapshot_folder(path, {}, unpacked_campaign_around(path));
    for (const std::string& cause : provenance_of(*files).unreadable) warnings.add_text(cause);
    return files;
}

} // namespace

std::shared_ptr<Source> open_map_source(const fs::path& path, Warnings& warnings) {
    const std::optional<CampaignPath> inner = split_campaign_path(path);
    if (is_campaign(path)) fail("this is a campaign; {}", maps_on_offer(path));
    if (std::error_code error; fs::is_directory(path, error)) return open_map_folder(path, warnings);
    InputLog::note(path);
    const std::shared_ptr<Archive> archive =
        inner ? open_in_campaign(*inner)
              : std::make_shared<Archive>(copy_of_file(path), to_utf8(path.filename()), unpacked_campaign_around(path));
    if (archive->reader().cut_short()) warnings.add("the archive is cut short, so some of its files may be missing");
    if (const std::string& damage = archive->listfile_damage(); !damage.empty())
        warnings.add("(listfile): {}; files are found by their own names", damage);
    return archive;
}

} // namespace farsight
