#include "save/save_lni.h"

#include "platform/paths.h"
#include "storage/backups.h"
#include "world/lni_project.h"

namespace farsight {
namespace {

bool is_lni_project(const Document& document) {
    return document.map() && !document.path.empty() &&
           (dynamic_cast<const LniProject*>(document.files.get()) || lni_map_folder(document.path));
}

// The marker's place counts, whatever is there now.
std::optional<std::filesystem::path> project_folder_at(const std::filesystem::path& target) {
    if (target.filename() != ".w3x") return lni_map_folder(target);
    const std::filesystem::path root = resolved_target(target).parent_path();
    const std::optional<std::filesystem::path> folder = lni_map_folder(root);
    return folder ? folder : lni_map_folder(target);
}

} // namespace

std::filesystem::path target_within_lni_project(const Document& document, const std::filesystem::path& target) {
    if (!is_lni_project(document)) {
        const std::optional<std::filesystem::path> folder = document.map() ? project_folder_at(target) : std::nullopt;
        if (folder && !is_same_place(original_of_backup(resolved_target(document.path)), *folder))
            fail(
                "this belongs to a w3x2lni project, whose tables and resources would mix with this map; choose another "
                "name");
        return folder.value_or(target);
    }
    if (!is_same_place(lni_map_folder(target).value_or(target), document.path)) {
        fail(
            "a w3x2lni project is saved only in its place, because a copy would lack most of its tables and its "
            "triggers; pack it with w3x2lni");
    }
    return document.path;
}

void keep_to_lni_map_folder(const Document& map, MapDraft& draft, Warnings& warnings) {
    if (!is_lni_project(map)) return;
    Warnings seen_at_opening;
    const LniProject project(map.path, seen_at_opening);
    std::erase_if(draft.contents.names, [&](const std::string& name) {
        const std::optional<std::string> place = project.place_outside_map(name);
        if (place && draft.changes.written->contains(name) && try_read(*draft.files, name) != try_read(project, name))
            warnings.add("the change to {} was not saved, because w3x2lni keeps it in {}", name, *place);
        return place.has_value();
    });
}

} // namespace farsight
