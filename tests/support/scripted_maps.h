#pragma once

#include "save/derived_files.h"
#include "support/edit_steps.h"
#include "world/map_files.h"

namespace farsight::test {

// With the script and the other files that follow from the edits.
inline std::shared_ptr<const Source> files_to_save(const Document& map) {
    Warnings warnings;
    return layered(changes_to_save(map, map.files, warnings), map.files);
}

inline Document saved_in_memory(const Document& map) {
    return open_files(files_to_save(map));
}

// A new map after the steps of an edit script, and a save.
inline Document new_map_after(const NewMap& settings, std::string_view steps) {
    Document map = open_files(new_map_files(settings));
    EditSession session(map);
    run_steps(session, steps);
    return saved_in_memory(map);
}

inline std::string text_in(const Document& map, std::string_view file) {
    return std::string(as_text(map.files->read(file).value()));
}

// As if another program had changed that one file, and no other.
inline Document with_file(const Document& map, const std::string& file, std::optional<Bytes> bytes) {
    FileChanges changes;
    bytes ? changes.written->add(file, std::move(*bytes)) : changes.removed.push_back(file);
    return open_files(layered(changes, map.files));
}

inline std::string with_first_replaced(std::string text, std::string_view old, std::string_view fresh) {
    INFO(old);
    REQUIRE(text.find(old) != std::string::npos);
    return text.replace(text.find(old), old.size(), fresh);
}

inline Document with_script_text(const Document& map, std::string_view old, std::string_view fresh) {
    const std::string file = map.files->contains("war3map.lua") ? "war3map.lua" : "war3map.j";
    const std::string text = with_first_replaced(text_in(map, file), old, fresh);
    return with_file(map, file, Bytes(text.begin(), text.end()));
}

// Every map of the corpus, in whichever of its folders.
inline std::vector<std::filesystem::path> all_corpus_maps() {
    std::vector<std::filesystem::path> paths;
    for (const char* folder : {"maps", "merge", "scenes", "scripted"}) {
        for (const auto& entry : std::filesystem::directory_iterator(corpus(folder))) {
            if (entry.path().extension() != ".jpg") paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

} // namespace farsight::test
