#include <fmt/format.h>
#include <fmt/ranges.h>

#include "audit/audit.h"
#include "core/text.h"
#include "edit/import_references.h"
#include "edit/imports.h"
#include "edit/object_types.h"
#include "platform/paths.h"
#include "storage/file_kind.h"
#include "storage/outputs.h"
#include "ui/map/art_watch.h"
#include "ui/map/form.h"
#include "ui/map/import_preview.h"
#include "ui/map/search_list.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/tools/place_tool.h"

namespace farsight::ui {
namespace {

constexpr std::size_t most_users_shown = 8;

// `bring` gives the model's name in the map.
void place_as_doodad(Workspace& workspace, const char* step, const std::function<std::string(EditSession&)>& bring) {
    FourCC type;
    const bool done = workspace.open.edit(step, [&](EditSession& session) {
        const std::string name = bring(session);
        ObjectSchemas schemas(workspace.document.assets);
        type = doodad_for_model(session, schemas, name);
    });
    if (done) start_placing(workspace, PlacementKind::doodad, type);
}

class ImportsPanel final : public Panel {
public:
    explicit ImportsPanel(Workspace& workspace) : form_(workspace), watch_(workspace.document.path) {}

    void update(Workspace& workspace, bool in_front) override {
        form_.update();
        watch_.update(workspace.open);
        if (survey_.done()) users_ = survey_.take().users;
        if (!in_front) return;
        if (survey_.under_way()) workspace.host.stay_awake();
        refresh(workspace);
    }

    bool take_dropped(Workspace& workspace, const std::filesystem::path& path) override {
        const FileKind kind = file_kind_of(to_utf8(path));
        if (kind == FileKind::model) {
            place_as_doodad(workspace, "Import model", [&](EditSession& session) {
                return chosen_ = import_file(session, path, usual_import_name(path)).name;
            });
        } else if (kind == FileKind::texture || kind == FileKind::sound) {
            add(workspace, path, usual_import_name(path));
            workspace.host.show_panel("Imports");
        }
        return kind == FileKind::model || kind == FileKind::texture || kind == FileKind::sound;
    }

    void draw(Workspace& workspace) override {
        if (primary_button("Import a file…", -1)) choose_import(workspace);
        field("Imports", fmt::format("{}, {}", counted(files_.size(), "file"), bytes_text(total_)));
        const float height = std::max(ImGui::GetContentRegionAvail().y - px(310), px(110));
        if (const auto index = list_.draw("Search imports", height, index_)) chosen_ = files_[*index].name;
        if (index_) return draw_chosen(workspace, files_[*index_].name);
        note("Drop a model on the window to import it with its textures, and place it.");
    }

    void choose_import(Workspace& workspace) {
        workspace.host.choose_file(
            {.title = "Import a file", .chosen = [this, &workspace](const std::filesystem::path& path) {
                 add(workspace, path, usual_import_name(path));
             }});
    }

private:
    void add(Workspace& workspace, const std::filesystem::path& path, const std::string& name) {
        workspace.open.edit("Import", [&](EditSession& session) { chosen_ = import_file(session, path, name).name; });
    }

    void refresh(Workspace& workspace) {
        const Document& map = workspace.document;
        const bool new_files = std::exchange(assets_, map.assets) != map.assets;
        const bool new_types = std::exchange(catalogue_, map.catalogue) != map.catalogue;
        if (new_files) {
            files_ = imported_files(map);
            total_ = 0;
            std::vector<SearchList::Row> rows;
            for (const ImportedFile& file : files_) {
                const std::string_view own = file_name_of(file.name);
                const std::string_view folder = std::string_view(file.name).substr(0, file.name.size() - own.size());
                rows.push_back({static_cast<u32>(rows.size()), fmt::format("{}  |cff929baa{}|r", own, folder),
                                bytes_text(file.size)});
                total_ += file.size;
            }
            list_.set_rows(std::move(rows));
        }
        if (new_files || new_types) {
            users_.reset();
            survey_.start(import_audit_of(map));
        }
        if (std::exchange(shown_, chosen_) == chosen_ && !new_files && !new_types) return;
        const auto found = std::ranges::find(files_, fold_name(chosen_),
                                             [](const ImportedFile& file) { return fold_name(file.name); });
        index_ = found == files_.end() ? std::nullopt : std::optional(static_cast<u32>(found - files_.begin()));
        preview_ = index_ ? preview_of_import(workspace, chosen_) : ImportPreview();
        types_ = index_ ? types_naming_file(map, chosen_) : std::vector<std::string>();
    }

    void draw_chosen(Workspace& workspace, const std::string& name) {
        ImGui::PushID(name.c_str());
        form_.path("Path in the map", name, [this, name](EditSession& session, const std::string& renamed) {
            rename_import(session, name, renamed);
            chosen_ = renamed;
        });
        ImGui::PopID();
        const std::string_view clicked = file_kind_of(name) == FileKind::model
                                             ? button_row({"Place", "Replace…", "Export…", "Remove"})
                                             : button_row({"Replace…", "Export…", "Remove"});
        field("Used by", users_text(name));
        if (!preview_.picture.empty()) preview_.picture.draw({ImGui::GetContentRegionAvail().x, px(150)});
        note(preview_.caption);
        report("preview", preview_.caption);

        if (clicked == "Place") place_as_doodad(workspace, "Make a doodad", [&](EditSession&) { return name; });
        if (clicked == "Remove")
            workspace.open.edit("Remove import", [&](EditSession& session) { remove_imports(session, {&name, 1}); });
        if (clicked == "Replace…") {
            workspace.host.choose_file({.title = "Replace " + name,
                                        .extensions = {extension_of(name)},
                                        .chosen = [this, &workspace, name](const std::filesystem::path& path) {
                                            add(workspace, path, name);
                                        }});
        }
        if (clicked == "Export…") {
            workspace.host.choose_file({.kind = FileRequest::Kind::save,
                                        .title = "Export " + name,
                                        .start = to_path(file_name_of(name)),
                                        .chosen = [&workspace, name](const std::filesystem::path& path) {
                                            write_output(path, read_import(workspace.document, name));
                                            workspace.host.notify("Exported " + to_utf8(path));
                                        }});
        }
    }

    std::string users_text(const std::string& name) const {
        if (!users_) return "Looking…";
        std::vector<std::string> users = types_;
        if (const auto found = users_->find(fold_name(name)); found != users_->end()) {
            for (const std::string& file : found->second) {
                // The types say more than the name of their file.
                if (types_.empty() || !extension_of(file).starts_with(".w3")) users.emplace_back(file_name_of(file));
            }
        }
        return users.empty() ? "No reference found" : some_of(users, most_users_shown);
    }

    Form form_;
    ArtWatch watch_;
    std::shared_ptr<const Assets> assets_;
    std::shared_ptr<const Catalogue> catalogue_;
    std::vector<ImportedFile> files_;
    u64 total_ = 0;
    SearchList list_;
    Job<ImportAudit> survey_;
    std::optional<ImportAudit::Users> users_;

    std::string chosen_;
    std::string shown_; // the name that the rest was made for
    std::optional<u32> index_;
    ImportPreview preview_;
    std::vector<std::string> types_;
};

} // namespace

std::unique_ptr<Panel> make_imports_panel(Workspace& workspace) {
    return std::make_unique<ImportsPanel>(workspace);
}

void choose_import(Workspace& workspace) {
    workspace.host.show_panel("Imports");
    if (auto* panel = dynamic_cast<ImportsPanel*>(workspace.panel("Imports"))) panel->choose_import(workspace);
}

} // namespace farsight::ui
