#include "edit/import_references.h"

#include <fmt/ranges.h>

#include "core/text.h"
#include "edit/imports.h"
#include "formats/map_info.h"
#include "storage/file_kind.h"
#include "world/map_types.h"
#include "world/object_schema.h"
#include "world/script_link.h"

namespace farsight {
namespace {

struct Renaming {
    const std::string& from;
    const std::string& to;

    // The game finds a model or a texture whatever extension it is asked for with, or with none.
    std::optional<std::string> new_path(std::string_view path) const {
        if (fold_name(path) == fold_name(from)) return to;
        const FileKind kind = file_kind_of(from);
        const bool swapped = (kind == FileKind::model || kind == FileKind::texture) &&
                             (extension_of(path).empty() || file_kind_of(path) == kind || extension_of(path) == ".tif");
        if (!swapped || fold_name(without_extension(path)) != fold_name(without_extension(from))) return std::nullopt;
        return fmt::format("{}{}", without_extension(to), path.substr(without_extension(path).size()));
    }

    // True if it changed.
    bool apply_to_list(std::string& list) const {
        std::vector<std::string> items;
        bool changed = false;
        for (const std::string_view item : new_path(list) ? std::vector<std::string_view>{list} : split(list, ',')) {
            const std::optional<std::string> renamed = new_path(trim(item));
            changed = changed || renamed;
            items.push_back(renamed.value_or(std::string(item)));
        }
        if (changed) list = fmt::format("{}", fmt::join(items, ","));
        return changed;
    }

    // The paths are fields of a fixed size, so every other byte of the model stays.
    bool apply_to_model(Bytes& model) const {
        constexpr std::size_t record_size = 268;
        constexpr std::size_t path_size = 260;
        ByteReader reader(model);
        bool changed = false;
        if (!reader.accept("MDLX")) return false;
        while (reader.remaining() >= 8) {
            const auto tag = reader.read<FourCC>();
            const std::size_t size = std::min<std::size_t>(reader.read<u32>(), reader.remaining());
            for (std::size_t at = 0; tag == FourCC("TEXS") && at + record_size <= size; at += record_size) {
                const std::span field = std::span(model).subspan(reader.position() + at + 4, path_size);
                const std::optional<std::string> path = new_path(trim(ByteReader(field).read_fixed_string(path_size)));
                if (!path || path->size() >= path_size) continue;
                std::fill(std::ranges::copy(as_bytes(*path), field.begin()).out, field.end(), 0);
                changed = true;
            }
            reader.skip(size);
        }
        return changed;
    }
};

// A type's name may well be that of its model.
bool is_name_field(const ObjectChange& change) {
    return change.field.text().ends_with("nam");
}

void rename_in_object_data(EditSession& session, const Renaming& renaming, const std::string& file) {
    const auto* stored = session.document().part<ObjectData>(file);
    if (!stored) return;
    ObjectData data = *stored;
    bool changed = false;
    for (auto* definitions : {&data.stock, &data.custom}) {
        for (ObjectDefinition& definition : *definitions) {
            for (ObjectChange& change : definition.changes) {
                if (is_name_field(change)) continue;
                if (auto* text = std::get_if<std::string>(&change.value)) changed |= renaming.apply_to_list(*text);
            }
        }
    }
    if (changed) session.set_part(std::move(data), file);
}

bool script_names_file(const MapScript& script, const Renaming& renaming) {
    for (u32 i = 0; i < script.tokens().size(); ++i) {
        if (script.tokens()[i].kind != ScriptToken::Kind::string) continue;
        if (renaming.new_path(script.string({i, i + 1}).value_or(""))) return true;
    }
    return false;
}

} // namespace

std::vector<std::string> types_naming_file(const Document& map, const std::string& file) {
    const Renaming unchanged{file, file};
    std::vector<std::string> types;
    for (std::size_t kind = 0; kind < object_kind_names.size(); ++kind) {
        for (const MapType& type : map_types(map, static_cast<ObjectFile>(kind))) {
            std::string name;
            bool names_file = false;
            for (const ObjectChange* change : type.changes) {
                const auto* text = std::get_if<std::string>(&change->value);
                if (text && is_name_field(*change)) name = map.text(*text) + " ";
                if (std::string list = text && !is_name_field(*change) ? *text : ""; unchanged.apply_to_list(list))
                    names_file = true;
            }
            if (names_file) types.push_back(fmt::format("{} {}({})", object_kind_names[kind], name, type.id.text()));
        }
    }
    return types;
}

void follow_renamed_import(EditSession& session, const std::string& from, const std::string& to) {
    const Document& map = session.document();
    const Renaming renaming{from, to};
    for (std::size_t kind = 0; kind < object_kind_names.size(); ++kind) {
        for (const std::string& file : object_files_of(static_cast<ObjectFile>(kind)))
            rename_in_object_data(session, renaming, file);
    }
    if (const auto path = map.info() ? renaming.new_path(map.info()->loading_model) : std::nullopt) {
        MapInfo info = *map.info();
        info.loading_model = *path;
        session.set_part(std::move(info));
    }
    for (const ImportedFile& file :
         is_picture(file_kind_of(from)) ? imported_files(map) : std::vector<ImportedFile>()) {
        if (extension_of(file.name) != ".mdx") continue;
        Bytes model = read_import(map, file.name);
        if (renaming.apply_to_model(model)) session.set_file(file.name, std::move(model));
    }
    if (const ScriptLink* link = script_link(map); link && script_names_file(link->script->code, renaming))
        session.notice_once(fmt::format("The map's script names {}. Change that to {} in its triggers.", from, to));
}

} // namespace farsight
