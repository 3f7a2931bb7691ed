#include "ui/kit/file_dialog.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
    std::error_code error;
    return fs::is_directory(path, error);
}

bool is_there(const fs::path& path) {
    std::error_code error;
    return fs::exists(path, error);
}

bool holds_a_map(const fs::path& folder) {
    const bool is_w3x2lni_project = is_there(folder / "map/war3map.w3e") && is_there(folder / "table");
    return is_w3x2lni_project || is_there(folder / "war3map.w3e");
}

class FileDialog {
public:
    FileDialog(FileRequest request, fs::path& last_folder);

    bool operator()();

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
        bool is_map_folder = false;
        std::uintmax_t size = 0;
    };

    void enter(const fs::path& path);
    void draw_places();
    // Returns true if the user confirmed the name.
    bool draw_entries();
    DialogAnswer draw_name_row();
    std::optional<fs::path> resolve_name();

    FileRequest request_;
    fs::path* last_folder_;
    fs::path folder_;
    fs::path maps_folder_ = game_maps_folder();
    bool focus_name_ = true;
    std::vector<Entry> entries_;
    std::string name_;
    std::string problem_;
    fs::path replacing_; // the existing file that the user has been asked about
    std::string name_asked_about_;
};

FileDialog::FileDialog(FileRequest request, fs::path& last_folder)
    : request_(std::move(request)), last_folder_(&last_folder) {
    const FileQuestion question = question_of(request_, last_folder);
    name_ = to_utf8(question.name);
    enter(question.folder);
}

void FileDialog::enter(const fs::path& path) {
    std::error_code error;
    folder_ = fs::absolute(path, error).lexically_normal();
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    *last_folder_ = folder_;
    entries_.clear();
    const auto& extensions = request_.extensions;
    for (fs::directory_iterator item(folder_, error); !error && item != fs::directory_iterator();
         item.increment(error)) {
        std::error_code ignored;
        Entry entry{.name = to_utf8(item->path().filename()), .is_folder = item->is_directory(ignored)};
        const bool listed = request_.kind != FileRequest::Kind::folder &&
                            (extensions.empty() || std::ranges::count(extensions, extension_of(entry.name)) > 0);
        // Wine and Steam keep games below hidden folders.
        const bool hidden = entry.name.starts_with('.') && request_.kind != FileRequest::Kind::folder;
        if (hidden || (!entry.is_folder && !listed)) continue;
        entry.is_map_folder = entry.is_folder && holds_a_map(item->path());
        if (item->is_regular_file(ignored)) entry.size = item->file_size(ignored);
        entries_.push_back(std::move(entry));
    }
    problem_ = error ? fmt::format("{}: {}", to_utf8(folder_), error.message()) : "";
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        return std::pair(!entry.is_folder || entry.is_map_folder, lower(entry.name));
    });
}

bool FileDialog::operator()() {
    draw_places();
    const bool picked = draw_entries();
    const DialogAnswer answer = draw_name_row();
    if (!problem_.empty()) note(problem_, Tone::warning);
    report("file problem", problem_);

    if (answer == DialogAnswer::cancel) return true;
    const std::optional<fs::path> path = picked || answer == DialogAnswer::accept ? resolve_name() : std::nullopt;
    if (path) request_.chosen(*path);
    return path.has_value();
}

