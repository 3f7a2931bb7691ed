#include "world/map_types.h"

#include <unordered_map>

#include "world/document.h"

namespace farsight {
namespace {

// Every type if `only` is none.
std::vector<MapType> gather_map_types(const Document& map, ObjectFile kind, FourCC only) {
    std::vector<MapType> types;
    std::unordered_map<FourCC, std::size_t> places;
    for (const std::string& file : object_files_of(kind)) {
        const auto* data = map.part<ObjectData>(file);
        if (!data) continue;
        for (const auto* definitions : {&data->stock, &data->custom}) {
            for (const ObjectDefinition& definition : *definitions) {
                const FourCC id = id_of(definition);
                if (only && id != only) continue;
                const auto [place, fresh] = places.try_emplace(id, types.size());
                if (fresh) types.push_back({id, definition.base, id != definition.base});
                for (const ObjectChange& change : definition.changes) types[place->second].changes.push_back(&change);
            }
        }
    }
    return types;
}

} // namespace

std::array<std::string, 2> object_files_of(ObjectFile kind) {
    return {fmt::format("war3map{}", extension_of(kind)), fmt::format("war3mapSkin{}", extension_of(kind))};
}

FourCC counted_type_id(char letter, std::size_t number) {
    constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return FourCC(std::string{letter, digits[number / 36 / 36 % 36], digits[number / 36 % 36], digits[number % 36]});
}

const ObjectChange* MapType::change(FourCC field, int level) const {
    for (auto found = changes.rbegin(); found != changes.rend(); ++found) {
        if ((*found)->field == field && (*found)->level == level) return *found;
    }
    return nullptr;
}

std::vector<MapType> map_types(const Document& map, ObjectFile kind) {
    return gather_map_types(map, kind, {});
}

std::optional<MapType> find_map_type(const Document& map, ObjectFile kind, FourCC id) {
    std::vector<MapType> found = id ? gather_map_types(map, kind, id) : std::vector<MapType>();
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

} // namespace farsight
