#include "storage/campaign.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "formats/campaign_info.h"
#include "formats/wts.h"
#include "platform/paths.h"
#include "storage/archive.h"
#include "storage/backups.h"
#include "storage/file_kind.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

template <class Read>
auto campaign_part(const Source& files, std::string_view name, Warnings& warnings, Read read) {
    decltype(read(ByteView())) value;
    try {
        if (const std::optional<Bytes> bytes = files.read(name)) value = read(*bytes);
    } catch (const InputError& error) {
        warnings.add("{}: {}", name, error.what());
    }
    return value;
}

// A name from the campaign must not lead out of it.
std::optional<fs::path> path_in_campaign(const fs::path& campaign, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const fs::path inner = to_path(name);
    if (inner.has_root_path() || std::ranges::count(split(name, '/'), "..") > 0) return std::nullopt;
    return campaign / inner;
}

} // namespace

bool is_campaign(const fs::path& path) {
    std::error_code error;
    if (!fs::is_directory(path, error)) return file_kind_of(to_utf8(original_of_backup(path))) == FileKind::campaign;
    return fs::exists(path / "war3campaign.w3f", error) && !fs::exists(path / "war3map.w3e", error);
}

Campaign read_campaign(const fs::path& path, Warnings& warnings) {
    std::error_code error;
    const bool unpacked = fs::is_directory(path, error);
    const std::shared_ptr<const Source> files = unpacked ? open_folder(path) : open_archive_in_place(path);
    const CampaignInfo info = campaign_part(*files, "war3campaign.w3f", warnings, read_campaign_info);
    const StringTable strings =
        campaign_part(*files, "war3campaign.wts", warnings, [](ByteView bytes) { return read_wts(bytes); });
    const auto text = [&](const std::string& stored) {
        const std::string resolved = strings.resolve(stored);
        return resolved.starts_with("TRIGSTR_") ? "" : std::string(trim(resolved));
    };

    Campaign campaign{text(info.name), text(info.author), {}, files->file_count()};
    if (campaign.name.empty()) campaign.name = files->describe();
    std::set<std::string> seen;
    const auto add = [&](const std::string& file) {
        if (file.empty() || !seen.insert(fold_name(file)).second) return;
        const std::optional<fs::path> inner = path_in_campaign(path, file);
        if (!inner || !(unpacked ? fs::exists(*inner, error) : files->contains(file)))
            return warnings.add("{}: the campaign names this map, but does not hold it", file);
        campaign.maps.push_back({file, *inner});
    };
    for (const CampaignButton& button : info.buttons) {
        const std::size_t before = campaign.maps.size();
        add(button.map);
        if (campaign.maps.size() == before) continue;
        campaign.maps.back().chapter = text(button.chapter);
        campaign.maps.back().title = text(button.title);
    }
    for (const std::string& file : info.maps) add(file);
    for (const std::string& file : files->list()) {
        if (file_kind_of(file) == FileKind::map && !without_language(file).language) add(file);
    }
    return campaign;
}

std::optional<CampaignPath> split_campaign_path(const fs::path& path) {
    for (fs::path at = path.parent_path(); at.has_relative_path(); at = at.parent_path()) {
        std::error_code error;
        // Whatever its name, since a campaign's backup has another.
        if (fs::is_regular_file(at, error)) return CampaignPath{at, to_generic_utf8(path.lexically_relative(at))};
    }
    return std::nullopt;
}

} // namespace farsight
