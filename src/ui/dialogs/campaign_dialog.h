#pragma once

#include <filesystem>

namespace farsight::ui {

class Host;
class Workspace;

// Offers a campaign's maps. Throws InputError, naming the file, if it has none or cannot be read.
void show_campaign(Host& host, const std::filesystem::path& path);

bool is_in_campaign(const Workspace& workspace);
void show_own_campaign(Workspace& workspace);

} // namespace farsight::ui
