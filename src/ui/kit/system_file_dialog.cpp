#include <memory>

#include "ui/kit/file_dialog.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {
namespace {

namespace fs = std::filesystem;

// Stands in our window while the desktop's dialog is open.
class SystemFileDialog {
public:
    SystemFileDialog(FileRequest request, fs::path& last_folder, DialogStack& dialogs)
        : request_(std::move(request)),
          last_folder_(&last_folder),
          dialogs_(&dialogs),
          chooser_(std::make_shared<FileChooser>(question_of(request_, last_folder))) {}

    bool available() const { return chooser_->state() != FileChooser::State::unavailable; }

    bool operator()() {
        note("Choose in your desktop's file dialog. It may be behind this window.");
        const bool cancel = dialog_buttons(nullptr) == DialogAnswer::cancel;
        const bool switches = third_button("Choose here");
        const FileChooser::State state = chooser_->state();
        if (switches || state == FileChooser::State::unavailable) {
            dialogs_->show(file_dialog(request_, *last_folder_));
            return true;
        }
        if (state == FileChooser::State::chosen) answer(chooser_->path());
        return cancel || state != FileChooser::State::open;
    }

private:
    void answer(const fs::path& typed) {
        *last_folder_ = typed.parent_path();
        const fs::path path = with_extension(request_, typed);
        std::error_code error;
        if (path == typed || !fs::exists(path, error)) return request_.chosen(path);
        // The desktop's dialog has not asked about replacing this name, and ours will.
        request_.start = path;
        dialogs_->show(file_dialog(request_, *last_folder_));
    }

    FileRequest request_;
    fs::path* last_folder_;
    DialogStack* dialogs_;
    std::shared_ptr<FileChooser> chooser_;
};

} // namespace

Dialog system_file_dialog(FileRequest request, fs::path& last_folder, DialogStack& dialogs) {
    SystemFileDialog dialog(request, last_folder, dialogs);
    if (!dialog.available()) return file_dialog(std::move(request), last_folder);
    return {request.title, std::move(dialog)};
}

} // namespace farsight::ui
