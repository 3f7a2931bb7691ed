#include "ui/shell/settings.h"

namespace farsight::ui {

void Settings::add_recent(const std::string& path) {
    std::vector<std::string> newer{path};
    for (const std::string& older : recent) {
        if (older != path && newer.size() < most_recent) newer.push_back(older);
    }
    recent = std::move(newer);
}

} // namespace farsight::ui
