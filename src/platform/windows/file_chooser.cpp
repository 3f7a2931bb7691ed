#include "platform/file_chooser.h"

#include "platform/windows/win32.h"
// These need windows.h first.
#include <fmt/format.h>
#include <shlobj.h>
#include <wrl/client.h>

#include <array>
#include <atomic>
#include <thread>

#include "platform/user_folders.h"

namespace farsight {
namespace {

using Microsoft::WRL::ComPtr;

// Shared by the window's thread and the dialog's, which may outlast the FileChooser for a moment.
struct Conversation {
    std::atomic<FileChooser::State> state = FileChooser::State::open;
    std::atomic<bool> abandoned = false;
    std::filesystem::path answer; // set before the state
    IFileDialog* dialog = nullptr;
};

ComPtr<IShellItem> shell_item_of(std::filesystem::path folder) {
    ComPtr<IShellItem> item;
    std::error_code error;
    folder = std::filesystem::absolute(folder, error).make_preferred();
    if (!error) ::SHCreateItemFromParsingName(folder.c_str(), nullptr, IID_PPV_ARGS(item.GetAddressOf()));
    return item;
}

void put_question(IFileDialog& dialog, const FileQuestion& question) {
    FILEOPENDIALOGOPTIONS options = 0;
    dialog.GetOptions(&options);
    options |= FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR;
    if (question.kind == FileQuestion::Kind::folder) options |= FOS_PICKFOLDERS;
    if (question.kind == FileQuestion::Kind::save) options |= FOS_OVERWRITEPROMPT;
    dialog.SetOptions(options);
    dialog.SetTitle(win32::wide(question.title).c_str());
    if (!question.name.empty()) dialog.SetFileName(question.name.c_str());
    if (const auto start = shell_item_of(question.folder); start.Get()) dialog.SetFolder(start.Get());
    if (const auto maps = shell_item_of(game_maps_folder()); maps.Get()) dialog.AddPlace(maps.Get(), FDAP_TOP);
    if (question.extensions.empty() || question.kind == FileQuestion::Kind::folder) return;
    const std::wstring patterns = win32::wide(fmt::format("*{}", fmt::join(question.extensions, ";*")));
    const std::array<COMDLG_FILTERSPEC, 2> filters{{{patterns.c_str(), patterns.c_str()}, {L"All files", L"*"}}};
    dialog.SetFileTypes(filters.size(), filters.data());
    dialog.SetDefaultExtension(win32::wide(question.extensions.front().substr(1)).c_str());
}

FileChooser::State show_dialog(const FileQuestion& question, HWND owner, Conversation& conversation) {
    ComPtr<IFileDialog> dialog;
    const CLSID& kind = question.kind == FileQuestion::Kind::save ? CLSID_FileSaveDialog : CLSID_FileOpenDialog;
    if (FAILED(::CoCreateInstance(kind, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(dialog.GetAddressOf()))))
        return FileChooser::State::unavailable;
    put_question(*dialog.Get(), question);

    // Only its own thread may close the dialog, and a timer carries no data.
    static thread_local Conversation* current = nullptr;
    current = &conversation;
    conversation.dialog = dialog.Get();
    const UINT_PTR timer = ::SetTimer(nullptr, 0, 50, [](HWND, UINT, UINT_PTR, DWORD) {
        if (current->abandoned) current->dialog->Close(HRESULT_FROM_WIN32(ERROR_CANCELLED));
    });
    const HRESULT shown = dialog->Show(owner);
    ::KillTimer(nullptr, timer);
    if (shown == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return FileChooser::State::cancelled;

    ComPtr<IShellItem> item;
    wchar_t* text = nullptr;
    if (FAILED(shown) || FAILED(dialog->GetResult(&item)) || FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &text)))
        return FileChooser::State::unavailable;
    conversation.answer = win32::take_shell_path(text);
    return FileChooser::State::chosen;
}

} // namespace

struct FileChooser::Dialog : Conversation {};

FileChooser::FileChooser(const FileQuestion& question) : dialog_(std::make_shared<Dialog>()) {
    // Not joined, since a dialog that closes waits for the thread of its owner.
    std::thread([question, owner = ::GetActiveWindow(), conversation = dialog_] {
        const bool ready = SUCCEEDED(::CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED));
        conversation->state = ready ? show_dialog(question, owner, *conversation) : State::unavailable;
        if (ready) ::CoUninitialize();
    }).detach();
}

FileChooser::~FileChooser() {
    dialog_->abandoned = true;
}

FileChooser::State FileChooser::state() {
    const State now = dialog_->state;
    if (now == State::chosen) path_ = dialog_->answer;
    return now;
}

} // namespace farsight
