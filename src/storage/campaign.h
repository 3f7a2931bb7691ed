#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "storage/source.h"

// A campaign is an archive (.w3n), or that archive unpacked, with whole maps among its files. CAMPAIGN/MAP is the path
// of one of them.
namespace farsight {

struct CampaignMap {
    std::string file;           // its name in the campaign
    std::filesystem::path path; // opens it
    std::string chapter;        // these two are those of its button, and empty if it has none
    std::string title;
};

// Texts are as the game shows them, colour codes included.
struct Campaign {
    std::string name;
    std::string author;
    std::vector<CampaignMap> maps; // in the campaign's order
    std::size_t files = 0;
};

bool is_campaign(const std::filesystem::path& path);
// Throws InputError with the cause alone.
Campaign read_campaign(const std::filesystem::path& path, Warnings& warnings);

struct CampaignPath {
    std::filesystem::path archive;
    std::string file;
};
// Nothing unless `path` leads into a campaign's archive.
std::optional<CampaignPath> split_campaign_path(const std::filesystem::path& path);

} // namespace farsight
