#pragma once

#include <functional>
#include <string>
#include <vector>

namespace farsight {
struct Document;
struct Placement;
} // namespace farsight

namespace farsight::ui {

class Workspace;

// They are given a copy of the first selected object.
using SectionRows = std::function<void(Workspace&, const Placement&)>;

struct InspectorSection {
    const char* title;
    SectionRows rows;
    bool (*applies)(const Document&, const Placement&) = nullptr; // null: to every object
};

// Made anew for each document, so that rows may keep state.
std::vector<InspectorSection> inspector_table();

// For the widget that was just drawn: changes every selected object that is of the first one's kind.
void set_selected(Workspace& workspace, std::string step_name, const std::function<void(Placement&)>& change);

} // namespace farsight::ui