void FileDialog::draw_places() {
    if (button("Up")) enter(folder_.parent_path());
    ImGui::SameLine(0, px(4));
    if (button("Home")) enter(home_folder());
    if (!maps_folder_.empty()) {
        ImGui::SameLine(0, px(4));
        if (button("Game maps")) enter(maps_folder_);
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    // The end of a long path says the most.
    std::string shown = to_utf8(folder_);
    for (std::size_t slash = 0; ImGui::CalcTextSize(shown.c_str()).x > ImGui::GetContentRegionAvail().x - px(12) &&
                                (slash = shown.find_first_of("/\\", 4)) != shown.npos;)
        shown = "…" + shown.substr(slash);
    text(shown, Tone::dim);
}

bool FileDialog::draw_entries() {
    bool confirmed = false;
    fs::path entering;
    ImGui::PushID(to_utf8(folder_).c_str());
    begin_list("entries", std::clamp(ImGui::GetIO().DisplaySize.y - px(260), px(80), px(360)));
    if (entries_.empty()) text("Nothing here to choose", Tone::dim);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            const bool passage = entry.is_folder && !entry.is_map_folder;
            const std::string detail = passage ? "folder" : entry.is_folder ? "map folder" : bytes_text(entry.size);
            const bool keeps_name = passage && request_.kind == FileRequest::Kind::save;
            if (list_row(entry.name + (passage ? "/" : ""), detail, entry.name == name_) && !keeps_name)
                name_ = entry.name;
            if (!ImGui::IsItemHovered() || !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) continue;
            if (passage) entering = folder_ / to_path(entry.name);
            if (!keeps_name) name_ = passage ? "" : entry.name;
            confirmed = !passage;
        }
    }
    ImGui::EndChild();
    ImGui::PopID();
    if (!entering.empty()) enter(entering);
    return confirmed;
}

DialogAnswer FileDialog::draw_name_row() {
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    search_box("Name or path", name_);

    constexpr std::array verbs{"Open", "Save", "Choose"};
    const bool replacing = !replacing_.empty() && name_ == name_asked_about_;
    const DialogAnswer answer = dialog_buttons(replacing ? "Replace" : verbs[static_cast<int>(request_.kind)]);
    return pressed_in_dialog(Key::enter) ? DialogAnswer::accept : answer;
}

std::optional<fs::path> FileDialog::resolve_name() {
    using Kind = FileRequest::Kind;
    focus_name_ = true;
    const Kind kind = request_.kind;
    // File managers copy paths with quotes around them.
    if (name_.size() > 1 && name_.starts_with('"') && name_.ends_with('"')) name_ = name_.substr(1, name_.size() - 2);
    if (name_.empty() && kind == Kind::save) return {};
    fs::path path = name_ == "~" || name_.starts_with("~/") ? home_folder().concat(to_path(name_.substr(1)).native())
                                                            : folder_ / to_path(name_);
    path = path.lexically_normal();
    if (!path.has_filename()) path = path.parent_path();

    if (kind == Kind::folder && is_folder(path)) return path;
    if (is_folder(path) && !holds_a_map(path)) {
        name_.clear();
        enter(path);
        return {};
    }
    if (kind == Kind::open && is_there(path)) return path;
    if (kind != Kind::save || !is_folder(path.parent_path())) {
        problem_ = fmt::format("There is no {} {}", kind == Kind::open ? "file" : "folder",
                               to_utf8(kind == Kind::save ? path.parent_path() : path));
        return {};
    }
    path = with_extension(request_, path);
    if (!is_there(path) || replacing_ == path) return path;
    replacing_ = path;
    name_asked_about_ = name_;
    problem_ = fmt::format("{} exists already. Replace it?", to_utf8(path.filename()));
    return {};
}

} // namespace

FileQuestion question_of(const FileRequest& request, const fs::path& last_folder) {
    FileQuestion question{request.kind, request.title, request.extensions};
    fs::path start = request.start;
    const bool names_a_file = !start.empty() && (!is_folder(start) || holds_a_map(start));
    if (names_a_file && request.kind != FileRequest::Kind::folder) {
        if (request.kind == FileRequest::Kind::save) question.name = start.filename();
        start = start.parent_path();
    }
    std::error_code error;
    const std::array candidates{start, last_folder, game_maps_folder(), fs::current_path(error), home_folder()};
    const auto found = std::ranges::find_if(candidates, is_folder);
    question.folder = found == candidates.end() ? candidates.back() : *found;
    return question;
}

fs::path with_extension(const FileRequest& request, fs::path path) {
    const auto& extensions = request.extensions;
    const bool complete = extensions.empty() || std::ranges::count(extensions, extension_of(to_utf8(path))) > 0;
    return request.kind != FileRequest::Kind::save || complete || is_folder(path) ? path
                                                                                  : path.concat(extensions.front());
}

Dialog file_dialog(FileRequest request, fs::path& last_folder) {
    std::string title = request.title;
    return {std::move(title), FileDialog(std::move(request), last_folder), 680};
}

} // namespace farsight::ui
