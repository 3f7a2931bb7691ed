#include "formats/object_data.h"

#include <algorithm>
#include <array>

namespace farsight {
namespace {

enum ValueType : i32 { integer_type, real_type, unreal_type, text_type };

bool has_levels(ObjectFile file, int version) {
    return (file == ObjectFile::doodads && version > 1) || file == ObjectFile::abilities ||
           file == ObjectFile::upgrades;
}

ObjectChange read_change(ByteReader& reader, bool levels) {
    ObjectChange change;
    change.field = reader.read<FourCC>();
    const auto type = reader.read<i32>();
    if (levels) {
        change.level = reader.read<i32>();
        change.column = reader.read<i32>();
    }
    switch (type) {
        case integer_type: change.value = reader.read<i32>(); break;
        case real_type:
        case unreal_type: change.value = reader.read<float>(); break;
        case text_type: change.value = reader.read_cstring(); break;
        default: fail("unknown value type {} at byte {}", type, reader.position());
    }
    change.unreal = type == unreal_type;
    change.end_mark = reader.read<u32>();
    return change;
}

void read_objects(ByteReader& reader, ObjectFile file, int version, std::vector<ObjectDefinition>& objects) {
    // Nothing is reserved from the counts, so a file cut short still gives its first objects.
    for (auto left = reader.read<u32>(); left > 0; --left) {
        ObjectDefinition object;
        object.base = reader.read<FourCC>();
        object.id = reader.read<FourCC>();
        if (version >= 3) object.set_flags.resize(reader.read_count(8));
        for (u32 set = 0; set < object.set_flags.size(); ++set) {
            if (version >= 3) object.set_flags[set] = reader.read<u32>();
            for (auto changes = reader.read<u32>(); changes > 0; --changes) {
                object.changes.emplace_back(read_change(reader, has_levels(file, version))).set = set;
            }
        }
        objects.push_back(std::move(object));
    }
}

void write_change(ByteWriter& writer, const ObjectChange& change, bool levels) {
    const auto* integer = std::get_if<i32>(&change.value);
    const auto* text = std::get_if<std::string>(&change.value);
    const ValueType float_type = change.unreal ? unreal_type : real_type;
    writer.write(change.field);
    writer.write(integer ? integer_type : text ? text_type : float_type);
    if (levels) {
        writer.write(change.level);
        writer.write(change.column);
    }
    if (integer) {
        writer.write(*integer);
    } else if (text) {
        if (text->find('\0') != std::string::npos) fail("the text of field {} holds a NUL", change.field.text());
        writer.write_cstring(*text);
    } else {
        writer.write(std::get<float>(change.value));
    }
    writer.write(change.end_mark);
}

void write_object(ByteWriter& writer, const ObjectDefinition& object, ObjectFile file, int version) {
    writer.write(object.base);
    writer.write(object.id);
    std::vector<u32> flags = version >= 3 ? object.set_flags : std::vector<u32>{0};
    if (flags.empty() && !object.changes.empty()) flags.push_back(0);
    std::vector<std::vector<const ObjectChange*>> sets(flags.size());
    for (const ObjectChange& change : object.changes)
        sets[std::min<std::size_t>(change.set, sets.size() - 1)].push_back(&change);

    if (version >= 3) writer.write_count(sets.size());
    for (std::size_t set = 0; set < sets.size(); ++set) {
        if (version >= 3) writer.write(flags[set]);
        writer.write_count(sets[set].size());
        for (const ObjectChange* change : sets[set]) write_change(writer, *change, has_levels(file, version));
    }
}

bool names_a_level(const ObjectDefinition& object) {
    return std::ranges::any_of(object.changes, [](const ObjectChange& change) { return change.level != 0; });
}

} // namespace

std::string_view extension_of(ObjectFile file) {
    constexpr std::array<std::string_view, 7> extensions{".w3u", ".w3t", ".w3b", ".w3d", ".w3a", ".w3h", ".w3q"};
    return extensions[static_cast<std::size_t>(file)];
}

ObjectData read_object_data(ByteView bytes, ObjectFile file, Warnings& warnings) {
    ByteReader reader(bytes);
    ObjectData data;
    data.version = reader.read<i32>();
    if (data.version < 1 || data.version > 3) fail("object data version {} is unknown (1 to 3 are read)", data.version);
    try {
        read_objects(reader, file, data.version, data.stock);
        read_objects(reader, file, data.version, data.custom);
        data.trailing = reader.read_array<u8>(reader.remaining());
    } catch (const InputError& error) {
        data.complete = false;
        warnings.add("{}; the {} objects before that are used", error.what(), data.stock.size() + data.custom.size());
    }
    return data;
}

Bytes write_object_data(const ObjectData& data, ObjectFile file) {
    if (!data.complete) fail("the file is damaged, and writing it again would lose the objects after the damage");
    const bool needs_variations = file == ObjectFile::doodads && (std::ranges::any_of(data.stock, names_a_level) ||
                                                                  std::ranges::any_of(data.custom, names_a_level));
    const int version = std::max(data.version, needs_variations ? 2 : 1);
    ByteWriter writer;
    writer.write<i32>(version);
    for (const auto* objects : {&data.stock, &data.custom}) {
        writer.write_count(objects->size());
        for (const ObjectDefinition& object : *objects) write_object(writer, object, file, version);
    }
    writer.write_bytes(data.trailing);
    return writer.finish();
}

} // namespace farsight
