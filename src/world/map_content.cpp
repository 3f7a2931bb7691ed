#include "world/map_content.h"

#include "core/parallel.h"
#include "core/text.h"
#include "storage/source.h"
#include "world/map_parts.h"

namespace farsight {

MapContent::MapContent(const Source& files, const MapTerrain& terrain, Warnings& warnings) {
    const std::span<const PartFormat> formats = part_formats();
    std::vector<Part> found(formats.size());
    std::vector<Warnings> damage(formats.size());
    parallel_for(formats.size(), [&](std::size_t i) {
        const std::string& name = formats[i].file;
        try {
            if (std::optional<Bytes> bytes = files.read(name))
                found[i] = part_from_bytes(name, std::move(*bytes), terrain, damage[i]);
        } catch (const InputError& error) {
            damage[i].add("{}: {}; the file is left as it is", name, error.what());
            found[i] = {.name = name, .whole = false};
        }
    });
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (std::string& message : damage[i].messages()) warnings.add_text(std::move(message));
        if (!found[i].name.empty()) parts_[fold_name(formats[i].file)] = std::move(found[i]);
    }
}

const Part* MapContent::part(std::string_view file) const {
    const auto found = parts_.find(fold_name(file));
    return found == parts_.end() ? nullptr : &found->second;
}

void MapContent::swap(Part& other) {
    Part& own = parts_.try_emplace(fold_name(other.name), Part{.name = other.name}).first->second;
    std::swap(own, other);
    own.edited = true;
}

const void* MapContent::value_of(const std::type_info& type, std::string_view file) const {
    const Part* found = part(format_of_type(type, file).file);
    return found ? found->value.get() : nullptr;
}

Part part_from_bytes(std::string name, Bytes bytes, const MapTerrain& terrain, Warnings& warnings) {
    Part part{.name = std::move(name), .bytes = std::make_shared<const Bytes>(std::move(bytes))};
    const PartFormat* format = format_of_file(part.name);
    if (!format) return part;
    Warnings damage;
    try {
        part.value = format->read(*part.bytes, terrain, damage);
        // A warning need not mean loss, so the bytes decide. A writer may also refuse a damaged value.
        part.whole = damage.empty() || format->write(part.value.get()) == *part.bytes;
    } catch (const InputError& error) {
        if (!part.value) damage.add("{}; the file is left as it is", error.what());
        part.whole = false;
    }
    warnings.add_from(part.name, damage);
    return part;
}

Part encoded_part(const std::type_info& type, std::shared_ptr<const void> value, std::string_view file) {
    const PartFormat& format = format_of_type(type, file);
    auto bytes = std::make_shared<const Bytes>(format.write(value.get()));
    return {.name = format.file, .bytes = std::move(bytes), .value = std::move(value)};
}

} // namespace farsight
