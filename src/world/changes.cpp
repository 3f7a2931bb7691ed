#include "world/changes.h"

#include <algorithm>
#include <iterator>

#include "core/text.h"

namespace farsight {
namespace {

template <class T>
void unite(std::vector<T>& into, const std::vector<T>& other) {
    if (other.empty()) return;
    if (other.size() == 1) {
        const auto place = std::lower_bound(into.begin(), into.end(), other[0]);
        if (place == into.end() || *place != other[0]) into.insert(place, other[0]);
        return;
    }
    std::vector<T> both;
    std::set_union(into.begin(), into.end(), other.begin(), other.end(), std::back_inserter(both));
    into = std::move(both);
}

} // namespace

bool Changes::empty() const {
    return ground.empty() && colour.empty() && placements.empty() && files.empty() && !looks && !whole;
}

bool Changes::has_file(std::string_view name) const {
    return std::binary_search(files.begin(), files.end(), fold_name(name));
}

void Changes::merge(const Changes& other) {
    ground = ground.joined(other.ground);
    colour = colour.joined(other.colour);
    unite(placements, other.placements);
    unite(files, other.files);
    looks = looks || other.looks;
    whole = whole || other.whole;
}

} // namespace farsight
