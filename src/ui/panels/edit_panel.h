#pragma once

#include <string_view>
#include <vector>

#include "ui/panels/panel.h"

namespace farsight::ui {

// The tools of the tool table, and the options of the one that is chosen.
class EditPanel final : public Panel {
public:
    explicit EditPanel(Workspace& workspace);
    ~EditPanel() override;

    void draw(Workspace& workspace) override;
    void update(Workspace& workspace, bool in_front) override;
    Tool* tool() override { return tools_[chosen_].get(); }

    void choose(std::string_view title);

private:
    std::vector<const char*> titles_;
    std::vector<std::unique_ptr<Tool>> tools_;
    int chosen_ = 0;
};

} // namespace farsight::ui
