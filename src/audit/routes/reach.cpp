#include "audit/routes/reach.h"

#include <algorithm>
#include <set>

#include "world/pathing/cells.h"

namespace farsight {
namespace {

constexpr int narrow_side = 2;
constexpr int wide_side = 3;

// Spreads from `first` to the places beside it that `take` accepts. `take` must accept each only once.
template <class Take>
std::vector<ivec2> spread_from(ivec2 first, Take take) {
    std::vector<ivec2> places{first};
    for (std::size_t i = 0; i < places.size(); ++i) {
        for (const ivec2 way : {ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)}) {
            if (take(places[i] + way)) places.push_back(places[i] + way);
        }
    }
    return places;
}

bool is_one_stretch(std::set<std::pair<int, int>> places) {
    if (places.empty()) return true;
    std::vector<std::pair<int, int>> waiting{places.extract(places.begin()).value()};
    while (!waiting.empty()) {
        const ivec2 place(waiting.back().first, waiting.back().second);
        waiting.pop_back();
        for_each_in(Rect{place, place + 1}.grown(1), [&](ivec2 beside) {
            if (places.erase({beside.x, beside.y}) > 0) waiting.emplace_back(beside.x, beside.y);
        });
    }
    return places.empty();
}

} // namespace

std::vector<Reach> reach_from(const Clearance& clearance, std::span<const int> areas) {
    const ivec2 size = clearance.rows().size();
    std::vector<Reach> cells(static_cast<std::size_t>(size.x) * size.y);
    for (const Reach kind : {Reach::sealed, Reach::reached}) {
        for (const Clearance::Run& run : clearance.runs()) {
            if ((std::ranges::find(areas, run.area) != areas.end()) != (kind == Reach::reached)) continue;
            for (int y = run.y; y < run.y + clearance.side(); ++y) {
                const auto row = cells.begin() + std::ptrdiff_t{y} * size.x;
                std::fill(row + run.first, row + run.end + clearance.side() - 1, kind);
            }
        }
    }
    return cells;
}

std::vector<Rect> narrow_gaps(const PathingMap& pathing, std::span<const ivec2> origins) {
    const Clearance narrow(pathing, PathingMap::no_walk, narrow_side);
    const Clearance wide(pathing, PathingMap::no_walk, wide_side);
    // The places of a narrow unit that lie in no place of a wide one.
    BitGrid tight(narrow.rows().size());
    for (int y = 0; y < pathing.height; ++y) {
        for (int x = 0; x < pathing.width; x += 64) {
            u64& word = tight.word({x, y}) = narrow.rows().word({x, y});
            for_each_in({{x - 1, y - 1}, {x + 1, y + 1}}, [&](ivec2 from) { word &= ~wide.rows().bits_from(from); });
        }
    }

    std::set<std::optional<int>> areas;
    for (const ivec2 origin : origins) {
        if (narrow.fits(origin)) areas.insert(narrow.area_at(origin));
    }

    BitGrid unseen = tight;
    const auto take = [&](ivec2 place) {
        if (!unseen.at(place)) return false;
        unseen.word(place) &= ~(u64{1} << place.x % 64);
        return true;
    };
    std::vector<Rect> gaps;
    for_each_in({{0, 0}, tight.size()}, [&](ivec2 first) {
        if (!take(first) || !(areas.empty() || areas.contains(narrow.area_at(first)))) return;
        Rect bounds;
        std::set<std::pair<int, int>> mouths;
        for (const ivec2 place : spread_from(first, take)) {
            bounds = bounds.joined({place, place + narrow_side});
            for (const ivec2 way : {ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)}) {
                if (narrow.fits(place + way) && !tight.at(place + way))
                    mouths.emplace(place.x + way.x, place.y + way.y);
            }
        }
        if (!is_one_stretch(std::move(mouths))) gaps.push_back(bounds);
    });
    return gaps;
}

} // namespace farsight
