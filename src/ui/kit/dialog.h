#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace farsight::ui {

// A modal dialog. Its state lives in `draw`, which draws what is below the title and returns true to close it.
struct Dialog {
    std::string title;
    std::function<bool()> draw;
    float width = 440;
};

// Some words and an OK button. Tests find the words under "failure".
Dialog failure_dialog(std::string title, std::string cause, std::string advice = {});

// Only the newest dialog shows; when it closes, the one below comes back.
class DialogStack {
public:
    // Takes the place of any with the same title.
    void show(Dialog dialog);
    void close_all();
    bool empty() const { return dialogs_.empty(); }
    // Every frame. A dialog that throws is closed.
    void draw();

private:
    std::vector<std::shared_ptr<Dialog>> dialogs_;
    std::shared_ptr<Dialog> on_screen_;
};

} // namespace farsight::ui
