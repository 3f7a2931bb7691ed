#include "compare/loose_files.h"

#include "compare/script_merge.h"
#include "core/parallel.h"
#include "core/text.h"
#include "formats/map_lists.h"
#include "storage/map_names.h"
#include "world/lni_project.h"
#include "world/map_files.h"

namespace farsight {
namespace {

bool is_compared_in_place(std::string_view name, const Map& map) {
    return name == "war3map.w3e" || name == "war3map.wpm" || (name == "war3map.doo" && map.doodad_layout.complete) ||
           (name == "war3mapunits.doo" && map.unit_layout.complete);
}

// An entry may leave out the folder that imports go to.
bool lists_one_of(const Import& entry, const FileNames& names) {
    const std::string path = fold_name(entry.path);
    return names.contains(path) || names.contains("war3mapimported/" + path);
}

} // namespace

bool is_derived_file(std::string_view name) {
    return name == "war3map.shd" || name == "war3map.mmp" || name == "war3map.imp" ||
           without_extension(name) == "war3mapmap";
}

LooseFiles::LooseFiles(const Document& map, const FileNames& with_records) : files_(current_files(map)) {
    // Most of what these hold is not read, and would otherwise pass for unchanged.
    if (const auto* project = dynamic_cast<const LniProject*>(map.files.get()))
        files_ = layered(project->text_files(), files_);
    MapNames all = names_in_map(*files_);
    unnamed_ = all.unnamed;
    for (std::string& name : all.names) {
        std::string key = fold_name(name);
        if (!with_records.contains(key) && !is_compared_in_place(key, *map.map()))
            names_.emplace(std::move(key), std::move(name));
    }
}

std::optional<Bytes> LooseFiles::read(const std::string& folded_name) const {
    return in_file(files_->describe() + ": " + folded_name, [&] { return files_->read(folded_name); });
}

std::vector<std::string> LooseFiles::differing(const LooseFiles& other) const {
    FileNames both;
    for (const LooseFiles* side : {this, &other}) {
        for (const auto& [key, name] : side->names_) both.insert(key);
    }
    const std::vector<std::string> keys(both.begin(), both.end());
    std::vector<u8> differs(keys.size());
    parallel_for(keys.size(), [&](std::size_t i) {
        const auto readable = [&](const LooseFiles& side) {
            try {
                return side.files_->read(keys[i]);
            } catch (const InputError&) {
                return std::optional<Bytes>(); // damage that both have is no difference
            }
        };
        differs[i] = files_->size_of(keys[i]) != other.files_->size_of(keys[i]) || readable(*this) != readable(other);
    });
    std::vector<std::string> found;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (differs[i]) found.push_back(keys[i]);
    }
    return found;
}

bool reads_the_same(const std::string& folded_name, const std::optional<Bytes>& a, const std::optional<Bytes>& b) {
    if (a == b) return true;
    if (!a || !b || !is_text(as_text(*a)) || !is_text(as_text(*b))) return false;
    const auto plain = is_script_file(folded_name) ? without_date : with_line_feeds;
    return plain(as_text(*a)) == plain(as_text(*b));
}

void take_files(EditSession& session, const Document& source, const LooseFiles& files,
                const std::vector<std::string>& folded_names) {
    std::vector<std::string> removed;
    for (const std::string& key : folded_names) {
        if (std::optional<Bytes> bytes = files.read(key)) {
            session.set_file(files.names().at(key), std::move(*bytes));
        } else {
            removed.push_back(key);
        }
    }
    session.remove_files(removed);

    const Document& map = session.document();
    const Part* stored = map.map()->content.part("war3map.imp");
    if (folded_names.empty() || (stored && !stored->whole)) return;
    const FileNames taken(folded_names.begin(), folded_names.end());
    ImportFile imports = map.part<ImportFile>() ? *map.part<ImportFile>() : ImportFile();
    FileNames listed;
    std::erase_if(imports.list, [&](const Import& entry) {
        const std::string path = fold_name(entry.path);
        const bool gone = lists_one_of(entry, taken) && !files.names().contains(path) &&
                          !files.names().contains("war3mapimported/" + path);
        if (!gone) listed.insert(path);
        return gone;
    });
    for (const Import& entry : source.imports()) {
        if (lists_one_of(entry, taken) && listed.insert(fold_name(entry.path)).second) imports.list.push_back(entry);
    }
    if (!std::ranges::equal(imports.list, map.imports())) session.set_part(std::move(imports));
}

} // namespace farsight
