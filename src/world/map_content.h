#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <typeinfo>

#include "core/bytes.h"

namespace farsight {

class Source;
class Warnings;
struct MapTerrain;

// One file of a map. It is never changed, only swapped for another, so copies of a map and its history share it.
struct Part {
    std::string name;
    std::shared_ptr<const Bytes> bytes; // as read, or as encoded from `value`; null if the map has no such file
    std::shared_ptr<const void> value;  // null unless the file has a registered format and could be read
    bool whole = true;                  // false if `value` lacks something that `bytes` has
    bool edited = false;                // it has been swapped in, so it may differ from the stored file
};

// The files of a map other than its terrain, placements and pathing, which edits change in place. It holds a part for
// each file of a format in map_parts.cpp, and for any other file that has been edited.
class MapContent {
public:
    MapContent() = default;
    // Damage is a warning, and the file's bytes are kept.
    MapContent(const Source& files, const MapTerrain& terrain, Warnings& warnings);

    // Null if the file is absent or unreadable. `file` is needed only where several files share a type.
    template <class T>
    const T* find(std::string_view file = {}) const {
        return static_cast<const T*>(value_of(typeid(T), file));
    }
    const Part* part(std::string_view file) const;
    // By folded name.
    const std::map<std::string, Part>& parts() const { return parts_; }

    // Exchanges `other` with the part of its name.
    void swap(Part& other);
    void put(Part part) { swap(part); }

private:
    const void* value_of(const std::type_info& type, std::string_view file) const;

    std::map<std::string, Part> parts_;
};

// Parses the bytes, if the file has a registered format. Damage is a warning.
Part part_from_bytes(std::string name, Bytes bytes, const MapTerrain& terrain, Warnings& warnings);

Part encoded_part(const std::type_info& type, std::shared_ptr<const void> value, std::string_view file);
template <class T>
Part part_from_value(T value, std::string_view file = {}) {
    return encoded_part(typeid(T), std::make_shared<const T>(std::move(value)), file);
}

} // namespace farsight
