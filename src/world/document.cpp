#include "world/document.h"

#include <algorithm>
#include <utility>

#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/wts.h"
#include "world/catalogue.h"

namespace farsight {

Document::Document() = default;
Document::Document(const Document& other) = default;
Document::Document(Document&& other) noexcept = default;
Document& Document::operator=(const Document& other) = default;
Document& Document::operator=(Document&& other) noexcept = default;
Document::~Document() = default;

const MapInfo* Document::info() const {
    return part<MapInfo>();
}

std::span<const Region> Document::regions() const {
    const auto* file = part<RegionFile>();
    return file ? file->list : std::span<const Region>();
}

std::span<const MapCamera> Document::cameras() const {
    const auto* file = part<CameraFile>();
    return file ? file->list : std::span<const MapCamera>();
}

std::span<const Import> Document::imports() const {
    const auto* file = part<ImportFile>();
    return file ? file->list : std::span<const Import>();
}

const Placement* Document::find(PlacementId id) const {
    // Until something is deleted, ids follow each other.
    const std::size_t guess = placements.empty() ? 0 : id - placements.front().id;
    if (guess < placements.size() && placements[guess].id == id) return &placements[guess];
    const auto found = std::ranges::lower_bound(placements, id, {}, &Placement::id);
    return found != placements.end() && found->id == id ? &*found : nullptr;
}

Placement* Document::find(PlacementId id) {
    return const_cast<Placement*>(std::as_const(*this).find(id));
}

PlacementId Document::add(Placement placement) {
    placement.id = next_id++;
    return placements.emplace_back(std::move(placement)).id;
}

std::size_t Document::count(PlacementKind of_kind) const {
    return std::ranges::count(placements, of_kind, &Placement::kind);
}

std::string Document::text(std::string_view stored) const {
    const std::string resolved = catalogue ? catalogue->strings().resolve(stored) : std::string(stored);
    return string_number(resolved) ? "" : without_colour_codes(resolved);
}

} // namespace farsight
